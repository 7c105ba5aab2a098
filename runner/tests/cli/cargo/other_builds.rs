//! Other workspaces, other calls of cargo and the user's editor are at work beside the runner.

use std::fs;

use super::{build_with_cargo, printing, write_old};
use crate::support::Folder;

const WORKSPACE: &str = "[workspace]\nresolver = \"2\"\nmembers = [\"problems/*\"]\n";

/// A workspace in a subfolder, whose problem `p` prints `number` and has to print 1.
fn add_workspace(folder: &Folder, name: &str, number: &str) {
    let write = |path: &str, contents: &str| write_old(folder, &format!("{name}/{path}"), contents);
    write("Cargo.toml", WORKSPACE);
    write("problems/p/Cargo.toml", "[package]\nname = \"p\"\nedition = \"2021\"");
    write("problems/p/src/main.rs", &printing(number));
    write("cases/p/1.in", "");
    write("cases/p/1.out", "1");
}

#[test]
fn workspaces_that_share_a_target_folder_get_their_own_programs() {
    let folder = Folder::new();
    let wide = "wide\u{3000}space #1";
    add_workspace(&folder, "first", "1");
    add_workspace(&folder, wide, "2");
    let grade = |workspace| folder.runner(&[]).current_dir(folder.path(workspace)).assert();
    grade("first").code(0);
    grade(wide).code(1);
    write_old(&folder, &format!("{wide}/problems/p/src/main.rs"), &printing("1"));
    grade(wide).code(0);
}

#[test]
fn a_program_is_built_again_once_when_nothing_vouches_for_it_and_otherwise_never() {
    let folder = Folder::workspace();
    folder.problem("p", &printing("1"), "").case("p/1", "", "1");
    let executable = folder.path(&format!("target/release/p{}", std::env::consts::EXE_SUFFIX));
    let is_built_by_a_run = || {
        let built_at = || executable.metadata().unwrap().modified().unwrap();
        let before = built_at();
        folder.grade(&["test"]).is("AC", "");
        built_at() != before
    };

    build_with_cargo(&folder, "");
    assert_eq!([is_built_by_a_run(), is_built_by_a_run()], [true, false]);

    folder.write("Cargo.toml", format!("{WORKSPACE}[workspace.metadata.judge]\ntime-limit = '9s'"));
    assert!(!is_built_by_a_run(), "a setting of the runner's is no input");

    for record in fs::read_dir(folder.path("target/runner/records")).unwrap() {
        fs::write(record.unwrap().path(), b"\xff damaged").unwrap();
    }
    assert_eq!([is_built_by_a_run(), is_built_by_a_run()], [true, false]);
}

#[cfg(unix)]
#[test]
fn another_cargo_that_gets_in_before_and_after_every_call_changes_nothing() {
    let folder = Folder::new();
    add_workspace(&folder, "ours", "1");
    add_workspace(&folder, "theirs", "2");
    let theirs = "(cd ../theirs; unset CARGO_BUILD_BUILD_DIR; cargo build --release --quiet)";
    let script = format!(
        "[ $1 = build ] || exec cargo \"$@\"\n{theirs}\ncargo \"$@\"; status=$?\n{theirs}\nexit $status"
    );
    folder.script("busy-cargo", &script);
    let mut runner = folder.runner(&[]);
    runner.current_dir(folder.path("ours")).env("CARGO", folder.path("busy-cargo"));
    runner.assert().success();
}

#[cfg(unix)]
#[test]
fn a_source_that_is_replaced_while_it_is_compiled_is_built_by_the_next_run() {
    let folder = Folder::workspace();
    folder.problem("p", &printing("1"), "").case("p/1", "", "1");
    write_old(&folder, "old.rs", &printing("2"));
    let replace = "case \"$*\" in *main.rs*) mv old.rs problems/p/src/main.rs;; esac";
    folder.script("wrapper", &format!("\"$@\" || exit\n{replace}"));
    folder.runner(&[]).env("RUSTC_WRAPPER", folder.path("wrapper")).assert().success();
    folder.grade(&["test"]).is("WA", "found \"2\"");
}

#[cfg(unix)]
#[test]
fn the_target_folder_may_be_overwritten_and_removed_during_a_run() {
    let folder = Folder::workspace();
    folder.problem("p", &printing("1"), "").case("p/1", "", "1").case("p/2", "", "1");
    let target = folder.path("target");
    let spoil = format!("echo > '{0}/release/p'; rm -r '{0}'", target.display());
    folder.script("check", &format!("({spoil}) 2> /dev/null; cmp $2 $3"));
    folder.grade(&["test", "-j1", "--checker=./check"]).is("AC", "");
    assert!(!target.exists());
}
