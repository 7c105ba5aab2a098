//! What needs other programs on the path: the clipboard, and the judge's compiler.
#![cfg(unix)]

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{Workspace, stdout};

const MAIN: &str = "\n--- app/src/main.rs\nfn main() { println!(\"é\"); }";

#[test]
fn the_first_clipboard_program_that_works_gets_the_bundle() {
    let workspace = Workspace::new(MAIN);
    let taken = |name: &str| fs::read(workspace.path(name)).unwrap();

    workspace.stand_in("pbcopy", "exit 1");
    workspace.stand_in("clip.exe", "cat > windows");
    workspace.stand_in("xclip", "cat > x11");

    let mut over_ssh = workspace.runner(&["bundle", "app", "--copy", "-o", "-"]);
    over_ssh.env("SSH_TTY", "/dev/null").env("DISPLAY", "forwarded");
    let source = stdout(over_ssh.assert().stderr(contains("with xclip")));
    assert_eq!(taken("x11"), source.as_bytes());

    let run = workspace.bundle(&["--copy"]);
    run.success().stdout("").stderr(contains("to the clipboard with clip.exe"));
    let utf16 = source.encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(taken("windows"), Vec::from_iter([0xff, 0xfe].into_iter().chain(utf16)));
}

#[test]
fn the_judges_older_compiler_is_used_if_it_is_installed() {
    let workspace = Workspace::new(MAIN);
    let toolchain = workspace.path("../bin/old tools");
    let listing = format!("echo 'judge (active) {}'", toolchain.display());
    let old =
        "case $1 in --version) echo 'rustc 1.63.0';; *) echo 'too new for me' >&2; exit 1;; esac";
    workspace.stand_in("rustup", &listing);
    workspace.stand_in("old tools/bin/rustc", old);
    let refusal = contains("with Rust 1.63").and(contains("too new for me"));
    workspace.bundle(&["--site", "jutge"]).code(2).stdout("").stderr(refusal);
}
