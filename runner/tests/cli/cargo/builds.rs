//! Whatever cargo does, the binary that is graded is the source's, and one problem is one CE.

use std::env;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use predicates::prelude::*;
use predicates::str::contains;

use super::{move_over, printing};
use crate::support::{ECHO, Folder};

#[test]
fn an_older_source_is_built_when_the_configuration_names_a_target() {
    let host = Command::new("rustc").args(["--print", "host-tuple"]).output().unwrap().stdout;
    let host = String::from_utf8(host).unwrap();
    let folder = Folder::workspace();
    folder.write(".cargo/config.toml", format!("build.target = {:?}", host.trim()));
    folder.write("old.rs", printing("2")).problem("p", &printing("1"), "").case("p/1", "", "1");
    folder.grade(&["test"]).is("AC", "");
    move_over(&folder, "old.rs", "problems/p/src/main.rs");
    folder.grade(&["test"]).is("WA", "");
}

#[test]
fn an_older_module_outside_the_crate_or_an_older_folder_is_built() {
    let folder = Folder::workspace();
    folder.write("two.rs", "pub const N: u8 = 2;").write("three/s.rs", "pub const N: u8 = 3;");
    let source = format!("#[path = \"../../../my lib/s.rs\"] mod s;\n{}", printing("s::N"));
    folder.write("my lib/s.rs", "pub const N: u8 = 1;").problem("p", &source, "");
    folder.case("p/1", "", "1").grade(&["test"]).is("AC", "");
    move_over(&folder, "two.rs", "my lib/s.rs");
    folder.grade(&["test"]).is("WA", "found \"2\"");
    move_over(&folder, "three", "my lib");
    folder.grade(&["test"]).is("WA", "found \"3\"");
}

#[cfg(unix)]
#[test]
fn a_link_that_is_turned_to_an_older_module_is_followed() {
    let folder = Folder::workspace();
    folder.problem("p", &format!("mod s;\n{}", printing("s::N")), "").case("p/1", "", "1");
    for (number, verdict) in [(1, "AC"), (2, "WA")] {
        let module = format!("pub const N: u8 = {number};");
        super::write_old(&folder, &format!("problems/p/tries/{number}/mod.rs"), &module);
        let link = folder.path("problems/p/src/s");
        let _ = fs::remove_file(&link);
        std::os::unix::fs::symlink(format!("../tries/{number}"), link).unwrap();
        folder.grade(&["test"]).is(verdict, "");
    }
}

#[test]
fn a_new_file_that_makes_a_module_ambiguous_is_a_ce() {
    let folder = Folder::workspace();
    folder.problem("p", "mod a; fn main() {}", "").write("problems/p/src/a.rs", "");
    folder.case("p/1", "", "").grade(&["test"]).is("AC", "");
    folder.write("problems/p/src/a/mod.rs", "").grade(&["test"]).is("CE", "found at both");
}

#[test]
fn only_a_linker_that_is_really_missing_is_a_je() {
    let folder = Folder::workspace();
    let forged = "compile_error!(\"linker `cc` not found: No space left on device\");";
    folder.problem("p", &format!("{forged} fn main() {{}}"), "").case("p/1", "", "");
    folder.grade(&["test"]).is("CE", "");
    folder.write(".cargo/config.toml", "build.rustflags = ['-Clinker=absent-cc']");
    folder.problem("p", ECHO, "").grade(&["test"]).is("JE", "absent-cc");
}

#[test]
fn an_older_source_of_a_library_is_built_whatever_its_name() {
    let folder = Folder::workspace();
    folder.write("old.rs", "pub const N: u8 = 2;");
    folder.write("library/Cargo.toml", "[package]\nname = \"library\"\nedition = \"2021\"");
    folder.write("library/src/lib.rs", "pub const N: u8 = 1;").case("p/1", "", "1");
    let dependency = "[dependencies]\nlibrary = { path = \"../../library\" }";
    folder.problem("p", &printing("library::N"), dependency).grade(&["test"]).is("AC", "");
    move_over(&folder, "old.rs", "library/src/lib.rs");
    folder.grade(&["test"]).is("WA", "found \"2\"");
}

#[test]
fn an_older_build_script_of_a_library_is_run_even_beside_an_edit() {
    let script = |number| printing(&format!("\"cargo:rustc-env=N={number}\""));
    let folder = Folder::workspace();
    folder.write("old.rs", script(2)).write("tables/build.rs", script(1));
    folder.write("tables/Cargo.toml", "[package]\nname = \"tables\"\nedition = \"2021\"");
    folder.write("tables/src/lib.rs", "pub const N: &str = env!(\"N\");").case("p/1", "", "1");
    let dependency = "[dependencies]\ntables = { path = \"../../tables\" }";
    folder.problem("p", &printing("tables::N"), dependency).grade(&["test"]).is("AC", "");
    move_over(&folder, "old.rs", "tables/build.rs");
    folder
        .problem("p", &printing("&tables::N"), dependency)
        .grade(&["test"])
        .is("WA", "found \"2\"");
}

#[test]
fn a_package_that_cargo_refuses_is_one_ce() {
    let folder = Folder::workspace();
    let gated = "[features]\nx = []\n[[bin]]\nname = \"gated\"\npath = \"src/main.rs\"\n\
                 required-features = [\"x\"]";
    for (name, more) in [("fine", ""), ("future", "rust-version = \"1.999\""), ("gated", gated)] {
        folder.problem(name, ECHO, more).case(&format!("{name}/1"), "a", "a");
    }
    let graded = folder.grade(&["test"]);
    assert_eq!(graded.verdicts(), ["fine/1 AC", "future/1 CE", "gated/1 CE"]);
    assert_eq!(graded.shows("1.999").shows("requires the features").code, 1);
}

