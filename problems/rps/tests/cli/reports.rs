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
fn an_edited_report_is_refused_and_an_untouched_one_is_replaced_wherever_it_has_gone() {
    let class = Class::of_bodies(&[("ana", "return 1;")]);
    class.write("roster.csv", "name,login\nAna,ana\n");
    let play = |options: &str| format!("tournament . --no-house {options}");
    for (options, path) in [
        ("--csv plain.csv", "plain.csv"),
        ("--roster roster.csv --csv book.csv", "book.csv"),
        ("--feedback .pages", ".pages/ana.html"),
    ] {
        class.stdout(&play(options));
        let report = class.read(path);
        for edited in [
            report.replace("10.00", "9.00"),
            report.replace('\n', ",late\n"),
            report.clone() + "eva,7\r\n",
        ] {
            class.write(path, &edited);
            class.assert_fails(&play(options), "it has been edited since it was written");
            assert_eq!(class.read(path), edited);
        }
        class.write(path, report);
    }
    fs::rename(class.path("book.csv"), class.path("moved.csv")).unwrap();
    class.rps(&play("--csv moved.csv")).assert().success().stderr("");
    assert!(!class.path("moved.old.csv").exists());
}

#[test]
fn grades_that_are_not_known_to_be_untouched_are_kept_beside_the_new_ones() {
    let class = Class::of_bodies(&[("ana", "return 1;")]);
    for (earlier, copy) in [
        ("owner,grade\r\nana,9.99\r\n", "grades.old.csv"),
        ("login,grade,status,comment\r\nana,10.00,played,late\r\n", "grades.old-2.csv"),
    ] {
        class.write("grades.csv", earlier);
        let mut play = class.rps("tournament . --no-house --games 1 --csv grades.csv");
        play.env("XDG_CACHE_HOME", class.path(&format!(".cache-{copy}")));
        play.assert().success().stderr(contains(copy));
        assert_eq!(class.read(copy), earlier);
        assert_eq!(class.read("grades.csv"), "owner,grade\r\nana,10.00\r\n");
    }
}

#[test]
fn a_report_that_the_ledger_does_not_know_is_kept_unless_its_own_checksum_clears_it() {
    let class = Class::of_bodies(&[("ana", "return 1;"), ("eva", "return 2;")]);
    class.stdout("tournament . --no-house --games 1 --feedback .pages --json .pages/all.json");
    let json = class.read(".pages/all.json");
    let edited = class.read(".pages/ana.html").replace("</body>", "<p>See me</p></body>");
    class.write(".pages/ana.html", &edited);
    let first_release = r#"<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><title>Rock, paper, scissors: results</title><style>"#;
    class.write(".pages/all.html", first_release);
    fs::rename(class.path(".pages"), class.path(".moved")).unwrap();

    let reports = "--feedback .moved --html .moved/all.html --json .moved/all.json";
    let mut play = class.rps(&format!("tournament . --no-house --games 2 {reports}"));
    let run = play.env("XDG_CACHE_HOME", class.path(".another-cache")).assert().success();
    run.stderr(contains("all.old.html")).stderr(contains("all.old.json"));
    assert_eq!(class.read(".moved/ana.old.html"), edited);
    assert_eq!(class.read(".moved/all.old.html"), first_release);
    assert_eq!(class.read(".moved/all.old.json"), json);
    assert!(class.read(".moved/all.html").contains("eva"));
    assert!(!class.path(".moved/eva.old.html").exists());
}

#[test]
fn a_gradebook_that_is_filled_again_gets_no_heading_twice() {
    let class = Class::of_bodies(&[("ana", "return 1;")]);
    class.write("roster.csv", "login,grade,status,rps status\nana,7,sent,played\n");
    let sheet = class.stdout("tournament . --no-house --games 1 --roster roster.csv --csv -");
    assert!(
        sheet.starts_with("login,grade,status,rps status,rps grade,rps status 2\r\n"),
        "{sheet}"
    );
}

