//! Checkers in the testlib and the Kattis protocol.

use crate::support::{Folder, Graded};

fn check(flags: &[&str], checker: &str) -> Graded {
    let folder = Folder::new();
    folder.case("1", "question\n", "answer\n").script("check", checker);
    folder.judge(&[&["--checker=./check"], flags].concat(), &["echo", "output"])
}

#[test]
fn a_testlib_checker_gets_input_output_and_answer() {
    check(&[], "cat \"$@\" >&2").is("AC", "question output answer");
}

#[test]
fn testlib_exit_codes_have_their_meanings() {
    let table =
        [(1, "WA"), (2, "WA"), (4, "WA"), (7, "WA"), (8, "WA"), (3, "JE"), (5, "JE"), (42, "JE")];
    for (code, verdict) in table {
        check(&[], &format!("echo because >&2; exit {code}")).is(verdict, "because");
    }
}

#[test]
fn a_kattis_validator_gets_input_answer_feedback_folder_and_flags() {
    let validator = "{ cat \"$1\" \"$2\" -; echo \"$4\"; } > \"$3judgemessage.txt\"; exit 42";
    check(&["--protocol=kattis", "--checker-args=case_sensitive"], validator)
        .is("AC", "question answer output case_sensitive");
}

#[test]
fn kattis_exit_codes_have_their_meanings() {
    for (code, verdict) in [(43, "WA"), (0, "JE"), (1, "JE")] {
        let validator = format!("echo because > \"$3judgemessage.txt\"; exit {code}");
        check(&["--protocol=kattis"], &validator).is(verdict, "because");
    }
}

#[test]
fn a_checker_that_crashes_or_hangs_is_je() {
    check(&[], "kill -s SEGV $$").is("JE", "the checker was killed by SIGSEGV");
    check(&["--tool-time-limit=200ms"], "sleep 20").is("JE", "the checker had not ended");
    let python = "printf 'Traceback (most recent call last):\\nNameError: x\\n' >&2; exit 1";
    check(&[], python).is("JE", "NameError: x");
}

#[test]
fn a_checker_that_does_not_exist_is_a_usage_error() {
    let folder = Folder::with_one_case();
    folder.judge(&["--checker=./absent"], &["cat"]).is_refused("cannot run the checker");
}

#[test]
fn a_checker_cannot_excuse_a_crash() {
    let folder = Folder::with_one_case();
    folder.judge_shell(&["--checker=true"], "echo ok; exit 1").is("RE", "");
}

#[test]
fn a_long_output_reaches_the_checker_whole() {
    let (folder, text) = (Folder::new(), "line\n".repeat(100_000));
    folder.case("1", &text, &text).case("2", &text, &text).script("check", "cmp \"$2\" \"$3\"");
    folder.judge(&["--checker=./check", "-j1"], &["cat"]).is("AC", "");
}

#[test]
fn a_tool_that_writes_to_its_arguments_harms_no_case() {
    for (flag, verdict) in [("--checker=./tool", "AC"), ("--interactor=./tool", "WA")] {
        let folder = Folder::with_one_case();
        folder.script("tool", "for f; do echo lost > \"$f\"; echo > \"$f.litter\"; done");
        folder.judge(&[flag], &["cat"]).is(verdict, "");
        assert_eq!(folder.files_in("cases"), ["1.in", "1.out"]);
        assert_eq!([folder.read("cases/1.in"), folder.read("cases/1.out")], ["ok\n", "ok\n"]);
    }
}
