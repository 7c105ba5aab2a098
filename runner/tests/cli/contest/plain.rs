//! Workspaces without Cargo, and the settings that say where a solution and its cases are.

use predicates::prelude::*;
use predicates::str::contains;

use crate::compile::languages::has;
use crate::support::Folder;

/// Two languages that need no compiler. Any `.echo` file copies its input, and a `.say` file
/// prints its own text.
pub const LANGUAGES: &str = "languages.echo = { extensions = ['echo'], run = 'cat' }\n\
                             languages.say = { extensions = ['say'], run = 'cat {source}' }\n";

/// A workspace with those languages, whose template is a `main.echo`.
pub fn workspace() -> Folder {
    let folder = Folder::new();
    folder.write("judge.toml", LANGUAGES).write("template/main.echo", "");
    folder
}

/// Such a workspace with the problem `p`, which copies its input.
pub fn echo_with(settings: &str) -> Folder {
    let folder = workspace();
    folder.write("problems/p/main.echo", "").write("problems/p/judge.toml", settings);
    folder
}

#[test]
fn each_folder_is_a_problem_with_its_own_settings_and_cargo_is_never_run() {
    let folder = echo_with("\u{feff}ignore-case = true\r\n");
    folder.write("problems/q/only.say", "A").case("p/1", "A", "a").case("q/1", "", "a");
    for inside in ["", "problems/p", "cases/q"] {
        let mut runner = folder.runner(&[]);
        let graded = runner.env("CARGO", "no-such-cargo").current_dir(folder.path(inside)).assert();
        graded.code(1).stdout(contains("WA  q/1").and(contains("WA  p/1").not()));
    }
    folder.write("problems/p/judge.toml", "\nignore-cas = true");
    folder.grade(&["test"]).is_refused("problems/p/judge.toml:2: `ignore-cas` is not a setting");
}

#[test]
fn the_solution_is_the_one_that_is_set_or_main_or_the_only_source_that_is_no_tool() {
    let folder = workspace();
    folder.case("p/1", "", "1").write("problems/p/notes.txt", "");
    folder.grade(&["test"]).is_refused("problems/p has no source");
    folder.write("problems/p/a.say", "1").write("problems/p/gen.say", "2");
    folder.grade(&["test"]).is_refused("any of a.say, gen.say could be the solution");
    folder.write("problems/p/judge.toml", "generator = 'gen.say'").grade(&["test"]).is("AC", "");
    folder.write("problems/p/Main.say", "3").grade(&["test"]).is("WA", "found \"3\"");
    folder.write("judge.toml", format!("{LANGUAGES}solution = 'gen.say'"));
    folder.grade(&["test"]).is("WA", "found \"2\"");
    folder.write("problems/p/judge.toml", "solution = 'a.say'").grade(&["test"]).is("AC", "");
    folder.write("problems/p/judge.toml", "solution = 'b.say'");
    folder.grade(&["test"]).is_refused("no such file: problems/p/b.say");
}

#[test]
fn a_brute_force_never_passes_for_a_solution_in_a_folder_or_in_an_unknown_language() {
    for solution in ["src/main.say", "Main.hs", "sol.hs"] {
        let folder = workspace();
        folder.case("p/1", "", "1").write("problems/p/brute.say", "1");
        folder.write(&format!("problems/p/{solution}"), "2");
        folder.grade(&["test"]).is_refused(solution);
    }
    let folder = workspace();
    folder.case("p/1", "", "1").write("problems/p/src/a.say", "2");
    for other in ["brute.say", "gen/main.say", "solutions/accepted/b.say", "main.exe", "main"] {
        folder.write(&format!("problems/p/{other}"), "1");
    }
    folder.write("problems/p/figure.png", b"\x89PNG\0").write("problems/p/tests/1.cor", "");
    folder.write("problems/p/judge.toml", "generator = 'gen'\nreference = '../p/brute.say'");
    folder.grade(&["test"]).is("WA", "found \"2\"");
}

#[test]
fn main_is_the_solution_even_if_it_is_the_reference_and_stress_says_so() {
    let folder = workspace();
    folder.case("p/1", "", "1").write("problems/p/main.say", "2").write("problems/p/old.say", "1");
    folder.write("problems/p/judge.toml", "generator = 'echo'\nreference = 'main.say'");
    folder.grade(&["test"]).is("WA", "found \"2\"");
    let warning = || contains("the reference is the solution itself");
    folder.run(&["stress", "p", "--runs=1"]).success().stdout(warning());
    folder.run(&["stress", "problems/p/old.say", "--runs=1"]).code(1).stdout(warning().not());
    folder.write("problems/p/main.echo", "").case("p/1", "3", "3");
    folder.grade(&["test", "--case=1"]).is("AC", "");
}

#[test]
#[cfg_attr(windows, ignore = "Wine has no compiler to check a bundle with")]
fn an_earlier_bundle_is_not_graded_in_place_of_its_source() {
    let folder = workspace();
    folder.case("p/1", "", "").write("problems/p/a.c", "int main() { return 0; }");
    folder.run(&["bundle", "p", "--no-test", "-o", "problems/p/sent.c"]).success();
    let as_main = folder.run(&["bundle", "p", "-o", "problems/p/main.c"]);
    as_main.code(2).stderr(contains("would be graded in place of the solution"));
    folder.write("problems/p/a.c", "int main() { return 3; }").grade(&["test"]).is("RE", "");
    folder.write("problems/p/main.c", folder.read("problems/p/sent.c"));
    folder.grade(&["test"]).is_refused("any of a.c, main.c could be the solution");
}

