//! The files that a tournament writes.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use predicates::str::contains;

use crate::support::Class;

#[test]
fn a_hostile_file_name_or_message_stays_text_everywhere() {
    let class = Class::of(&[
        ("=ana.c", "int ana(int P) { return 2; }"),
        ("<b>é\u{1B}[2J.c", "#error <script>\u{1B}[31m"),
        ("luis.c", "int luis(int P) { return 1; }"),
    ]);
    let mut command = class.rps("tournament . --no-house --games 3 --csv out.csv --html out.html");
    let output = command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").assert().success();
    let terminal = String::from_utf8_lossy(&output.get_output().stdout);
    assert!(terminal.contains("<b>é\\x1b[2J.c"), "{terminal}");
    assert!(!terminal.contains("\u{1B}[2J") && !terminal.contains("\u{1B}[31m"));
    let csv = "\u{FEFF}owner,grade\r\n'=ana,10.00\r\n<b>é\\x1b[2J,0.00\r\nluis,2.50\r\n";
    assert_eq!(class.read("out.csv"), csv);
    let page = class.read("out.html");
    assert!(page.contains("&lt;b&gt;é") && page.contains("&lt;script&gt;"));
    assert!(["<b>", "<script", "\u{1B}", "http", "src="].iter().all(|text| !page.contains(text)));
}

#[test]
fn the_heat_map_shows_each_match_from_its_rows_side() {
    let class = Class::of_bodies(&[("ana", "return 1;"), ("luis", "return 2;")]);
    let page = class.stdout("tournament . --no-house --games 10 --html -");
    let row = |name, cells| format!("<th scope=\"row\">{name}</th>{cells}</tr>");
    let cell =
        |shade, own, rival| format!("<td class=\"{shade}\">{own}<br><small>{rival}</small></td>");
    assert!(page.contains(&row("1. luis (luis)", cell("even", 10, 10) + &cell("won4", 30, 0))));
    assert!(page.contains(&row("2. ana (ana)", cell("lost4", 0, 30) + &cell("even", 10, 10))));
}

#[test]
fn a_report_never_replaces_an_input_or_another_report() {
    let class = Class::of_bodies(&[("ana", "return 1;")]);
    let source = class.read("ana.c");
    class.write("picks.txt", "ana ana");
    class.write("roster.csv", "login\nana");
    std::os::unix::fs::symlink("ana.c", class.path("soft.csv")).unwrap();
    fs::hard_link(class.path("ana.c"), class.path("hard.csv")).unwrap();
    for options in [
        "--csv ana.c",
        "--html new.C",
        "--csv soft.csv",
        "--csv hard.csv",
        "--scheme 2 --picks picks.txt --json ./picks.txt",
        "--roster roster.csv --csv roster.csv",
        "--entries picks.txt --json picks.txt",
        "--feedback pages --html pages/ana.html",
        "--csv out --json ./out",
        "--csv - --json -",
        "--csv missing/out.csv",
        "--csv .",
    ] {
        let mut command = class.rps(&format!("tournament . {options}"));
        command.assert().code(2).stdout("").stderr(contains("cannot write a report to"));
    }
    assert_eq!([class.read("ana.c"), class.read("picks.txt")], [source, "ana ana".into()]);
}

#[test]
fn a_report_replaces_only_an_empty_file_or_its_own_kind() {
    let class = Class::of_bodies(&[("ana", "return 1;")]);
    class.write("empty", "");
    class.write("notes.txt", "mine");
    class.write("old.csv", "name,grade,status\nana,7,enrolled");
    class.write("roster", "ana");
    let play = |reports| format!("tournament . --no-house --games 1 {reports}");
    for _ in 0..2 {
        class.stdout(&play("--csv empty --json result --html page"));
        class.stdout(&play("--roster roster --csv filled"));
        class.stdout("match rock paper --games 1 --trace throws --html drawing");
    }
    assert_eq!(class.read("empty"), "owner,grade\r\nana,10.00\r\n");

    let refusal = "it exists and is not such a report";
    for reports in ["--csv notes.txt", "--csv old.csv", "--csv throws", "--html drawing"] {
        class.assert_fails(&play(reports), refusal);
    }
    class.assert_fails("match rock paper --trace notes.txt", refusal);
    assert_eq!(class.read("notes.txt"), "mine");
}

#[test]
fn a_report_takes_the_old_files_place_whole_through_a_link_and_keeps_its_permissions() {
    let class = Class::of_bodies(&[("ana", "return 1;")]);
    class.write("real.csv", "owner,grade\r\n");
    fs::set_permissions(class.path("real.csv"), fs::Permissions::from_mode(0o600)).unwrap();
    std::os::unix::fs::symlink("real.csv", class.path("link.csv")).unwrap();
    let reader = fs::File::open(class.path("real.csv")).unwrap();
    class.stdout("tournament . --no-house --games 1 --csv link.csv");
    assert_eq!(std::io::read_to_string(reader).unwrap(), "owner,grade\r\n");
    assert_eq!(class.read("real.csv"), "owner,grade\r\nana,10.00\r\n");
    assert_eq!(class.path("real.csv").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(class.folder().read_dir().unwrap().count(), 3);
}

#[test]
fn what_needs_attention_goes_to_stderr_when_a_report_takes_stdout() {
    let class = Class::of_bodies(&[("ana", "return 1;"), ("luis", "return 4;"), ("omar", "?")]);
    let run = class.rps("tournament . --no-house --games 1 --csv -").assert().success();
    run.stderr(contains("luis returned illegal values")).stderr(contains("omar.c"));
}
