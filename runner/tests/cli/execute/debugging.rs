//! What a contestant sees of their own prints, of warnings and of the input.

use crate::support::{ECHO, Folder, subject};

#[test]
fn stderr_is_mentioned_when_quiet_shown_whole_when_verbose_and_saved() {
    let whole = String::from_iter((1..=20_000).map(|n| format!("{n}\n")));
    let folder = Folder::with_one_case();
    let judge = |flag| folder.judge(&[flag], &[subject(), "warn-count", "20000"]);
    let quiet = judge("--save-output=kept");
    assert!(!quiet.is("AC", "").shows("stderr in 1 case; see -v").shown.contains("19999"));
    assert_eq!(folder.read("kept/cases/1.stderr"), whole);
    judge("-v").shows(&String::from_iter(whole.lines().map(|line| format!("    | {line}\n"))));
    folder.case("1", "", "other");
    judge("-v").is("WA", "").shows("| 1\n    | 2\n");
}

#[test]
fn warnings_are_shown_when_one_problem_is_graded_even_if_it_was_built_before() {
    let folder = Folder::workspace();
    folder.problem("p", "fn main() { let idle = 1; }", "").problem("q", ECHO, "");
    folder.case("p/1", "", "").case("q/1", "", "");
    for (args, is_shown) in
        [(&["test"][..], false), (&["test", "p"], true), (&["test", "q"], false)]
    {
        let graded = folder.grade(args);
        assert_eq!(graded.is("AC", "").shown.contains("unused variable: `idle`"), is_shown);
    }
}

#[test]
fn a_small_input_is_shown_whole_and_a_large_one_gives_its_path() {
    let lines = |count| String::from_iter((1..=count).map(|n| format!("{n}\n")));
    let folder = Folder::new();
    folder.case("small", lines(80), "x").case("big", lines(99), "x");
    folder.case("tiny", "1\n".repeat(99) + "2\n", "x");
    let judge = |case| folder.judge(&[case], &[subject()]);
    judge("--case=small").shows("    | 79\n    | 80\n  diff");
    judge("--case=tiny").shows("    | 1\n    | 2\n  diff");
    judge("--case=big").shows("| 8\n    | … (the rest is in cases").shows("big.in)");
}
