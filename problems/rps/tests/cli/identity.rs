//! Who a student is, and which of their files plays.

use crate::support::{Class, Report};

const ROSTER: &str = "name,login\nAna Ruiz,aruiz\nElena Vázquez,evazquez\nBeto Díaz,bdiaz\n";

fn gambler(name: &str) -> String {
    format!("int {name}(int P) {{ return rand() % 3 + 1; }}\n")
}

fn throwing(name: &str, throw: u8) -> String {
    format!("int {name}(int P) {{ return {throw}; }}\n")
}

/// Three students' functions, in files with these paths.
fn three_students([ana, elena, beto]: [&str; 3]) -> Class {
    let class = Class::of(&[
        (ana, gambler("ppt_aruiz")),
        (elena, gambler("evazquez1") + &gambler("evazquez2")),
        (beto, gambler("bdiaz")),
    ]);
    class.write("roster.csv", ROSTER);
    class
}

const IN_MOODLE: [&str; 3] = [
    "Ana Ruiz_1_assignsubmission_file/ppt.c",
    "Elena Vázquez_2_assignsubmission_file/Tarea5.c",
    "Beto Díaz_3_assignsubmission_file/main.c",
];

/// The warnings that ask the teacher to decide.
fn questions(report: &Report) -> Vec<String> {
    let warnings = report.warnings(None);
    warnings.lines().filter_map(|line| line.strip_prefix("TO DECIDE: ")).map(Into::into).collect()
}

#[test]
fn with_a_roster_a_files_name_changes_no_point() {
    let expected = three_students(["aruiz.c", "evazquez.c", "bdiaz.c"]).play("--games 30");
    let addresses = "Apellidos;Nombre;Correo\nRuiz;Ana;aruiz@x.mx\nVázquez;Elena;evazquez@x.mx\nDíaz;Beto;bdiaz@x.mx";
    for (paths, roster) in [
        (IN_MOODLE, ROSTER),
        (["ppt.c", "Tarea5.c", "evazquez.c"], addresses),
        (["1/tarea.c", "2/tarea.c", "3/tarea.c"], "aruiz\nevazquez\nbdiaz"),
    ] {
        let class = three_students(paths);
        class.write("roster.csv", roster);
        let report = class.play("--games 30 --roster roster.csv");
        assert_eq!(report.list("standings"), expected.list("standings"), "{paths:?}");
        assert!(report.list("missing").is_empty() && questions(&report).is_empty(), "{paths:?}");
    }
}

#[test]
fn a_roster_that_spells_a_login_otherwise_changes_no_point() {
    let class = Class::of(&[("SOFIA.C", gambler("sofia_1")), ("j.perez.c", gambler("jperez"))]);
    class.write("roster.csv", "usuario\nsofia\nJPerez");
    let [with, without] =
        ["--roster roster.csv", ""].map(|flag| class.play(&format!("--games 30 {flag}")));
    assert_eq!(with.list("standings"), without.list("standings"));
}

#[test]
fn without_a_roster_the_folder_says_who_and_a_list_may_use_any_of_their_names() {
    let class = three_students(IN_MOODLE);
    let leftovers = "int digits(int n) { return n; } int main() { return digits(1); }";
    class.write(IN_MOODLE[2], gambler("bdiaz") + leftovers);
    let report = class.play("--games 1");
    report.assert_clean();
    assert_eq!(report.names("grades", "owner"), ["Ana Ruiz", "Beto Díaz", "Elena Vázquez"]);
    assert_eq!(report.list("standings").len(), 4);

    class.write("entries.txt", "evazquez evazquez2\nAna Ruiz ppt_aruiz\nmain bdiaz");
    for roster in ["", "--roster roster.csv"] {
        let report = class.play(&format!("--games 1 --entries entries.txt {roster}"));
        assert_eq!(report.names("standings", "function"), ["bdiaz", "evazquez2", "ppt_aruiz"]);
    }
}

#[test]
fn each_doubt_ends_in_the_line_that_settles_it() {
    let class = Class::of(&[
        ("Ana Ruiz_1_assignsubmission_file/a.c", throwing("juega", 1)),
        ("Tarea #5.c", throwing("evazquez", 1)),
        ("bdiaz.c", throwing("bdiaz", 1)),
    ]);
    class.write("roster.csv", ROSTER);
    for (roster, rejected, line) in [
        ("", "Tarea #5.c", "`evazquez \"Tarea #5.c\"`"),
        ("--roster roster.csv", "Ana Ruiz_1_assignsubmission_file/a.c", "`aruiz juega`"),
    ] {
        let report = class.play(&format!("--games 1 {roster}"));
        assert_eq!(report.names("rejected", "file"), [rejected]);
        let [question] = &questions(&report)[..] else { panic!("{}", report.warnings(None)) };
        assert!(question.ends_with(line), "{question}");

        class.write(".entries", line.trim_matches('`'));
        let settled = class.play(&format!("--games 1 {roster} --entries .entries"));
        assert_eq!(settled.grade("evazquez"), 10.);
        assert!(settled.list("rejected").is_empty() && questions(&settled).is_empty());
    }
}