#[test]
fn a_sources_path_means_that_source_in_every_command() {
    let folder = echo_with("generator = 'echo'\nreference = 'cat'");
    folder.case("p/1", "1", "1").write("problems/p/other.say", "2");
    let other = "problems/p/other.say";
    folder.grade(&["test", other]).is("WA", "").shows("runner test problems/p/other.say --case 1");
    folder.run(&["run", other]).success().stdout("2");
    folder.run(&["stress", other, "--runs=1"]).code(1).stdout(contains(format!("test {other}")));
    folder.run(&["verify", other]).code(1);
    let both = folder.grade(&["test", "problems/p/main.echo", other, "--case", "1"]);
    assert_eq!(both.verdicts(), ["p/1 AC", "p/1 WA"]);

    for not_a_source in ["problems/p/judge.toml", "cases/p/1.in"] {
        folder.grade(&["test", not_a_source]).is("AC", "");
    }
    let unknown = folder.write("problems/p/main.hs", "").run(&["problems/p/main.hs"]);
    unknown.code(2).stderr(contains("main.hs"));
    folder.write("stray.cpp", "").grade(&["test", "stray.cpp"]).is_refused("--solution stray.cpp");
}

#[test]
fn cases_are_read_from_and_saved_to_where_cases_dir_says() {
    let folder = echo_with("");
    folder.grade(&["test"]).is_refused("`cases-dir`");
    folder.write("judge.toml", format!("{LANGUAGES}cases-dir = 'tests/{{name}}/data'"));
    folder.runner(&["run", "p", "--save", "1"]).write_stdin("a").assert().success();
    folder.write("tests/p/data/1.out", "a").grade(&["test", "tests/p/data"]).is("AC", "");
    folder.run(&["new", "q"]).success();
    assert!(folder.path("tests/q/data").is_dir() && !folder.path("cases").exists());
}

#[test]
fn a_workspace_with_no_problem_yet_is_not_hidden_by_the_one_around_it() {
    let folder = Folder::workspace();
    folder
        .write("problems/old/Cargo.toml", "")
        .run(&["init", "inner", "--language", "c"])
        .success();
    folder.runner(&["new", "1850a"]).current_dir(folder.path("inner")).assert().success();
    assert_eq!(folder.files_in("inner/problems"), ["1850a/main.c"]);
}

#[test]
fn a_name_that_would_be_taken_for_a_tools_folder_is_refused() {
    workspace().run(&["new", "venv"]).code(2).stderr(contains("a build tool reserves it"));
}

#[test]
fn init_does_not_mix_the_two_kinds() {
    Folder::workspace().run(&["init", "--language", "cpp"]).code(2).stderr(contains("`solution`"));
    let folder = workspace();
    folder.run(&["init", "--language", "rust"]).code(2).stderr(contains("without Cargo"));
    folder.run(&["init", "--language", "cobol"]).code(2).stderr(contains("python"));
    folder.run(&["init"]).success().stdout(contains("judge.toml lacks"));
    assert_eq!(folder.read("judge.toml"), LANGUAGES);
    assert!(!folder.path("Cargo.toml").exists());
}

/// Makes a problem with named files, and an interactive one, and grades both as they come.
#[track_caller]
fn try_templates_of(language: &str, compiler: &str) {
    if !has(compiler) {
        return;
    }
    let folder = Folder::new();
    folder.run(&["init", "--language", language]).success();
    // The whole of C++'s library takes many seconds to compile.
    folder.write("lib/bits/stdc++.h", "#include <cstdio>\n#include <iostream>\n");
    folder.write("judge.toml", format!("compile-flags = '-I lib'\n{}", folder.read("judge.toml")));
    folder.run(&["new", "milk", "--files", "cow"]).success().stdout(contains("note").not());
    folder.run(&["new", "talk", "--interactive"]).success();
    folder.case("milk/1", "1 2\n-7\n", "-4\n").grade(&["test", "milk"]).is("AC", "");
    let sums = predicates::str::is_match(r"^2\r?\n5\r?\n$").unwrap();
    folder.runner(&["run", "talk"]).write_stdin("2\n3\n").assert().stdout(sums);
}

#[test]
fn the_templates_of_c_and_the_scripting_languages_work() {
    for (language, compiler) in [("c", "gcc"), ("python", "python3"), ("js", "node")] {
        try_templates_of(language, compiler);
    }
}

#[test]
fn the_templates_of_the_other_languages_work() {
    for (language, compiler) in
        [("cpp", "g++"), ("java", "javac"), ("kotlin", "kotlinc"), ("go", "go")]
    {
        try_templates_of(language, compiler);
    }
}

#[test]
fn judge_takes_settings_only_from_the_file_that_it_is_given() {
    let folder = workspace();
    folder.write("judge.toml", format!("{LANGUAGES}ignore-case = true")).case("1", "a", "A");
    folder.judge(&[], &["cat"]).is("WA", "");
    folder.judge(&["--config", "judge.toml"], &["cat"]).is("AC", "");
    let overridden = folder.judge(&["--config", "judge.toml", "--ignore-case=false"], &["cat"]);
    overridden.is("WA", "").shows("--config=judge.toml");
    folder.judge(&["--config", "none.toml"], &["cat"]).is_refused("none.toml");
    folder.judge(&["--solution", "a.cpp"], &["cat"]).is_refused("--solution is for a workspace");
}
