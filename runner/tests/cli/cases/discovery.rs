//! Which files are cases, which are graded, and that nothing passes silently.

use super::echoing;
use crate::support::{ECHO, Folder};

#[test]
fn cases_pair_by_any_known_extension_and_come_in_natural_order() {
    let folder = Folder::new();
    for name in ["10.in", "10.ans", "2.IN", "2.Out", "a.b.inp", "a.b.cor", "sub/1.in", "sub/1.out"]
    {
        folder.write(&format!("cases/{name}"), "x\n");
    }
    folder.write("cases/.hidden.in", "").write("cases/.git/1.in", "").write("cases/README.md", "");
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere", folder.path("cases/.#2.IN")).unwrap();
    for jobs in ["-j1", "-j4"] {
        let verdicts = folder.judge(&[jobs], &["cat"]).is("AC", "").verdicts();
        assert_eq!(verdicts, ["cases/2 AC", "cases/10 AC", "cases/a.b AC", "cases/sub/1 AC"]);
    }
}

#[cfg(unix)]
#[test]
fn files_that_make_no_case_are_errors_and_the_rest_is_graded() {
    let folder = Folder::with_one_case();
    folder.write("cases/orphan.out", "").write("cases/notepad.in.txt", "");
    folder.write("cases/input1.txt", "").write("cases/a.out", "\x7fELF");
    folder.case("twice", "", "a").write("cases/twice.ans", "b");
    std::os::unix::fs::symlink("nowhere", folder.path("cases/link.in")).unwrap();
    let graded = folder.judge(&[], &["cat"]);
    assert_eq!(graded.verdicts(), ["cases/1 AC"]);
    graded.is_refused("cases/orphan.out: is an expected output with no input");
    graded.is_refused("cases/notepad.in.txt: is not graded");
    graded.is_refused("cases/input1.txt: is not graded");
    assert!(!graded.shown.contains("a.out"), "a compiled program is no expected output");
    graded.is_refused("cases/twice.ans: differs from cases/twice.out");
    graded.is_refused("cases/link.in: cannot be read");
}

#[test]
fn nothing_to_grade_is_an_error() {
    let folder = Folder::new();
    folder.judge(&[], &["cat"]).is_refused("no such folder");
    folder.write("cases/notes.md", "").judge(&[], &["cat"]).is_refused("no cases here");
    folder.case("1", "", "").judge(&["--case=2*"], &["cat"]).is_refused("`2*` matches no case");
    folder.judge(&["--case=cases/1.in"], &["cat"]).is_refused("did you mean `1`?");
}

#[test]
fn loose_files_go_to_the_longest_matching_problem() {
    let folder = echoing(&["a", "a-b"]);
    for name in ["a", "a-1", "a_2", "a.3", "a-b", "a-b-1", "a/1", "a/deep/er"] {
        folder.case(name, name, name);
    }
    let verdicts = folder.grade(&["test"]).is("AC", "").verdicts().join(" ").replace(" AC", "");
    assert_eq!(verdicts, "a/1 a/2 a/3 a/a a/a-1 a/deep/er a-b/1 a-b/a-b");
}

#[test]
fn strays_and_problems_without_cases_fail_the_run() {
    let folder = echoing(&["echo", "bare"]);
    folder.case("echo/1", "", "");
    folder.write("cases/ehco-2.in", "").case("unheard-of/1", "", "");
    let graded = folder.grade(&["test"]);
    assert_eq!(graded.verdicts(), ["echo/1 AC"]);
    graded.is_refused("cases/ehco-2.in: belongs to no problem; did you mean `echo`?");
    graded.is_refused("cases/unheard-of: belongs to no problem");
    graded.is_refused("cases/bare: bare has no cases");
    assert_eq!(folder.grade(&["test", "echo"]).errors().len(), 1, "only what concerns echo");
}

#[test]
fn cases_dir_moves_the_cases_and_only_folders_with_cases_are_strays_there() {
    let folder = echoing(&["a", "b"]);
    folder.write("judge.toml", "cases-dir = 'tests/{name}'");
    folder.write("problems/b/judge.toml", "cases-dir = 'problems/{name}/cases'");
    for case in ["tests/a/1", "tests/a-2", "problems/b/cases/3"] {
        folder.write(&format!("{case}.in"), "x").write(&format!("{case}.out"), "x");
    }
    folder.write("tests/common/mod.rs", "");
    assert_eq!(folder.grade(&["test"]).is("AC", "").verdicts(), ["a/1 AC", "a/2 AC", "b/3 AC"]);
    folder.write("tests/unheard-of/1.in", "").grade(&["test"]).is_refused("cases go in tests/");
}

#[test]
fn fail_fast_stops_at_the_first_failure_whatever_the_jobs() {
    let folder = Folder::new();
    for number in 1..=9 {
        folder.case(&number.to_string(), "a", if number < 3 { "a" } else { "b" });
    }
    for jobs in ["-j1", "-j8"] {
        let graded = folder.judge(&["--fail-fast", jobs], &["cat"]);
        assert_eq!(graded.verdicts(), ["cases/1 AC", "cases/2 AC", "cases/3 WA"]);
        assert_eq!((graded.code, graded.json["not_run"].as_u64()), (1, Some(6)));
    }
}

#[test]
fn a_shard_builds_only_its_own_problems_and_may_be_empty() {
    let folder = Folder::workspace();
    folder.problem("a", ECHO, "").problem("b", ECHO, "");
    folder.case("a/1", "", "").case("a/2", "", "").case("b/1", "", "");
    assert_eq!(folder.grade(&["test", "--shard=1/2"]).verdicts(), ["a/1 AC", "a/2 AC"]);
    assert!(
        folder.path("target/release/a.d").exists() && !folder.path("target/release/b.d").exists()
    );
    assert_eq!(folder.grade(&["test", "--shard=2/2"]).verdicts(), ["b/1 AC"]);
    let empty = folder.grade(&["test", "--shard=9/9"]);
    assert_eq!((empty.code, empty.verdicts().len()), (0, 0));
    folder.run(&["--shard=3/2"]).code(2);
}