#[test]
fn a_backup_gives_way_to_its_original_until_the_teacher_chooses_it() {
    let class = Class::of(&[
        ("ana.c", throwing("ana", 2)),
        ("ana - copia.c", throwing("ana", 3)),
        ("luis.c", throwing("luis", 1)),
        ("luis (1).c", throwing("luis", 1)),
    ]);
    let report = class.play("--games 4");
    assert_eq!(report.grade("ana"), 10.);
    // Luis's two files are the same, so there is nothing to decide.
    let [question] = &questions(&report)[..] else { panic!("{}", report.warnings(None)) };
    assert!(question.ends_with("`ana ana.c` or `ana \"ana - copia.c\"`"), "{question}");

    class.write("entries.txt", "ana ana - copia.c");
    let settled = class.play("--games 4 --entries entries.txt");
    assert_eq!([settled.grade("ana"), settled.grade("luis")], [2.5, 10.]);
    assert!(questions(&settled).is_empty());
    let replay = class.stdout("match ana luis --class . --entries entries.txt --games 1 --trace -");
    assert!(replay.ends_with("1,3,1,0,3\n"), "{replay}");
}

#[test]
fn a_decision_finds_a_file_whose_accents_a_mac_wrote() {
    let class = Class::of(&[
        ("Iva\u{301}n Sol_1_assignsubmission_file/a.c", throwing("isol1", 1)),
        ("Iva\u{301}n Sol_1_assignsubmission_file/b.c", throwing("isol2", 2)),
    ]);
    class.write(".entries", "isol \"Iván Sol_1_assignsubmission_file/b.c\"");
    let report = class.play("--games 1 --entries .entries");
    assert_eq!(report.names("standings", "function"), ["isol2"]);
}

#[test]
fn a_second_loose_file_with_a_students_functions_is_theirs() {
    let class = Class::of(&[("aruiz.c", throwing("aruiz", 1)), ("final.c", throwing("aruiz", 2))]);
    class.write("roster.csv", ROSTER);
    let report = class.play("--games 1 --roster roster.csv");
    assert_eq!(report.names("grades", "owner"), ["aruiz"]);
    assert!(questions(&report)[0].ends_with("`aruiz aruiz.c` or `aruiz final.c`"));
}

#[test]
fn a_rejected_file_of_any_name_gets_its_students_row() {
    let class =
        Class::of(&[("aruiz.c", throwing("aruiz", 1)), ("t5.c", "int bdiaz1 (int P) {".into())]);
    class.write("roster.csv", ROSTER);
    let report = class.play("--games 1 --roster roster.csv");
    assert_eq!(report.names("grades", "owner"), ["aruiz", "bdiaz"]);
    assert_eq!(report.list("missing"), ["evazquez"]);
}

#[test]
fn a_classmates_login_in_ones_own_folder_takes_nothing_from_the_classmate() {
    let class = Class::of(&[
        ("Ana Ruiz_1_assignsubmission_file/tarea.c", throwing("aruiz", 1)),
        ("Beto Díaz_3_assignsubmission_file/aruiz.c", throwing("aruiz", 2)),
    ]);
    class.write("roster.csv", ROSTER);
    let report = class.play("--games 1 --roster roster.csv");
    assert_eq!([report.grade("aruiz"), report.grade("bdiaz")], [10., 0.]);
    report.assert_rejected("Beto Díaz_3_assignsubmission_file/aruiz.c", "int bdiaz_1(int P)");
}

#[test]
fn errors_in_the_teachers_lists_are_in_the_chosen_language() {
    let class = Class::of(&[("ana.c", throwing("ana1", 1))]);
    for (flags, text, message) in [
        ("--scheme 2 --picks", "ana ana7", "línea 1: dice `ana7`, y se esperaba una función"),
        ("--entries", "anna ana1", "el login de un estudiante; ¿quisiste decir ana?"),
        ("--entries", "ana anna.c", "un archivo de C de las entregas; ¿quisiste decir ana.c?"),
        ("--entries", "ana ana.c\neva ana.c", "línea 2: una línea anterior ya le asigna ana.c"),
        ("--roster", "login,x\n\"ana", "no se puede usar la lista list: renglón 2"),
    ] {
        class.write("list", text);
        class.assert_fails(&format!("tournament . --lang es {flags} list"), message);
    }
}
