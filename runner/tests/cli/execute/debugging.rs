//! What a contestant sees of their own prints, of warnings and of the input.

use crate::support::{ECHO, Folder};

#[test]
fn stderr_is_mentioned_when_quiet_shown_whole_when_verbose_and_saved() {
    let source = "fn main() { for n in 0..9000 { eprintln!(\"step {n}\") } }";
    let whole = String::from_iter((0..9000).map(|n| format!("step {n}\n")));
    let folder = Folder::workspace();
    folder.problem("p", source, "").case("p/1", "", "");
    let quiet = folder.grade(&["test", "--save-output=kept"]);
    assert!(!quiet.is("AC", "").shows("stderr in 1 case; see -v").shown.contains("step"));
    assert_eq!(folder.read("kept/p/1.stderr"), whole);
    folder.grade(&["test", "-v"]).shows(&whole.replace("step", "    | step"));
    folder.case("p/1", "", "other").grade(&["test", "-v"]).is("WA", "").shows("| step 0\n");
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
    let folder = Folder::workspace();
    folder.problem("p", "fn main() {}", "").case("p/small", lines(101), "x").case(
        "p/big",
        lines(200),
        "x",
    );
    folder.grade(&["test", "--case=small"]).shows("    | 100\n    | 101\n  diff");
    folder
        .grade(&["test", "--case=big"])
        .shows("| 8\n    | … (the rest is in cases")
        .shows("big.in)");
}
