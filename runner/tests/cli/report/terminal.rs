//! The report for people.

use predicates::prelude::*;
use predicates::str::contains;

use crate::assert_report;
use crate::support::{ECHO, Folder, stdout};

fn numbers(range: impl Iterator<Item = u32>, separator: &str) -> String {
    range.map(|number| format!("{number}{separator}")).collect()
}

#[test]
fn a_workspace_with_one_failure() {
    let folder = Folder::workspace();
    folder.problem("echo", ECHO, "").problem("second", ECHO, "").case("second/1", "", "");
    folder.case("echo/1", "a\n", "a\n").case("echo/2", "a\nb\nc\nd\n", "a\nb\nx\nd\n");
    assert_report!(stdout(folder.run(&["-v"]).code(1)));
}

#[test]
fn each_kind_of_difference() {
    let folder = Folder::new();
    let hundred = numbers(1..=100, "\n");
    folder.case("a-line-missing", hundred.replace("\n50\n", "\n"), &hundred);
    folder.case("all-different", numbers(101..=200, "\n"), &hundred);
    folder.case("case", "YES\n", "Yes\n").case("spacing", "1  2\n", "1 2\n");
    folder.case("empty", "", "1\n").case("too-long", "1\n2\n", "1\n").case(
        "too-short",
        "1\n",
        "1\n2\n",
    );
    folder.case("invisible", "a\u{a0}b\x1b[2J\n", "a b\n");
    let line = numbers(1..=5000, " ");
    folder.case("wide", line.replace(" 4000 ", " 4001 "), &line);
    assert_report!(stdout(folder.run(&["judge", "cases", "--", "cat"]).code(1)));
}

#[test]
fn a_wrong_line_among_equal_ones_is_not_taken_for_a_shift() {
    let folder = Folder::new();
    let graded = folder.case("1", "NO\nNO\nYES\n2\n", "YES\nNO\nYES\n1\n").judge(&[], &["cat"]);
    graded.shows("1 - YES\n    1 + NO\n    2   NO\n    3   YES\n    4 - 1\n    4 + 2\n");
}

#[test]
fn differences_under_other_comparisons() {
    let folder = Folder::new();
    folder.case("exact/crlf", "1\r\n", "1\n").case("exact/end", "1", "1\n").case(
        "exact/space",
        "1 \n",
        "1\n",
    );
    folder.case("float/far", "0.5\n1.00 2.10\n", "0.5\n1 2\n").case(
        "float/few",
        "1 2\n",
        "1 2 3\n",
    );
    let report = |flag, cases| stdout(folder.run(&["judge", cases, flag, "--", "cat"]).code(1));
    assert_report!(
        report("--compare=exact", "cases/exact") + &report("--float-tolerance=1e-6", "cases/float")
    );
}

#[cfg_attr(windows, ignore = "it needs printf")]
#[test]
fn an_output_that_stops_without_a_line_end_is_said_to_have_ended() {
    let folder = Folder::with_one_case();
    let graded = folder.case("1", "", "1\n\n2\n").judge(&[], &["printf", "1"]);
    graded.is("WA", "line 3: expected \"2\", found the end of the output").shows("3 - 2\n  rerun");
}

#[cfg_attr(windows, ignore = "it needs printf")]
#[test]
fn a_side_that_runs_out_of_tokens_needs_no_line_end_to_say_so() {
    for (output, expected, cause) in [
        ("1", "1\n2\n", "line 2: expected \"2\", found the end of the output"),
        ("1 1", "1", "line 1: expected the end of the output, found \"1\""),
        ("1", "12", "line 1: expected \"12\", found \"1\""),
    ] {
        let folder = Folder::new();
        folder
            .case("1", "", expected)
            .judge(&["--compare=tokens"], &["printf", output])
            .is("WA", cause);
    }
}

#[cfg(unix)]
#[test]
fn a_crash_and_a_missing_answer() {
    let folder = Folder::new();
    folder.case("crash", "1\n", "").write("cases/new.in", "0\n");
    folder.script("sol", "read code; echo partial; [ $code = 0 ] || seq 30 >&2; exit $code");
    assert_report!(stdout(folder.run(&["judge", "cases", "--", "./sol"]).code(1)));
}

#[cfg(unix)]
#[test]
fn the_rerun_command_grades_that_case_alone_with_the_same_settings() {
    let folder = Folder::new();
    for name in ["-it's [a] *", "-it's a b"] {
        folder.case(name, "A", "b");
    }
    let report = stdout(folder.run(&["judge", "cases", "--ignore-case", "--", "sh", "-c", "cat"]));
    let line = report.lines().find_map(|line| line.strip_prefix("  rerun: runner ")).unwrap();
    let words = shlex::split(line).unwrap();
    folder.case("-it's [a] *", "A", "a");
    let graded = folder.grade(&Vec::from_iter(words.iter().map(String::as_str)));
    assert_eq!(graded.verdicts(), ["cases/-it's [a] * AC"]);
}

#[test]
fn many_failures_are_cut_short_unless_verbose() {
    let folder = Folder::new();
    for number in 1..=12 {
        folder.case(&number.to_string(), "a", "b");
    }
    let graded = folder.judge(&[], &["cat"]);
    graded.shows("left out; -v shows them").shows("WA  cases/12");
    assert_eq!(graded.shown.matches("rerun:").count(), 10);
    assert_eq!(folder.judge(&["-v"], &["cat"]).shown.matches("rerun:").count(), 12);
}

#[cfg(unix)]
#[test]
fn control_codes_never_reach_the_terminal() {
    let (folder, nasty) = (Folder::new(), "\x1b]0;title\x07\r\u{9b}2J");
    folder.case(nasty, nasty, "other").write(&format!("cases/{nasty}-orphan.out"), "");
    folder.script("check", "cat \"$2\" >&2; exit 1");
    for flags in [&["--color=always"][..], &["--color=always", "--checker=./check"]] {
        let shown = folder.judge_shell(flags, "tee /dev/stderr").shown;
        assert!(shown.contains(r"\x1b]0;title\x07\r\u{9b}2J"), "{shown}");
        assert!(!shown.contains(['\x07', '\r', '\u{9b}']) && !shown.contains("\x1b]"), "{shown}");
    }
}

#[test]
fn colour_follows_the_flag_and_the_environment() {
    let folder = Folder::with_one_case();
    let run = |flag, variables: &[(&str, &str)]| {
        folder
            .runner(&["judge", "cases", flag, "--", "cat"])
            .envs(variables.iter().copied())
            .assert()
    };
    run("--color=auto", &[]).stdout(contains("\x1b").not());
    run("--color=always", &[]).stdout(contains("\x1b["));
    run("--color=auto", &[("CLICOLOR_FORCE", "1")]).stdout(contains("\x1b["));
    run("--color=auto", &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")])
        .stdout(contains("\x1b").not());
}
