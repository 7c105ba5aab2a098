//! The built-in players, and the teacher's own.

use predicates::str::contains;

use crate::support::{Class, Report};

#[test]
fn the_house_plays_unless_left_out_and_gets_no_grade() {
    let class = Class::of_bodies(&[("ana", "return 1;")]);
    let report = Report::parse(&class.stdout("tournament . --games 3 --json -"));
    assert_eq!(report.list("standings").iter().filter(|row| row["owner"].is_null()).count(), 10);
    assert_eq!(report.names("grades", "owner"), ["ana"]);
    assert_eq!(report.grade("ana"), 10.);
}

#[test]
fn the_house_needs_no_compiler_and_plays_as_its_sources_do() {
    let class = Class::of::<&str>(&[]);
    let players = concat!(env!("CARGO_MANIFEST_DIR"), "/players");
    let play = |player: &dyn Fn(&str) -> String, compiler| {
        let names = "rock paper scissors cycle copy beat_last win_stay frequency markov";
        let lines: String = names.split(' ').map(|name| format!("- {}\n", player(name))).collect();
        let run =
            class.rps("").env("CC", compiler).write_stdin(format!("40 1 1\n{lines}")).assert();
        String::from_utf8(run.success().get_output().stdout.clone()).unwrap()
    };
    assert_eq!(
        play(&str::to_owned, "absent-cc"),
        play(&|name| format!("{players}/{name}.c"), "cc")
    );
}

#[test]
fn the_teachers_functions_play_but_get_no_grade_and_set_no_scale() {
    let class = Class::of_bodies(&[("ana", "return 1;"), ("luis", "return 1;")]);
    class.write(
        "profe.c",
        "int beats(int t) { return t % 3 + 1; } int papel(int P) { return beats(1); }",
    );
    class.write("more/extra.c", "int rock(int P) { return 2; }");
    let report =
        class.play("--games 10 --house profe.c --house more --house rock --house ./profe.c");
    assert_eq!(
        report.names("standings", "function"),
        ["ana", "extra.c:rock", "luis", "papel", "rock"]
    );
    assert_eq!([report.tally("papel")[0], report.tally("ana")[0]], [110., 30.]);
    assert_eq!(report.names("grades", "owner"), ["ana", "luis"]);
    assert_eq!(report.grade("ana"), 10.);
    assert!(report.list("ignored").is_empty());
}

#[test]
fn the_teachers_functions_add_to_the_built_in_house() {
    let class = Class::of_bodies(&[("ana", "return 1;"), ("profe", "return 2;")]);
    let report = Report::parse(&class.stdout("tournament . --house profe.c --games 1 --json -"));
    assert_eq!(report.list("standings").iter().filter(|row| row["owner"].is_null()).count(), 11);
}

#[test]
fn a_house_file_that_cannot_play_stops_the_tournament() {
    let class = Class::of_bodies(&[("ana", "return 1;"), ("profe", "return getchar();")]);
    class.write("empty/notes.txt", "");
    class
        .assert_fails("tournament . --house profe.c", "the house file profe.c is rejected: line 2");
    class.assert_fails("tournament . --house absent.c", "there is no file absent.c");
    class.rps("tournament . --house empty").assert().code(2).stderr(contains("has no .c files"));
}
