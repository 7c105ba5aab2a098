//! `runner run`

use std::io::Write;
use std::process::Stdio;

use predicates::prelude::*;
use predicates::str::contains;

use super::plain;
use crate::support::{ECHO, Folder};

#[test]
fn it_runs_on_piped_input_or_on_a_case_and_leaves_stdout_to_the_program() {
    let folder = Folder::workspace();
    folder.problem("echo", &format!("fn unused() {{}}\n{ECHO}"), "").problem("other", ECHO, "");
    let mut from_inside = folder.runner(&["run"]);
    from_inside.current_dir(folder.path("problems/echo/src")).write_stdin("piped");
    from_inside.assert().success().stdout("piped").stderr(contains("never used"));

    folder.case("echo/1", "\u{feff}saved\r\n", "").case("echo/10", "", "");
    folder.run(&["run", "echo", "--case", "1"]).success().stdout("saved\n");
    folder.run(&["run", "echo", "--case", "1*"]).code(2).stderr(contains("one of 1, 10"));
    folder.run(&["run", "echo", "--case", "2"]).code(2).stderr(contains("matches no case"));
    folder.run(&["run"]).code(2).stderr(contains("name one problem: echo, other"));
}

#[test]
fn a_case_is_converted_only_as_far_as_grading_would() {
    let folder = plain::echo_with("");
    folder.case("p/crlf", "a\r\nb", "").case("p/open", "a\nb", "");
    for (compare, crlf, open) in
        [("lines", "a\nb\n", "a\nb\n"), ("text", "a\nb\n", "a\nb"), ("exact", "a\r\nb", "a\nb")]
    {
        folder.write("problems/p/judge.toml", format!("compare = '{compare}'"));
        folder.run(&["run", "p", "--case", "crlf"]).success().stdout(crlf);
        folder.run(&["run", "p", "--case", "open"]).success().stdout(open);
    }
}

#[test]
fn one_side_of_a_dialogue_is_saved_with_no_answer_asked_for() {
    let folder = plain::echo_with("interactive = true");
    let saved = folder.runner(&["run", "p", "--save", "1"]).write_stdin("7\n").assert();
    saved.success().stderr(contains("saved cases/p/1.in").and(contains("answer").not()));
}

#[test]
fn saving_does_not_hide_why_the_program_never_started() {
    let folder = plain::echo_with("sandbox = true");
    let refused = folder.runner(&["run", "p", "--save", "1"]).write_stdin("7\n").assert();
    refused.code(2).stderr(contains("sandbox"));
}

#[test]
fn all_that_is_piped_is_saved_even_if_the_program_reads_none_and_fails() {
    let folder = plain::echo_with("languages.echo.run = 'false'");
    folder.case("p/edge", "old", "");
    let input = "1 2\n".repeat(100_000);
    let saved = folder.runner(&["run", "p", "--save", "edge"]).write_stdin(&*input).assert();
    saved.code(1).stderr(contains("edge-2.in").and(contains("exited with code 1")));
    assert_eq!(folder.read("cases/p/edge-2.in"), input);
    for name in ["../up", "nul", ".hidden", "a:b", ""] {
        folder.run(&["run", "p", "--save", name]).code(2).stderr(contains("--save takes"));
    }
    assert_eq!(folder.files_in("cases/p"), ["edge-2.in", "edge.in", "edge.out"]);
}

#[test]
fn input_that_is_being_saved_reaches_the_program_as_it_comes() {
    let source = "fn main() {
        let name = std::io::stdin().lines().next().unwrap().unwrap();
        std::fs::write(name, \"\").unwrap();
    }";
    let folder = Folder::workspace();
    folder.problem("touch", source, "");
    let mut command = folder.command(&["run", "touch", "--save", "talk"]);
    let mut runner = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    runner.stdin.as_ref().unwrap().write_all(b"seen\n").unwrap();
    crate::support::eventually(|| folder.path("seen").exists());
    runner.stdin.take().unwrap().write_all(b"later\n").unwrap();
    assert!(runner.wait().unwrap().success());
    assert_eq!(folder.read("cases/touch/talk.in"), "seen\nlater\n");
}

#[test]
fn it_has_the_big_stack_and_can_be_checked() {
    let source = "fn depth(n: u32) -> u8 {
        let frame = std::hint::black_box([n as u8; 1000]);
        if n == 0 { 0 } else { depth(n - 1) + std::hint::black_box(&frame).len().min(1) as u8 }
    }
    fn main() { println!(\"{}\", depth(25_601)) }";
    let folder = Folder::workspace();
    folder.problem("deep", source, "").run(&["run", "deep"]).success().stdout("1\n");
    folder.run(&["run", "deep", "--checked"]).code(1).stderr(contains("add with overflow"));
    folder.problem("deep", "fn main() { oops }", "");
    folder.run(&["run", "deep"]).code(1).stdout("").stderr(contains("cannot find value"));
}

#[test]
fn named_files_stand_in_for_the_terminal_and_overwrite_nothing() {
    let folder = Folder::workspace();
    let files = "[package.metadata.judge]\ninput-file = \"a.in\"\noutput-file = \"a.out\"";
    folder.problem("copy", "fn main() { std::fs::copy(\"a.in\", \"a.out\").unwrap(); }", files);
    folder.write("a.out", "mine");
    let mut runner = folder.runner(&["run", "copy", "--save", "1"]);
    runner.write_stdin("typed\n").assert().success().stdout("typed\n");
    folder.run(&["run", "copy", "--case", "1"]).success().stdout("typed\n");
    assert_eq!((&*folder.read("a.out"), folder.temporary_folders()), ("mine", 0));
}

#[test]
#[cfg(target_os = "linux")]
fn gdb_gets_the_variables_and_the_case() {
    if !crate::compile::languages::has("gdb") {
        return;
    }
    let source = "fn main() {\n    let total = std::env::args().count();\n    dbg!(total);\n}";
    let folder = Folder::workspace();
    folder.problem("p", source, "").case("p/1", "the input\n", "");
    let commands = "info scope main.rs:3\nshow args\nshell cat .tmp/*/stdin\ninfo breakpoints\n";
    let mut runner = folder.runner(&["run", "p", "--case", "1", "--debug"]);
    let shown = crate::support::stdout(runner.write_stdin(commands).assert().success());
    for wanted in ["Symbol total", "\"< ", "the input", "rust_panic"] {
        assert!(shown.contains(wanted), "no {wanted:?} in:\n{shown}");
    }
}
