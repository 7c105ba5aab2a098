//! `runner stress`

use std::fs;

#[cfg(unix)]
use predicates::prelude::*;
use predicates::str::contains;

use super::plain;
#[cfg(unix)]
use crate::assert_report;
#[cfg(unix)]
use crate::support::stdout;
use crate::support::{Folder, repository};

/// Plants each bug in turn beside the problem's real generator and reference, and returns the
/// case that stress saves for it.
fn counterexamples<const N: usize>(problem: &str, bugs: [&str; N]) -> [String; N] {
    let folder = Folder::workspace();
    let read = |path: String| fs::read_to_string(repository().join(path)).unwrap();
    for tool in ["generator", "brute"] {
        let path = format!("problems/{problem}/examples/{problem}-{tool}.rs");
        folder.write(&path, read(path.clone()));
    }
    let manifest = format!(
        "[dependencies]\ncommon = {{ path = \"../common\" }}\n[package.metadata.judge]\n\
         generator = \"{problem}-generator\"\nreference = \"{problem}-brute\""
    );
    let source = read(format!("runner/tests/fixtures/{problem}_with_bugs.rs"));
    folder.add_common().problem(problem, &source, &manifest);
    let plant = |bug: &str| folder.write(&format!("problems/{problem}/bug"), bug);
    plant("none")
        .run(&["stress", problem, "--runs=100"])
        .success()
        .stdout(contains("passed 100 runs"));
    assert!(!folder.path("cases").exists());

    let inputs = bugs.map(|bug| {
        // Few runs make the sizes grow fast, which leaves more to shrink.
        plant(bug)
            .run(&["stress", problem, "--runs=40"])
            .code(1)
            .stdout(contains("reducing the random draws"));
        folder.grade(&["test"]).is("WA", "");
        let input = folder.read(&format!("cases/{problem}/stress.in"));
        // Kept aside, so that the next bug is graded on its own case alone.
        fs::create_dir_all(folder.path("found")).unwrap();
        fs::rename(folder.path(&format!("cases/{problem}")), folder.path(&format!("found/{bug}")))
            .unwrap();
        input
    });
    plant("none").grade(&["test", "--cases-dir=found"]).is("AC", "");
    inputs
}

#[test]
fn bugs_in_poquer_shrink_to_one_game() {
    let found = counterexamples("poquer", ["straight", "ties-to-bernat", "no-kickers"]);
    assert!(found.iter().all(|input| input.split_whitespace().count() == 2), "{found:?}");
    assert_eq!(found[1], "AAAAA AAAAA\n");
}

#[test]
fn bugs_in_cardgame_shrink_to_a_few_rounds() {
    let found = counterexamples("cardgame", ["halves-swapped", "unsorted"]);
    assert_eq!(found.map(|input| input.lines().next().unwrap().to_owned()), ["2", "4"]);
}

#[cfg(unix)]
fn echo_with(generator: &str, reference: &str) -> Folder {
    let folder = plain::echo_with("generator = \"./gen\"\nreference = \"./brute\"");
    folder.script("problems/p/gen", generator).script("problems/p/brute", reference);
    folder
}

#[cfg(unix)]
#[test]
fn any_other_generator_is_shrunk_to_the_smallest_failing_size() {
    let folder = echo_with("seq $2", "head -n 2");
    assert_report!(stdout(folder.run(&["stress", "p", "--runs=2", "--seed=5"]).code(1)));
    assert_eq!(folder.read("cases/p/stress.in"), "1\n2\n3\n");
    assert_eq!(folder.read("cases/p/stress.out"), "1\n2\n");
    // Size 1 is the smallest there is, so this find takes no search.
    let folder = echo_with("echo 1", "echo 2");
    folder.run(&["stress", "p", "--runs=1"]).code(1).stdout(contains("already saved").not());
    folder.run(&["stress", "p", "--runs=1"]).code(1).stdout(contains("already saved"));
}

#[cfg(unix)]
#[test]
fn the_problems_own_checker_and_limits_apply() {
    let folder = echo_with("seq $2", "echo different");
    folder.run(&["stress", "p", "--runs=5", "--checker=true"]).success();
    let limited = ["stress", "p", "--runs=5", "--checker=true", "--output-limit=3B"];
    folder.run(&limited).code(1).stdout(contains("OLE").and(contains("size 2")));
}

#[cfg(unix)]
#[test]
fn a_failing_generator_or_reference_is_je_and_saves_nothing() {
    for (generator, reference, role) in
        [("exit 3", "cat", "generator"), ("echo 1", "exit 3", "reference")]
    {
        let folder = echo_with(generator, reference);
        let said = format!("JE  p at seed 1, size 1: the {role} exited with code 3");
        folder.run(&["stress", "p"]).code(2).stdout(contains(said));
        assert!(!folder.path("cases").exists());
    }
}

#[cfg(unix)]
#[test]
fn it_says_when_the_generator_repeats_itself() {
    let folder = echo_with("echo 1", "cat");
    let stress = || folder.run(&["stress", "p", "--runs=6"]).success();
    stress().stdout(contains("the same input every time"));
    folder.script("problems/p/gen", "echo $(($1 % 2))");
    stress().stdout(contains("only 2 different inputs"));
    folder.script("problems/p/gen", "echo $1");
    stress().stdout(contains("warning").not());
}

#[test]
fn it_says_what_it_needs() {
    let folder = plain::echo_with("");
    folder.run(&["stress", "p"]).code(2).stderr(contains("--generator"));
    folder.run(&["stress", "p", "--generator=echo"]).code(2).stderr(contains("--reference"));
}

#[cfg(unix)]
#[test]
fn a_checker_that_needs_no_answer_needs_no_reference() {
    let folder = echo_with("echo $1", "exit 3");
    folder.script("check", "! grep -qx 3 \"$2\"");
    let flags = ["--reference=", "--checker=./check", "--checker-needs-answer=false"];
    folder.run(&[&["stress", "p", "--runs=5"], &flags[..]].concat()).code(1);
    assert_eq!(folder.read("cases/p/stress.in"), "3\n");
}
