//! Finding and building a workspace's problems.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{ECHO, Folder};

#[test]
fn it_works_from_any_folder_and_with_no_command() {
    let folder = Folder::workspace();
    folder.problem("echo", ECHO, "").case("echo/1", "a", "a");
    for inside in ["", "cases/echo", "problems/echo/src"] {
        let mut runner = folder.runner(&[]);
        runner
            .current_dir(folder.path(inside))
            .assert()
            .success()
            .stdout(contains("1 case passed"));
    }
    folder.run(&["problems/echo/"]).success();
    folder.run(&["ecko"]).code(2).stderr(contains("did you mean `echo`?"));
}

#[test]
fn outside_a_workspace_it_says_what_it_looked_for() {
    Folder::new().run(&[]).code(2).stderr(contains("Cargo.toml").and(contains("runner judge")));
}

#[test]
fn a_problem_that_stops_building_is_ce_and_the_others_are_graded() {
    let folder = Folder::workspace();
    folder.problem("bad", ECHO, "").problem("good", ECHO, "");
    folder.case("bad/1", "", "").case("bad/2", "", "").case("good/1", "", "");
    folder.grade(&["test"]).is("AC", "");

    folder.problem("bad", "fn main() { let _: u8 = \"text\"; }", "");
    let graded = folder.grade(&["test"]);
    assert_eq!(
        (graded.code, graded.verdicts().join(", ")),
        (1, "bad/1 CE, bad/2 CE, good/1 AC".into())
    );
    assert_eq!(graded.shown.matches("mismatched types").count(), 1);
    folder.grade(&["test", "bad"]).is("CE", "problems/bad/src/main.rs:1:25: error[E0308]");
}

#[test]
fn an_error_in_a_library_is_shown_for_the_problem_that_uses_it() {
    let folder = Folder::workspace();
    folder
        .problem("user", ECHO, "[dependencies]\nhelp = { path = \"../help\" }")
        .case("user/1", "", "");
    folder.write("problems/help/Cargo.toml", "[package]\nname = \"help\"\nedition = \"2021\"");
    folder.write("problems/help/src/lib.rs", "compile_error!(\"unfinished\");");
    folder.grade(&["test"]).is("CE", "problems/help/src/lib.rs:1:1: error: unfinished");
}

#[test]
fn checked_turns_an_overflow_into_re_with_its_line() {
    let source = "fn main() {\n    let count = std::env::args().count() as u8;\n    println!(\"{}\", count + 255);\n}";
    let folder = Folder::workspace();
    folder.problem("wrap", source, "").case("wrap/1", "", "0\n");
    folder.grade(&["test", "--checked"]).is("RE", "main.rs:3:20: attempt to add with overflow");
    folder.grade(&["test"]).is("AC", "");
}

#[test]
fn a_failed_allocation_is_mle() {
    let source = "fn main() { std::hint::black_box(Vec::<u8>::with_capacity(1 << 60)); }";
    let folder = Folder::workspace();
    folder.problem("huge", source, "").case("huge/1", "", "").grade(&["test"]).is("MLE", "");
}

#[test]
fn problems_keep_their_own_checkers_when_the_names_clash() {
    let folder = Folder::workspace();
    for (name, code) in [("kind", 0), ("stern", 1)] {
        folder.problem(name, ECHO, "[package.metadata.judge]\nchecker = \"check\"");
        let checker = format!("fn main() {{ std::process::exit({code}) }}");
        folder.write(&format!("problems/{name}/src/bin/check.rs"), checker);
        folder.case(&format!("{name}/1"), "", "");
    }
    for _ in ["cold", "already built"] {
        assert_eq!(folder.grade(&["test"]).verdicts(), ["kind/1 AC", "stern/1 WA"]);
    }
    folder.write("problems/kind/src/bin/check.rs", "broken");
    folder.grade(&["test", "kind"]).is("JE", "the checker did not build");
}

#[test]
fn among_several_binaries_default_run_is_the_solution() {
    let folder = Folder::workspace();
    folder.problem("two", "fn main() {}", "default-run = \"real\"").case("two/1", "a", "a");
    folder.write("problems/two/src/bin/real.rs", ECHO).grade(&["test"]).is("AC", "");
}

#[test]
fn version_help_and_completions_work_anywhere() {
    let folder = Folder::new();
    folder.run(&["--version"]).success().stdout(contains(env!("CARGO_PKG_VERSION")));
    folder.run(&["judge", "--help"]).success().stdout(contains("Examples:"));
    folder.run(&["completions", "zsh"]).success().stdout(contains("--float-tolerance"));
}

#[test]
fn an_older_source_that_is_moved_into_place_is_built() {
    let folder = Folder::workspace();
    let source = |body: &str| format!("fn main() {{ println!(\"{{}}\", {body}) }}");
    folder.write("main.rs", source("help::ONE + 1")).write("lib.rs", "pub const ONE: u8 = 0;");
    folder.write("problems/help/Cargo.toml", "[package]\nname = \"help\"\nedition = \"2021\"");
    folder.write("problems/help/src/lib.rs", "pub const ONE: u8 = 1;").case("p/1", "", "1");
    folder.problem("p", &source("help::ONE"), "[dependencies]\nhelp = { path = \"../help\" }");
    folder.grade(&["test"]).is("AC", "");
    for (name, package, verdict) in [("main.rs", "p", "WA"), ("lib.rs", "help", "AC")] {
        let place = folder.path(&format!("problems/{package}/src/{name}"));
        std::fs::rename(folder.path(name), place).unwrap();
        folder.grade(&["test"]).is(verdict, "");
    }
}

#[test]
fn options_may_come_before_the_command() {
    let folder = Folder::with_one_case();
    folder.run(&["-v", "judge", "cases", "--", "cat"]).success().stdout(contains("AC  cases/1"));
}
