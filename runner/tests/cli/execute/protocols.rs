//! What checkers and interactors say beyond yes and no: scores, messages and further passes.

use crate::support::{Folder, Graded};

const KATTIS: &str = "--protocol=kattis";

/// Grades `solution` on one case, with `tool` as the script that `role` names.
fn judge(role: &str, flags: &[&str], tool: &str, solution: &str) -> Graded {
    let folder = Folder::new();
    folder.case("1", "3\n", "6\n").script("tool", tool);
    folder.judge_shell(&[&[&*format!("--{role}=./tool")], flags].concat(), solution)
}

fn check(flags: &[&str], checker: &str) -> Graded {
    judge("checker", flags, checker, "cat")
}

fn score(graded: &Graded) -> Option<f64> {
    graded.first()["score"].as_f64()
}

#[test]
fn testlibs_words_and_exit_code_give_the_verdict_and_the_score() {
    for (said, code, verdict, points) in [
        ("partially correct (0) none", 0, "WA", Some(0.0)),
        ("log\npartially correct (0) none", 50, "WA", Some(0.0)),
        ("partially correct (3) few", 3, "WA", Some(0.03)),
        ("partially correct (42) some", 42, "WA", Some(0.42)),
        ("partially correct (50) half", 100, "WA", Some(0.5)),
        ("partially correct (100) all", 100, "AC", Some(1.0)),
        ("partially correct (100) all", 1, "WA", None),
        ("partially correct", 0, "WA", None),
        ("ok fine\npartially correct answers: 0", 0, "AC", None),
        ("partially correct so far\nFAIL the jury is wrong", 3, "JE", None),
        ("points 100 perfect", 7, "AC", Some(100.0)),
        ("points 99.5 nearly", 7, "WA", Some(99.5)),
        ("points 1", 7, "WA", Some(1.0)),
        ("points points_info=a", 7, "WA", None),
        ("points 100", 1, "WA", None),
        ("wrong answer found\npartially correct (100)", 1, "WA", None),
        ("wrong answer 1st numbers differ", 5, "WA", None),
        ("wrong output format Expected integer", 4, "WA", None),
        ("FAIL the jury is wrong", 6, "JE", None),
        ("wrong answer 1st numbers differ", 0, "JE", None),
        ("Score = 1234", 0, "AC", Some(1234.0)),
        ("Score = 5\nscore=7.5", 0, "AC", Some(7.5)),
        ("Score = 0", 0, "AC", Some(0.0)),
        ("illegal move\nScore = 0", 0, "WA", None),
        ("Score = 9", 1, "WA", None),
    ] {
        let graded = check(&[], &format!("echo '{said}' >&2; exit {code}"));
        assert_eq!(score(graded.is(verdict, "")), points, "{said}");
    }
}

#[test]
fn full_marks_are_the_problems_own_and_an_objective_has_none() {
    let checker = "echo points 1 >&2; exit 7";
    check(&["--full-score=1"], checker).is("AC", "").shows("  score 1\n");
    assert_eq!(score(check(&["--objective=min"], checker).is("AC", "")), Some(1.0));
    assert_eq!(score(check(&["--objective=max"], "echo Score = 8").is("AC", "")), Some(8.0));
    check(&["--objective=max"], "true").is("JE", "no score");
}

#[test]
fn a_checker_may_need_no_answer() {
    let folder = Folder::new();
    folder.write("cases/in1.txt", "1\n").script("check", "cmp \"$1\" \"$2\" && ! test -s \"$3\"");
    folder.judge(&["--checker=./check", "--checker-needs-answer=false"], &["cat"]).is("AC", "");
    folder.judge(&["--checker=./check"], &["cat"]).is_refused("no expected output");
}

#[test]
fn a_kattis_validator_writes_its_score_in_one_of_two_files() {
    for (script, verdict, cause, points) in [
        ("echo 0 > score.txt; exit 42", "AC", "", Some(0.0)),
        ("echo ' 2.5e1 ' > score.txt; exit 42", "AC", "", Some(25.0)),
        ("echo .25 > score_multiplier.txt; exit 42", "AC", "", Some(0.25)),
        ("echo score = 0 >&2; echo done >&2; exit 42", "AC", "", None),
        ("echo 5 > score.txt; exit 43", "WA", "", None),
        ("echo 2 > score_multiplier.txt; exit 42", "JE", "from 0 to 1", None),
        ("echo nan > score.txt; exit 42", "JE", "not a number", None),
        ("echo 1 | tee score.txt > score_multiplier.txt; exit 42", "JE", "both", None),
    ] {
        let graded = check(&[KATTIS], &format!("cd \"$3\"; {script}"));
        assert_eq!(score(graded.is(verdict, cause)), points, "{script}");
    }
}

#[test]
fn every_message_of_a_kattis_validator_is_shown_however_it_ends() {
    let script =
        "cd \"$3\"; for f in judgeerror judgemessage teammessage; do echo $f > $f.txt; done";
    for (ending, verdict) in
        [("exit 42", "AC"), ("exit 43", "WA"), ("exit 1", "JE"), ("kill $$", "JE")]
    {
        check(&[KATTIS], &format!("{script}; {ending}"))
            .is(verdict, "judgeerror; judgemessage; teammessage");
    }
}

const TRACEBACK: &str =
    "printf 'Traceback (most recent call last):\\n  File \"v.py\", line 1\\nValueError: x\\n' >&2";

#[test]
fn a_logged_or_quoted_traceback_is_no_crash() {
    check(&[KATTIS], &format!("{TRACEBACK}; exit 42")).is("AC", "");
    check(&[KATTIS], &format!("{TRACEBACK}; exit 43")).is("WA", "");
    check(&[KATTIS], &format!("{TRACEBACK}; exit 1")).is("JE", "ValueError: x");
    check(&[], &format!("echo wrong answer found: >&2; {TRACEBACK}; exit 1")).is("WA", "");
}

