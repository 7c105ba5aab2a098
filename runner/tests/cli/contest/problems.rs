//! Which problems a workspace has, and the ways to name them.

use predicates::prelude::*;
use predicates::str::contains;

use super::plain;
use crate::support::{ECHO, Folder};

/// The names of the problems that are graded by `test WORDS`, typed in `place`.
#[track_caller]
fn graded(folder: &Folder, place: &str, words: &[&str]) -> String {
    let mut runner = folder.runner(&[&["test", "--json", "-"], words].concat());
    let report = runner.current_dir(folder.path(place)).assert().success();
    let report: serde_json::Value = serde_json::from_slice(&report.get_output().stdout).unwrap();
    let problems = report["problems"].as_array().unwrap().iter();
    Vec::from_iter(problems.map(|problem| problem["name"].as_str().unwrap())).join(" ")
}

fn add_crate(folder: &Folder, path: &str, more: &str, binaries: &[&str]) {
    let name = path.replace('/', "-");
    folder.write(&format!("{path}/Cargo.toml"), format!("[package]\nname = \"{name}\"\n{more}"));
    for binary in binaries {
        let source = format!("fn main() {{ println!(\"{path} {binary}\") }}");
        folder.write(&format!("{path}/src/bin/{binary}.rs"), source);
    }
}

#[test]
fn a_problem_is_a_name_a_glob_or_a_path() {
    let folder = plain::workspace();
    folder.write("problems/abc1-b/src/notes.txt", "");
    for name in ["abc1-a", "abc1-b", "abc2-a"] {
        folder.write(&format!("problems/{name}/main.echo"), "").case(
            &format!("{name}/1"),
            "x",
            "x",
        );
    }
    for (place, words, names) in [
        ("", &["abc1-*"][..], "abc1-a abc1-b"),
        ("", &["abc?-a", "abc1-a"], "abc1-a abc2-a"),
        ("", &["."], "abc1-a abc1-b abc2-a"),
        ("problems/abc1-b/src", &["."], "abc1-b"),
        ("problems/abc1-b", &["../abc2-a/main.echo"], "abc2-a"),
        ("problems/abc1-b", &[], "abc1-a abc1-b abc2-a"),
        ("cases/abc2-a", &["."], "abc2-a"),
    ] {
        assert_eq!(graded(&folder, place, words), names, "{words:?} in {place}");
    }
    folder.run(&["abc3-*"]).code(2).stderr(contains("no problem matches `abc3-*`"));
    folder.run(&["run", "abc1-*"]).code(2).stderr(contains("abc1-a, abc1-b"));
    folder.run(&["template"]).code(2).stderr(contains("no problem"));
}

#[test]
fn each_binary_of_a_crate_with_no_default_is_a_problem() {
    let folder = Folder::workspace();
    for contest in ["abc1", "abc2"] {
        add_crate(&folder, &format!("problems/{contest}"), "", &["a", "b"]);
        for task in ["a", "b"] {
            folder.case(&format!("{contest}/{task}/1"), "", format!("problems/{contest} {task}"));
        }
    }
    assert_eq!(graded(&folder, "", &[]), "abc1/a abc1/b abc2/a abc2/b");
    assert_eq!(graded(&folder, "", &["abc2", "abc1/b"]), "abc1/b abc2/a abc2/b");
    assert_eq!(graded(&folder, "problems/abc1", &["."]), "abc1/a abc1/b");
    assert_eq!(graded(&folder, "problems/abc2", &["a"]), "abc2/a");
    assert_eq!(graded(&folder, "", &["problems/abc1/src/bin/b.rs"]), "abc1/b");
    folder.run(&["a"]).code(2).stderr(contains("abc1/a, abc2/a"));
    folder.case("abc1/c/1", "", "").grade(&["test"]).is_refused("belongs to no problem");
}

#[test]
fn a_binary_has_settings_of_its_own_and_a_checker_is_no_problem() {
    let folder = Folder::workspace();
    let settings = "[package.metadata.judge.bin.b]\nchecker = \"check\"\n";
    add_crate(&folder, "problems/abc1", settings, &["a", "b", "check"]);
    folder.case("abc1/a/1", "", "other").case("abc1/b/1", "", "other");
    assert_eq!(folder.grade(&["test"]).verdicts(), ["abc1/a/1 WA", "abc1/b/1 AC"]);
    for (from, to, cause) in [
        ("bin.b", "bin.c", "Cargo.toml:3: `bin.c` is not read"),
        ("checker", "chequer", "Cargo.toml:4: `chequer` is not a setting"),
    ] {
        add_crate(&folder, "problems/abc1", &settings.replace(from, to), &[]);
        folder.grade(&["test", "abc1/b"]).is_refused(cause);
    }
}

#[test]
fn an_import_and_labelled_solutions_concern_one_binary_of_a_shared_crate() {
    let folder = Folder::new();
    let manifest = "[package]\nname = 'mine'\n[package.metadata.judge]\n";
    folder.write("Cargo.toml", format!("{manifest}{}", plain::LANGUAGES));
    for name in ["a", "b"] {
        folder.write(&format!("src/bin/{name}.rs"), "fn main() { println!(\"1.01\") }");
    }
    let package = "validator_flags: float_tolerance 0.1\nlimits: {time_limit: 5}";
    folder.write("pk/problem.yaml", package).case("b/1", "", "1");
    folder.write("pk/data/secret/1.in", "").write("pk/data/secret/1.ans", "1");
    let imported = folder.run(&["import", "a", "pk"]).success();
    imported.stdout(contains("[package.metadata.judge.bin.a]").and(contains("still has").not()));
    assert_eq!(folder.grade(&["test"]).verdicts(), ["a/secret/1 AC", "b/1 WA"]);

    folder.write("solutions/a/accepted/x.say", "1").write("solutions/accepted/y.say", "1");
    let verified = folder.grade(&["verify"]);
    assert_eq!(verified.verdicts(), ["a/secret/1 AC", "a/secret/1 AC", "b/1 WA"]);
    verified.is_refused("solutions/accepted: belongs to no problem");
    assert_eq!(verified.errors().len(), 1);
}

