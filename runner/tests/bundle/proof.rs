//! The bundle beside its crate, on the problem's cases.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::Workspace;

fn solution(body: &str) -> Workspace {
    let workspace = Workspace::new("");
    workspace.write("app/src/main.rs", format!("fn main() {{ {body} }}"));
    workspace
}

#[test]
fn the_report_says_what_was_run() {
    let workspace = solution("println!(\"1\");");
    workspace.bundle(&[]).success().stderr(contains("there are no cases"));
    workspace.case("a", "", "1\n");
    workspace.case("b", "", "1\n");
    let run = workspace.bundle(&[]).success().stderr(contains("it passes 2 cases"));
    let size = format!("bundled app: {} bytes", run.get_output().stdout.len());
    run.stderr(contains(size));
    workspace.bundle(&["--no-test"]).success().stderr(contains("was not run"));

    workspace.case("c", "", "2\n");
    workspace.write("../cases/app/d.in", "");
    let run = workspace.bundle(&[]).success().stdout(contains("fn main"));
    let run = run.stderr(contains("warning: the solution itself fails 1 case: c (WA)"));
    run.stderr(contains("passes 2 of 3 cases, and prints as the crate does on 1 case"));
}

#[test]
fn a_bundle_that_behaves_otherwise_is_not_written() {
    let workspace = solution("println!(\"{}\", module_path!());");
    for (answer, how) in
        [("app\n", "the crate gets AC and the bundle WA"), ("neither\n", "their outputs differ")]
    {
        workspace.case("only", "", answer);
        workspace.bundle(&["-o", "all.rs"]).code(2).stderr(contains(format!("on case only {how}")));
        assert!(!workspace.path("all.rs").exists());
    }
    workspace.bundle(&["-o", "all.rs", "--no-test"]).success();
    assert!(workspace.path("all.rs").exists());
}

#[test]
fn chance_in_a_solution_is_no_difference() {
    let workspace = solution(
        "use std::hash::BuildHasher; println!(\"{}\", std::hash::RandomState::new().hash_one(0));",
    );
    workspace.case("1", "", "never\n");
    workspace.bundle(&[]).success().stderr(contains("fails 1 case").and(contains("error").not()));
}

#[test]
fn the_problem_may_be_the_one_around_the_current_folder() {
    let workspace = solution("println!(\"here\");");
    let run = workspace.runner(&["bundle"]).current_dir(workspace.path("app/src")).assert();
    run.success().stdout(contains("from app").and(contains("here")));
}

#[test]
fn an_interactive_problem_with_no_interactor_is_only_built() {
    let workspace = solution("");
    workspace.case("1", "1\n", "1\n");
    let run = workspace.bundle(&["--interactive"]).success().stdout(contains("fn main"));
    run.stderr(contains("it compiles, and was not run: the problem has no `interactor`"));
}