#[test]
fn a_broken_checker_is_je_though_it_exits_as_a_rejection_does() {
    check(&[], "if then fi (").is("JE", "the checker");
    check(&[], &format!("echo Exception in thread Thread-1: >&2; {TRACEBACK}"))
        .is("JE", "ValueError");
    for (report, code) in [
        ("panic: runtime error: index out of range\n\ngoroutine 1 [running]:\nmain.main()", 2),
        ("No such file or directory at check.pl line 3.", 2),
        ("Error: Main method not found in class Check, please define the main method as:", 1),
    ] {
        check(&[], &format!("echo '{report}' >&2; exit {code}")).is("JE", "the checker");
    }
}

#[test]
fn an_error_of_a_program_in_a_checkers_script_is_je_and_its_answer_is_not() {
    for (script, verdict) in [
        ("awk 'BEGIN { if (1 { }'", "JE"),
        ("diff \"$2\" jury.txt", "JE"),
        ("set -e; cat jury.txt", "JE"),
        ("echo 'Usage: check OUTPUT' >&2; exit 2", "JE"),
        ("awk 'BEGIN { exit 1 }'", "WA"),
        ("diff \"$2\" \"$3\"", "WA"),
        ("cmp \"$2\" /dev/null", "WA"),
    ] {
        check(&[], script).is(verdict, "the checker");
    }
}

#[test]
fn a_jutge_checker_prints_its_verdict() {
    for (script, verdict) in [
        ("cat \"$@\" | tr -d '\\n' | grep -qx 336 && echo AC", "AC"),
        ("echo WA", "WA"),
        ("echo PE; exit 1", "WA"),
        ("echo IE", "JE"),
        ("true", "JE"),
    ] {
        check(&["--protocol=jutge"], script).is(verdict, "");
    }
}

#[test]
fn an_atcoder_tool_gets_two_files_and_must_print_a_score() {
    let atcoder = |script| check(&["--protocol=atcoder", "--objective=min"], script);
    assert_eq!(score(atcoder("echo Score = $#$(cat \"$2\")").is("AC", "")), Some(23.0));
    atcoder("echo out of range; echo Score = 0").is("WA", "out of range");
    atcoder("echo Usage: vis >&2").is("JE", "Usage: vis");
    atcoder("echo no such file >&2; exit 1").is("JE", "no such file");
}

#[test]
fn what_a_testlib_interactor_wrote_is_compared_with_the_expected_file() {
    let relay = "cat \"$1\"; read reply; echo \"$reply\" > \"$2\"";
    judge("interactor", &[], relay, "read n; echo 6").is("AC", "");
    judge("interactor", &[], relay, "read n; echo 999").is("WA", "expected \"6\", found \"999\"");
    judge("interactor", &["--float-tolerance=0.1"], relay, "read n; echo 6.1").is("AC", "");
    judge("interactor", &[], "read reply", "echo 999").is("AC", "");
}

#[test]
fn an_interactors_points_count_only_if_the_solution_ends_well() {
    for (points, verdict) in [(100.0, "AC"), (40.0, "WA")] {
        let tool = format!("read reply; echo points {points} >&2; exit 7");
        let graded = judge("interactor", &[], &tool, "echo 6; cat");
        assert_eq!(score(graded.is(verdict, "")), Some(points));
        let graded = judge("interactor", &[], &tool, "echo 6; cat; exit 9");
        assert_eq!(score(graded.is("RE", "code 9")), None);
    }
}

/// Wants each input doubled, and makes the reply the next input until that reaches `LAST`.
const DOUBLING: &str =
    "n=$(cat \"$1\"); $ASK; read reply; echo \"got $reply\" >> \"$3judgemessage.txt\"
test -e \"$3nextpass.in\" && exit 1
[ \"$reply\" = $((2 * n)) ] || exit 43
[ $reply -lt $LAST ] && echo $reply > \"$3nextpass.in\"; exit 42";

#[test]
fn a_kattis_validator_gets_its_passes() {
    for (role, ask) in [("checker", "true"), ("interactor", "cat $1")] {
        let passes = |last: u32, flags: &[&str], solution: &str| {
            let tool = format!("ASK=\"{ask}\" LAST={last}\n{DOUBLING}");
            judge(role, &[&[KATTIS], flags].concat(), &tool, solution)
        };
        let right = "test -e seen && exit 9; touch seen; read n; echo $((2 * n))";
        passes(12, &[], right).is("AC", "got 6 got 12");
        passes(12, &[], "read n; echo 6").is("WA", "pass 2: rejected").shows("input:\n    | 6\n");
        passes(12, &[], "read n; [ $n = 3 ] && echo 6").is("RE", "pass 2: ");
        passes(24, &[], right).is("JE", "more than 2 runs");
        passes(24, &["--passes=3"], right).is("AC", "got 6 got 12 got 24");
    }
    check(&[KATTIS], "touch \"$3nextpass.in\"; exit 43").is("JE", "wrote nextpass.in");
    check(&[KATTIS], "ln -s \"$1\" \"$3nextpass.in\"; exit 42").is("JE", "not a regular file");
}

#[test]
fn one_cases_feedback_does_not_reach_the_next() {
    let folder = Folder::with_one_case();
    folder.case("2", "", "").script("check", "echo 1 >> \"$3score.txt\"; exit 42");
    folder.judge(&[KATTIS, "--checker=./check", "-j1"], &["cat"]).is("AC", "");
}
