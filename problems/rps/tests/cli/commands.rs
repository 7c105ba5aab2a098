//! `check`, `match`, the judge format and the command line.

use std::process::{Command, Stdio};

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{Class, RPS, Report};

fn nowhere() -> Class {
    Class::of::<&str>(&[])
}

#[test]
fn check_lists_the_entries_and_warns_of_what_the_trial_showed() {
    let source =
        "int ana1(int P) { if (P) exit(3); return 2; }\nint ana2(int P) { if (P) return 0; }";
    let output = Class::of(&[("ana.c", source)]).stdout("check ana.c");
    for line in [
        "ana.c: accepted\n  ana1: entry\n  ana2: entry\nwarning: line 2: ",
        "warning: ana1 exited with status 3 at game 2 against rock, and in 9 more matches",
        "warning: ana2 returned illegal values",
    ] {
        assert!(output.contains(line), "{output}");
    }
}

#[test]
fn check_exits_with_1_and_gives_every_reason() {
    let class = Class::of(&[("ana.c", "int n;\nint ana(int P) { return getchar(); }")]);
    class.rps("check ana.c").assert().code(1).stdout(
        "ana.c: rejected\n  line 1: defines the global variable n; declare it static\n  \
         line 2: calls getchar; a player may do no input or output\n",
    );
    class.rps("check luis.c").assert().code(2).stderr("error: there is no file luis.c\n");
}

#[test]
fn a_match_takes_built_in_players_files_and_functions() {
    let class =
        Class::of(&[("ana.c", "int ana1(int P) { return 2; } int ana2(int P) { return 3; }")]);
    let table = "player  points  wins  draws  losses  illegal\n\
                 ana1        21     7      0       0        0\n\
                 rock         0     0      0       7        0\n";
    assert_eq!(class.stdout("match ana.c:ana1 rock --games 7"), table);
    for (player, message) in [
        ("ana.c", "ana.c has several entries; write ana.c:ana1 or ana.c:ana2"),
        ("ana.c:ana3", "ana.c has no non-static int ana3(int)"),
        ("makrov", "did you mean markov?"),
    ] {
        class.rps(&format!("match rock {player}")).assert().code(2).stderr(contains(message));
    }
}

#[test]
fn the_judge_format_takes_files_and_lists_a_rejected_one_with_zero() {
    let class = Class::of_bodies(&[("ana", "return 2;"), ("luis", "puts(\"\"); return 1;")]);
    let input = "\u{FEFF}2  1\t1\r\n\r\nana ana.c:ana\r\nluis luis.c\r\n- ROCK";
    let expected = "\
Standings
#  function  owner  points  wins  draws  losses  illegal
1  ana       ana         8     2      2       0        0
2  rock      -           2     0      2       2        0

Grades
owner  grade  function    points
ana    10.00  ana              8
luis    0.00  (rejected)

Rejected
file    reason
luis.c  line 2: calls puts; a player may do no input or output
";
    class.rps("").write_stdin(input).assert().success().stdout(expected);
}

#[test]
fn bad_judge_input_gets_one_line_that_says_where_and_what() {
    for (input, message) in [
        ("", "line 1: found nothing, expected GAMES SEED SCHEME"),
        ("5 1", "line 1: found `5 1`, expected GAMES SEED SCHEME"),
        ("0 1 1", "line 1: found `0`, expected a number of games from 1 to 1000000000"),
        ("5 -1 1", "line 1: found `-1`, expected a seed"),
        ("\n5 1 3", "line 2: found `3`, expected scheme 1 or 2"),
        ("5 1 1\n", "line 2: found nothing, expected OWNER PLAYER"),
        ("5 1 1\nana", "line 2: found `ana`, expected OWNER PLAYER"),
        ("5 1 1\nana lizard", "line 2: found `lizard`, expected FILE.c"),
        ("5 1 1\nana ana.c", "line 2: there is no file ana.c"),
        ("5 1 1\nana rock\nAna rock", "line 3: found rock again"),
    ] {
        let one_line = predicate::function(|text: &str| text.lines().count() == 1);
        nowhere()
            .rps("")
            .write_stdin(input)
            .assert()
            .code(1)
            .stdout("")
            .stderr(contains(message).and(one_line));
    }
}

#[test]
fn a_tournament_that_cannot_be_played_exits_with_2() {
    nowhere().rps("tournament .").assert().code(2).stderr(contains("has no .c files"));
    nowhere()
        .rps("tournament absent")
        .assert()
        .code(2)
        .stderr(contains("cannot read the folder absent"));
    let class = Class::of(&[("ana.c", "")]);
    class
        .rps("tournament . --no-house")
        .assert()
        .code(2)
        .stderr(contains("has no entry").and(contains("nobody to play")));
    class
        .rps("tournament . --picks p")
        .assert()
        .code(2)
        .stderr(contains("--picks needs --scheme 2"));
    class
        .rps("tournament .")
        .env("CC", "absent-cc")
        .assert()
        .code(2)
        .stderr(contains("cannot run the C compiler `absent-cc`"));
    class
        .rps("tournament .")
        .env("CC", "false")
        .assert()
        .code(2)
        .stderr(contains("`false` does not work"));
    class
        .rps("tournament .")
        .env("TMPDIR", "absent")
        .assert()
        .code(2)
        .stderr(contains("set TMPDIR"));
}

#[test]
fn a_compiler_that_spoils_every_file_is_blamed_instead_of_the_student() {
    let class = Class::of_bodies(&[("ana", "return 1;")]);
    for arguments in ["check ana.c", "match ana.c rock", "tournament ."] {
        let mut command = class.rps(arguments);
        let failure = command.env("CC", "cc -finstrument-functions").assert().code(2);
        failure.stdout("").stderr(contains("the C compiler fails on the built-in rock.c"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn players_that_cannot_be_loaded_stop_the_run_and_forfeit_nobody() {
    let class = Class::of_bodies(&[("ana", "return 1;")]);
    for arguments in ["check ana.c", "match ana.c rock", "tournament ."] {
        let failure = class.rps(arguments).env("CC", "cc -Wl,-z,nodlopen").assert().code(2);
        failure.stdout("").stderr(contains("cannot load players"));
    }
}

#[test]
fn the_example_class_shows_entries_a_helper_a_forfeit_and_a_rejection() {
    let elsewhere = nowhere();
    let mut command = elsewhere.rps("tournament --no-house --json -");
    let output =
        command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/class")).assert().success();
    let report = Report::parse(&String::from_utf8_lossy(&output.get_output().stdout));
    assert_eq!(
        report.names("standings", "function"),
        ["ana1", "ana2", "marta", "omar", "ppt_jperez", "sofia_1"]
    );
    assert_eq!(report.row("forfeits", "function", "omar")["game"], 801);
    report.assert_rejected("luis.c", "line 3: calls printf");
}

#[test]
fn help_version_and_completions_need_no_compiler() {
    let version = format!("rps {}\n", env!("CARGO_PKG_VERSION"));
    for (arguments, text) in [
        ("--help", "Examples:"),
        ("match --help", "champion"),
        ("--version", &version),
        ("completions bash", "--no-house"),
    ] {
        nowhere().rps(arguments).env("CC", "false").assert().success().stdout(contains(text));
    }
}

#[test]
fn a_closed_stdout_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(RPS);
    let output = command
        .args(["match", "rock", "paper"])
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}
