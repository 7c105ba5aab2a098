//! `--lazy`, with shell scripts whose cases say how they are to end.

use serde_json::Value;

use crate::support::{Folder, Graded, is_alive};

/// Each case's input is a command, and its right output is `ok`.
const OBEDIENT: &str = "read command; eval \"$command\"";
const PASS: &str = "echo ok";
const FAIL: &str = "echo no";

fn with_cases(cases: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, command) in cases {
        folder.case(name, format!("{command}\n"), "ok\n");
    }
    folder
}

fn score(graded: &Graded) -> &Value {
    &graded.json["problems"][0]["score"]
}

#[test]
fn a_solution_stops_at_its_first_failure_even_if_a_later_one_comes_sooner() {
    let slow_failure = "sleep 0.2; echo no";
    let folder = with_cases(&[("1", PASS), ("2", slow_failure), ("3", "exit 1"), ("4", PASS)]);
    for jobs in ["-j1", "-j4"] {
        let graded = folder.judge_shell(&["--lazy", jobs], OBEDIENT);
        assert_eq!(graded.verdicts(), ["cases/1 AC", "cases/2 WA"]);
        assert_eq!((graded.code, graded.json["not_run"].as_u64()), (1, Some(2)));
    }
}

#[test]
fn a_run_that_is_no_longer_needed_is_ended() {
    let folder = Folder::new();
    let (pid, ended) = (folder.path("pid"), folder.path("ended"));
    let (pid, ended) = (pid.display(), ended.display());
    folder.case("1", format!("while ! [ -s '{pid}' ]; do sleep 0.01; done\n"), "ok\n");
    folder.case("2", format!("echo $$ > '{pid}'; sleep 20; touch '{ended}'\n"), "ok\n");
    let graded = folder.judge_shell(&["--lazy", "-j2", "--time-limit=10s"], OBEDIENT);
    assert_eq!(graded.verdicts(), ["cases/1 WA"]);
    assert!(!is_alive(folder.read("pid").trim()));
    assert!(!folder.path("ended").exists());
}

#[test]
fn where_there_are_points_only_the_group_stops_and_the_score_is_that_of_a_full_run() {
    let folder = with_cases(&[("a/1", FAIL), ("a/2", PASS), ("b/1", PASS), ("b/2", PASS)]);
    folder.write("judge.toml", "groups = { a = 30, b = 70 }");
    let lazy = folder.judge_shell(&["--config=judge.toml", "--lazy"], OBEDIENT);
    assert_eq!(lazy.verdicts(), ["cases/a/1 WA", "cases/b/1 AC", "cases/b/2 AC"]);
    assert_eq!(score(&lazy), 70);
    assert_eq!(score(&folder.judge_shell(&["--config=judge.toml"], OBEDIENT)), 70);
}

#[test]
fn a_missing_answer_is_no_failure_of_the_solution() {
    let folder = with_cases(&[("2", PASS)]);
    folder.write("cases/1.in", PASS);
    let graded = folder.judge_shell(&["--lazy"], OBEDIENT);
    assert_eq!(graded.verdicts(), ["cases/1 MISSING", "cases/2 AC"]);
}

#[test]
fn reports_count_the_cases_that_were_left_out_and_do_not_say_which_was_most_failed() {
    let folder = with_cases(&[("1", FAIL), ("2", FAIL), ("3", PASS)]);
    folder.write("judge.toml", "[languages.text]\nextensions = ['text']\nrun = 'cat {source}'");
    folder.write("a.text", "no\n").write("b.text", "ok\n");
    let class = "judge cases a.text b.text --config=judge.toml --csv=a.csv --html=a.html";
    for lazy in ["--lazy=false", "--lazy"] {
        let graded = folder.grade(&Vec::from_iter(class.split(' ').chain([lazy])));
        assert!(folder.read("a.csv").contains("a.text,WA,0,3,"));
        let says_most_failed =
            [graded.shown.contains("most failed"), folder.read("a.html").contains("Failed by")];
        assert_eq!(says_most_failed, [lazy != "--lazy"; 2]);
    }
}