#[test]
fn with_no_problems_folder_each_binary_is_a_problem() {
    let folder = Folder::new();
    folder.write("Cargo.toml", "[package]\nname = 'mine'\n[workspace]\nmembers = ['abc1']\n");
    folder.write("src/main.rs", "").write("src/bin/a.rs", "fn main() { println!(\"1\") }");
    folder.write("src/bin/b/main.rs", "").write("src/bin/b/part.rs", "");
    add_crate(&folder, "abc1", "", &["a", "b"]);
    let without_cases = folder.grade(&["test"]);
    without_cases.is_refused("5 problems have no cases: a, abc1/a, abc1/b, b, mine");
    without_cases.is_refused("`cases-dir`");
    folder.grade(&["test", "src/bin/b/part.rs"]).is_refused("b has no cases");
    folder.run(&["run", "src/bin/a.rs"]).success().stdout("1\n");
    folder.write("data/a/1.in", "").write("data/a/1.out", "1");
    let some = folder.grade(&["test", "--cases-dir", "data/{name}"]);
    assert_eq!(some.is("AC", "").shows("4 problems have no cases").verdicts(), ["a/1 AC"]);
    folder.grade(&["test", "a", "b", "--cases-dir", "data/{name}"]).is_refused("b has no cases");
    folder.run(&["new", "c"]).code(2).stderr(contains("src/bin/c.rs"));
}

#[test]
fn another_rust_file_is_a_solution_or_a_tool_with_the_crates_libraries() {
    let folder = Folder::workspace();
    folder.write("problems/kit/Cargo.toml", "[package]\nname = 'kit'\n");
    let kit = "#[macro_export] macro_rules! answer { () => { fn main() { println!(\"42\") } } }";
    folder.write("problems/kit/src/lib.rs", kit);
    folder.problem("p", "unfinished", "[dependencies]\nkit = { path = '../kit' }");
    let other = "problems/p/solutions/accepted/other.rs";
    folder.write(other, "kit::answer!();").case("p/1", "", "42");
    folder.grade(&["test", other]).is("AC", "");
    folder.grade(&["test", "p", "--solution", other]).is("AC", "");
    let stress =
        folder.run(&["stress", other, "--runs=1", "--generator=echo", "--reference", other]);
    stress.success().stdout(contains("the reference is the solution itself"));
    assert_eq!(folder.grade(&["verify", "p"]).verdicts(), ["p/1 CE", "p/1 AC"]);
}

#[test]
fn a_crate_of_cargo_compete_needs_no_workspace() {
    let folder = Folder::new();
    let aliases = "[package.metadata.cargo-compete.bin]\n\
                   abc1-a = { alias = \"a\" }\nabc1-h = { alias = \"ex\" }";
    add_crate(&folder, "abc1", aliases, &["abc1-a", "abc1-h"]);
    let mut before = folder.write("abc1/testcases/ex.yml", "").runner(&[]);
    before.current_dir(folder.path("abc1")).assert().code(2).stderr(contains("import abc1/ex"));
    for (task, binary) in [("a", "abc1-a"), ("ex", "abc1-h")] {
        folder.write(&format!("abc1/cases/abc1/{task}/1.in"), "");
        folder.write(&format!("abc1/cases/abc1/{task}/1.out"), format!("abc1 {binary}"));
    }
    assert_eq!(graded(&folder, "abc1", &[]), "abc1/a abc1/ex");
}

#[test]
fn nested_crates_of_one_name_are_told_apart_by_their_paths() {
    let folder = Folder::new();
    folder.write("Cargo.toml", "[workspace]\nmembers = [\"problems/*/*\"]\n");
    for (path, name) in [("x/a", "x/a"), ("y/a", "y/a"), ("y/b", "b")] {
        add_crate(&folder, &format!("problems/{path}"), "", &["main"]);
        folder.case(&format!("{name}/1"), "", format!("problems/{path} main"));
    }
    assert_eq!(graded(&folder, "", &[]), "b x/a y/a");
    assert_eq!(graded(&folder, "", &["y/*"]), "b y/a");
}

#[test]
fn a_folder_with_no_manifest_is_named_with_the_cure() {
    let folder = Folder::workspace();
    folder.problem("echo", ECHO, "").case("echo/1", "", "").write("problems/notes/a.txt", "");
    folder.run(&[]).code(2).stderr(contains("notes has no Cargo.toml").and(contains("exclude")));
    folder.write("Cargo.toml", folder.read("Cargo.toml") + "exclude = [\"problems/notes\"]");
    folder.run(&[]).success();
}

#[test]
fn a_problem_keeps_its_name_when_a_newer_command_has_it() {
    let folder = Folder::workspace();
    for name in ["init", "run", "verify"] {
        folder.problem(name, ECHO, "").case(&format!("{name}/1"), "x", "x");
    }
    for words in [&["init"][..], &["-v", "run"], &["verify", "--case", "1"], &["run", "init"]] {
        let problems = words.iter().filter(|word| word.len() > 2 && !word.starts_with('-'));
        folder.run(words).success().stdout(contains(format!("{} case", problems.count())));
    }
    assert!(!folder.path("template").exists());
}