#[test]
fn a_folder_for_feedback_that_cannot_be_made_is_reported_in_the_chosen_language() {
    let class = Class::of_bodies(&[("ana", "return 1;")]);
    class
        .assert_fails("tournament . --feedback ana.c --lang es", "no se puede escribir un reporte");
}

#[test]
fn a_match_page_says_who_won_and_whose_each_function_is() {
    let class = Class::of_bodies(&[("ana", "return 2;")]);
    for (rival, result) in [
        ("rock", "ana (ana) won, by 30 points to 0."),
        ("scissors", "scissors (house) won, by 30 points to 0."),
        ("paper", "A draw, at 10 points each."),
    ] {
        let page = class.stdout(&format!("match ana.c {rival} --games 10 --html -"));
        assert!(page.contains(result), "{page}");
    }
}

#[test]
fn a_zero_or_a_forfeit_is_explained_in_moodles_comments_and_tables_give_full_names() {
    let class = Class::of(&[
        ("Ana Ruiz_1_assignsubmission_file/ana.c", "int ana(int P) { return 2; }"),
        ("Luis Paz_2_assignsubmission_file/luis.c", "#error <oops>"),
        ("Eva Gil_3_assignsubmission_file/eva.c", "int eva(int P) { exit(3); }"),
    ]);
    let worksheet = |comment: &str| {
        class.write(
            "roster.csv",
            format!(
                "Identifier,Full name,Grade,Feedback comments\nParticipant 1,Ana Ruiz,,{comment}\n\
                 Participant 2,Luis Paz,,\nParticipant 3,Eva Gil,,\n"
            ),
        );
        class.stdout("tournament . --no-house --games 10 --roster roster.csv --csv -")
    };
    let sheet = worksheet("");
    let [heading, ana, luis, eva] = Vec::from_iter(sheet.lines())[..] else { panic!("{sheet}") };
    assert_eq!(heading, "Identifier,Full name,Grade,Feedback comments,status");
    assert_eq!(ana, "Participant 1,Ana Ruiz,10.00,,played");
    assert!(luis.contains("&lt;oops&gt;") && luis.ends_with(",rejected"), "{luis}");
    assert!(eva.contains("exited with status 3 at game 1") && !eva.contains("ana"), "{eva}");

    let sheet = worksheet("Well done");
    assert!(
        sheet.contains("comments,status,reason\r\n") && sheet.contains(",Well done,played,\r\n")
    );
    assert!(sheet.contains("<oops>"), "{sheet}");
    assert!(class.stdout("tournament . --no-house --games 10").contains("ana    Ana Ruiz  10.00"));
}

#[test]
fn a_report_takes_the_old_files_place_whole_through_a_link_and_keeps_its_permissions() {
    let class = Class::of_bodies(&[("ana", "return 1;")]);
    class.stdout("tournament . --no-house --games 1 --csv real.csv");
    fs::set_permissions(class.path("real.csv"), fs::Permissions::from_mode(0o600)).unwrap();
    std::os::unix::fs::symlink("real.csv", class.path("link.csv")).unwrap();
    let reader = fs::File::open(class.path("real.csv")).unwrap();
    class.write("eva.c", "int eva(int P) { return 1; }");
    class.stdout("tournament . --no-house --games 1 --csv link.csv");
    assert_eq!(std::io::read_to_string(reader).unwrap(), "owner,grade\r\nana,10.00\r\n");
    assert_eq!(class.read("real.csv"), "owner,grade\r\nana,10.00\r\neva,10.00\r\n");
    assert_eq!(class.path("real.csv").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(class.folder().read_dir().unwrap().count(), 4);
}

#[test]
fn what_needs_attention_goes_to_stderr_when_a_report_takes_stdout() {
    let class = Class::of_bodies(&[("ana", "return 1;"), ("luis", "return 4;"), ("omar", "?")]);
    let run = class.rps("tournament . --no-house --games 1 --csv -").assert().success();
    run.stderr(contains("luis returned illegal values")).stderr(contains("omar.c"));
}
