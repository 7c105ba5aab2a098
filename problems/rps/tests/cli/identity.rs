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

/// The line of `--entries` that each question ends in.
fn asked_lines(report: &Report) -> Vec<String> {
    questions(report).iter().map(|question| question.rsplit('`').nth(1).unwrap().into()).collect()
}

#[test]
fn with_a_roster_a_files_name_changes_no_point() {
    let expected = three_students(["aruiz.c", "evazquez.c", "bdiaz.c"]).play("--games 30");
    let addresses = "Apellidos;Nombre;Correo\nRuiz;Ana;aruiz@x.mx\nVázquez;Elena;evazquez@x.mx\nDíaz;Beto;bdiaz@x.mx";
    for (paths, roster) in [
        (IN_MOODLE, ROSTER),
        (["ppt.c", "Tarea5.c", "evazquez.c"], addresses),
        (["aruiz.c", "Tarea5.c", "Tarea5 (1).c"], ROSTER),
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
    let report = class.play("--games 1");
    report.assert_clean();
    assert_eq!(report.names("grades", "owner"), ["Ana Ruiz", "Beto Díaz", "Elena Vázquez"]);
    assert_eq!(report.list("standings").len(), 4);
    assert!(questions(&report).is_empty());

    class.write("entries.txt", "evazquez evazquez2\nAna Ruiz ppt_aruiz\nmain bdiaz");
    for roster in ["", "--roster roster.csv"] {
        let report = class.play(&format!("--games 1 --entries entries.txt {roster}"));
        assert_eq!(report.names("standings", "function"), ["bdiaz", "evazquez2", "ppt_aruiz"]);
    }
}

#[test]
fn a_login_on_a_file_in_moodle_is_the_students_however_unlike_their_name() {
    let class = Class::of(&[
        ("Ana Ruiz_1_assignsubmission_file/lobo99.c", throwing("lobo99", 1)),
        ("Paco Perez Tello_2_assignsubmission_file/ppt.c", throwing("ppt_pperez", 1)),
        ("Ivo Mar_3_assignsubmission_file/12.c", throwing("ppt_12", 1) + &throwing("digits", 0)),
    ]);
    assert_eq!(
        class.play("--games 1").names("grades", "owner"),
        ["12", "Paco Perez Tello", "lobo99"]
    );
}

#[test]
fn each_doubt_ends_in_the_line_that_settles_it() {
    let [ana, beto] = [IN_MOODLE[0], IN_MOODLE[2]];
    let class = Class::of(&[
        (ana, throwing("juega_aruiz", 1) + &throwing("juega_mal", 0)),
        (beto, throwing("bdiaz", 1) + &throwing("digits", 0)),
        ("hw #5.c", throwing("evazquez", 1)),
        ("ppt.c", throwing("ppt_csoto", 1)),
    ]);
    let report = class.play("--games 1");
    assert_eq!(report.names("rejected", "file"), [beto, "hw #5.c"]);
    let unknown_login = format!("LOGIN \"{ana}\"");
    let lines = [&unknown_login, "Beto Díaz bdiaz digits", "csoto ppt.c", "evazquez \"hw #5.c\""];
    assert_eq!(asked_lines(&report), lines);

    class.write(".entries", lines.join("\n").replace("LOGIN", "aruiz").replace(" digits", ""));
    let settled = class.play("--games 1 --entries .entries");
    settled.assert_clean();
    assert!(settled.list("grades").iter().all(|row| row["grade"] == 10.));
    assert_eq!(settled.names("grades", "owner"), ["Beto Díaz", "aruiz", "csoto", "evazquez"]);
    assert!(questions(&settled).is_empty());
}

#[test]
fn a_roster_leaves_in_doubt_a_function_without_the_login_or_with_more_than_it() {
    let class = Class::of(&[
        (IN_MOODLE[0], throwing("juega", 1)),
        ("a.c", throwing("pptevazquez", 1)),
        ("b2.c", throwing("estrategiabdiaz", 1)),
    ]);
    class.write("roster.csv", ROSTER);
    let report = class.play("--games 1 --roster roster.csv");
    assert_eq!(report.names("rejected", "file"), [IN_MOODLE[0]]);
    assert_eq!(report.names("standings", "owner"), ["bdiaz", "evazquez"]);
    assert_eq!(asked_lines(&report), ["aruiz juega", "bdiaz b2.c"]);

    class.write(".entries", asked_lines(&report).join("\n"));
    let settled = class.play("--games 1 --roster roster.csv --entries .entries");
    assert_eq!(settled.names("standings", "owner"), ["aruiz", "bdiaz", "evazquez"]);
    assert!(questions(&settled).is_empty());
}

#[test]
fn a_student_whom_the_roster_lacks_plays_and_takes_no_row_with_a_shorter_login() {
    let class = Class::of(&[
        ("aruiz.c", throwing("ppt_aruiz", 1)),
        ("aruiz2.c", throwing("ppt_aruiz2", 1)),
        ("jperez2.c", throwing("jperez2", 1)),
        ("ana_lopez.c", throwing("ana_lopez", 1)),
    ]);
    class.write("roster.csv", "login\naruiz\njperez\nana");
    let report = class.play("--games 1 --roster roster.csv");
    assert_eq!(report.names("standings", "owner"), ["ana_lopez", "aruiz", "aruiz2", "jperez2"]);
    assert_eq!(report.list("missing"), ["jperez", "ana"]);
    assert_eq!(asked_lines(&report), ["LOGIN ana_lopez.c", "LOGIN aruiz2.c", "LOGIN jperez2.c"]);
}

#[test]
fn one_student_may_use_the_rosters_login_and_another_their_number() {
    let class = Class::of_bodies(&[("al2183", "return 1;"), ("csoto", "return 1;")]);
    class.write("roster.csv", "usuario,matricula\naruiz,al2183\ncsoto,al2185");
    let report = class.play("--games 1 --roster roster.csv");
    assert_eq!(report.names("standings", "owner"), ["al2183", "csoto"]);
    assert!(report.list("missing").is_empty());
}

#[test]
fn a_students_folder_counts_beside_loose_files_and_the_teachers_does_not() {
    let class = three_students(["aruiz.c", "evazquez/Tarea5.c", "tarde/main.c"]);
    class.write("old/bdiaz.c", gambler("bdiaz"));
    class.write(".entries", "bdiaz tarde/main.c");
    for roster in ["", "--roster roster.csv"] {
        let report = class.play(&format!("--games 1 --entries .entries {roster}"));
        assert_eq!(report.names("grades", "owner"), ["aruiz", "bdiaz", "evazquez"]);
        assert_eq!(report.list("ignored"), ["old"]);
    }
}

#[test]
fn any_other_file_that_may_be_the_player_is_the_teachers_to_decide() {
    let class = Class::of(&[
        ("Elena Vázquez_2_assignsubmission_file/Tarea5.c", throwing("evazquez", 1)),
        ("Elena Vázquez_2_assignsubmission_file/otro.c", throwing("otro", 2)),
        ("bdiaz/main.c", throwing("bdiaz", 1)),
        ("bdiaz/nuevo.c", "#error".into()),
    ]);
    let asked = questions(&class.play("--games 1")).concat();
    assert!(asked.contains("file/Tarea5.c") && asked.contains("`bdiaz bdiaz/nuevo.c`"), "{asked}");

    class.write("roster.csv", ROSTER);
    let report = class.play("--games 1 --roster roster.csv");
    assert_eq!(report.names("standings", "function"), ["bdiaz", "evazquez"]);
}

#[test]
fn check_and_match_take_a_file_that_is_named_after_the_homework() {
    let class = Class::of(&[("Tarea5.c", throwing("evazquez", 1))]);
    assert!(class.stdout("check Tarea5.c --games 1").contains("evazquez: entry"));
    assert!(class.stdout("match Tarea5.c paper --games 1 --trace -").ends_with("1,1,2,0,3\n"));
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
fn a_file_that_does_not_compile_and_bears_no_login_is_the_teachers_to_assign() {
    let class =
        Class::of(&[("aruiz.c", throwing("aruiz", 1)), ("t5.c", "int bdiaz1 (int P) {".into())]);
    class.write("roster.csv", ROSTER);
    assert_eq!(asked_lines(&class.play("--games 1 --roster roster.csv")), ["LOGIN t5.c"]);

    class.write(".entries", "bdiaz t5.c");
    let report = class.play("--games 1 --roster roster.csv --entries .entries");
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