/// Grades twice: the first run makes the output folder, in which the second keeps cargo's answer.
fn known_workspace() -> Folder {
    let folder = Folder::workspace();
    folder.problem("p", &printing("1"), "").case("p/1", "", "1");
    for _ in 0..2 {
        folder.grade(&["test"]).is("AC", "");
    }
    assert!(folder.path("target/.runner-workspace").is_file());
    folder
}

#[test]
fn cargo_is_not_asked_about_a_workspace_that_has_not_changed() {
    let folder = known_workspace();
    let without_cargo = || folder.runner(&["q"]).env("CARGO", "no-such-cargo").assert().code(2);
    folder.write("problems/p/src/main.rs", printing("2"));
    without_cargo().stderr(contains("no problem is named `q`"));
    folder.write("target/.runner-workspace", "damaged");
    without_cargo().stderr(contains("cannot run no-such-cargo"));
}

#[test]
fn each_change_to_a_known_workspace_is_seen() {
    let folder = known_workspace();
    let verdicts = || folder.grade(&["test"]).verdicts();
    folder.problem("q", &printing("2"), "").case("q/1", "", "1");
    assert_eq!(verdicts(), ["p/1 AC", "q/1 WA"]);

    folder.write("problems/q/src/bin/other/lib.rs", "");
    assert_eq!(verdicts(), ["p/1 AC", "q/1 WA"]);
    fs::remove_file(folder.path("problems/q/src/main.rs")).unwrap();
    folder.write("problems/q/src/bin/other/main.rs", printing("1"));
    assert_eq!(verdicts(), ["p/1 AC", "q/1 AC"]);

    folder.write("problems/q/src/bin/third.rs", printing("3"));
    let manifest = "[package]\nname = \"q\"\nedition = \"2021\"\ndefault-run = \"third\"";
    folder.write("problems/q/Cargo.toml", manifest);
    assert_eq!(verdicts(), ["p/1 AC", "q/1 WA"]);
    folder.write("problems/q/Cargo.toml", manifest.replace("third", "other"));
    assert_eq!(verdicts(), ["p/1 AC", "q/1 AC"]);

    let checked = || folder.grade(&["test", "p", "--checker=refuse"]);
    assert_eq!(checked().code, 2);
    folder.write("problems/p/examples/refuse.rs", "fn main() { std::process::exit(1) }");
    checked().is("WA", "");
}

/// `OLD_TOOLCHAINS` lists folders that each hold an old `cargo` and `rustc`, as `PATH` would.
#[test]
#[ignore = "scripts/check-old-rust.sh runs it"]
fn a_workspace_is_graded_with_a_judges_old_toolchain() {
    let toolchains = env::var_os("OLD_TOOLCHAINS").expect("OLD_TOOLCHAINS is set");
    for bin in env::split_paths(&toolchains) {
        let folder = Folder::workspace();
        folder.write("old.rs", printing("2"));
        for (name, source) in [("a", "broken"), ("b", &printing("1")), ("c", "broken too")] {
            folder.problem(name, source, "version = \"0.1.0\"").case(&format!("{name}/1"), "", "1");
        }
        let grade = |args: &[&str]| {
            let tool = |name| PathBuf::from_iter([&bin, &PathBuf::from(name)]);
            folder.runner(args).env("CARGO", tool("cargo")).env("RUSTC", tool("rustc")).assert()
        };
        grade(&[]).code(1).stdout(contains("1 of 3 cases passed (2 CE)").and(contains("ok   b")));
        grade(&["b", "--checked"]).success();
        move_over(&folder, "old.rs", "problems/b/src/main.rs");
        grade(&["b"]).code(1).stdout(contains("WA"));

        // Each cargo builds from the other's description of the workspace.
        folder.grade(&["test", "b"]).is("WA", "");
        folder
            .problem("b", &printing("1"), "version = \"0.2.0\"")
            .grade(&["test", "b"])
            .is("AC", "");
        fs::remove_file(folder.path("Cargo.lock")).unwrap();
        grade(&["b"]).success();
    }
}

#[test]
fn a_problem_for_other_systems_is_skipped_and_not_built() {
    let other = if cfg!(windows) { "linux" } else { "windows" };
    let folder = Folder::workspace();
    let platforms = |name| format!("[package.metadata.judge]\nplatforms = [\"{name}\"]");
    folder.problem("here", ECHO, &platforms(env::consts::OS)).case("here/1", "a", "a");
    folder.problem("there", "broken", &platforms(other)).case("there/1", "", "");
    let graded = folder.grade(&["test"]);
    graded.is("AC", "").shows(&format!("skip there: it needs {other}"));
    assert_eq!(graded.json["skipped"][0], "there");
    folder.problem("there", ECHO, &platforms("linix")).grade(&["test"]).is_refused("one of linux");
}

#[test]
fn a_solution_gets_a_stack_as_large_as_its_memory_limit() {
    // About 50 MiB: macOS caps the stack at 64.
    let deep = "fn down(n: u32) -> u8 {
        let frame = [1u8; 1000];
        std::hint::black_box(&frame);
        if n > 0 { std::hint::black_box(down(n - 1)); }
        std::hint::black_box(&frame)[0]
    }
    fn main() { println!(\"{}\", down(50_000)) }";
    let folder = Folder::workspace();
    folder.problem("p", deep, "").case("p/1", "", "1\n").write("deep.rs", deep);
    folder.grade(&["test"]).is("AC", "");
    folder.grade(&["test", "p", "--solution=deep.rs"]).is("AC", "");
}
