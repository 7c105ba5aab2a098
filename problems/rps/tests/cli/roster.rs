//! The grades in the gradebook's own rows and columns.

use crate::support::Class;

fn class() -> Class {
    Class::of(&[
        ("Ana Ruiz_11_assignsubmission_file/aruiz.c", "int aruiz(int P) { return 2; }"),
        ("Juan Pérez Gil_12_assignsubmission_file/j.perez.c", "int jperez(int P) { return 1; }"),
        ("Omar Paz_13_assignsubmission_file/omar.c", "#error no"),
    ])
}

fn filled(class: &Class, roster: impl AsRef<[u8]>) -> String {
    class.write("roster.csv", roster);
    let csv = class.stdout("tournament . --no-house --games 10 --roster roster.csv --csv -");
    // Compilers word the error differently.
    let reason = csv.split([',', ';', '\t', '\r']).find(|cell| cell.contains("does not compile"));
    csv.trim_start_matches('\u{FEFF}').replace(reason.unwrap(), "WHY").replace("\r\n", "\n")
}

#[test]
fn every_row_comes_back_with_a_grade_and_a_status() {
    let roster =
        "Name,Login,Exam\nOmar,eva,=1+1\n\"Ruiz,\nAna\",ARuiz,-1\nJuan, jperez@uam.mx\n,,\n,,8.5\n";
    let expected = "Name,Login,Exam,grade,status,reason\n\
                    Omar,eva,'=1+1,0.00,missing,handed in no file\n\
                    \"Ruiz,\nAna\",ARuiz,-1,10.00,played,\n\
                    Juan, jperez@uam.mx,,2.50,played,\n\
                    ,,,,,\n\
                    ,,8.5,,,\n\
                    ,omar,,0.00,not in roster,WHY\n";
    assert_eq!(filled(&class(), roster), expected);
}

#[test]
fn a_spanish_spreadsheets_title_semicolons_encoding_and_decimal_comma_are_kept() {
    let roster = b"Dise\xF1o;;\r\n\r\nApellidos;Nombre;Nota\r\nP\xE9rez Gil;Juan;\r\nO\x92Hara;No\xE9;\r\nPaz;Omar;\r\nRuiz;Ana;\r\n";
    let expected = "Diseño;;;;\n\nApellidos;Nombre;Nota;status;reason\nPérez Gil;Juan;2,50;played;\n\
                    O’Hara;Noé;0,00;missing;handed in no file\nPaz;Omar;0,00;rejected;WHY\n\
                    Ruiz;Ana;10,00;played;\n";
    assert_eq!(filled(&class(), roster), expected);
}

#[test]
fn moodles_worksheet_is_matched_by_number_and_no_cell_is_overwritten() {
    let roster = "Identifier\tStatus\tGrade\nParticipant 12\tSubmitted\t\nParticipant 11\tSubmitted\t-\nParticipant 13\tLate\t\n";
    let utf16: Vec<_> =
        format!("\u{FEFF}{roster}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = "Identifier\tStatus\tGrade\trps status\treason\n\
                    Participant 12\tSubmitted\t2.50\tplayed\t\n\
                    Participant 11\tSubmitted\t10.00\tplayed\t\n\
                    Participant 13\tLate\t0.00\trejected\tWHY\n";
    assert_eq!(filled(&class(), utf16), expected);
}

#[test]
fn a_space_before_a_quoted_cell_shifts_no_column() {
    let roster = "login, name, exam\naruiz, \"Ruiz, Ana\", 9\njperez, Juan, 8\nomar, \"Paz\", 7\n";
    let expected = "login, name, exam,grade,status,reason\naruiz,\"Ruiz, Ana\", 9,10.00,played,\n\
                    jperez, Juan, 8,2.50,played,\nomar,Paz, 7,0.00,rejected,WHY\n";
    assert_eq!(filled(&class(), roster), expected);
}

#[test]
fn a_bare_list_of_logins_is_a_roster_too() {
    let expected = "eva,0.00,missing,handed in no file\nomar,0.00,rejected,WHY\n\
                    aruiz,10.00,played,\nj.perez,2.50,played,\n";
    assert_eq!(filled(&class(), "eva\nomar\naruiz\nj.perez"), expected);
}

#[test]
fn a_roster_that_cannot_be_matched_stops_the_tournament() {
    let class = class();
    for (roster, message) in [
        ("login\nx\ny", "roster.csv: no column holds the students' logins or names"),
        ("\r\n", "roster.csv: it is empty"),
        ("login\naruiz\nomar\naruiz", "rows 2 and 4 could both be aruiz"),
        ("login,name\naruiz,\"Ana\nomar,Omar", "row 2: a quote is never closed"),
        ("PK\x03\x04\0\0\x01", "save it from the spreadsheet as CSV"),
    ] {
        class.write("roster.csv", roster);
        class.assert_fails("tournament . --roster roster.csv", message);
    }
}

#[test]
fn a_row_that_sums_up_the_class_is_no_student() {
    let roster = "Login;Examen;Calif.\naruiz;9;\njperez;8;\nomar;7;\nPromedio:;8;\n";
    let expected = "Login;Examen;Calif.;status;reason\naruiz;9;10,00;played;\njperez;8;2,50;played;\n\
                    omar;7;0,00;rejected;WHY\nPromedio:;8;;;\n";
    assert_eq!(filled(&class(), roster), expected);
}
