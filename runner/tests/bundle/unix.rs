//! What needs other programs on the path: the clipboard, and the judge's compiler.
#![cfg(unix)]

use std::env;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{Workspace, stdout};

const MAIN: &str = "\n--- app/src/main.rs\nfn main() { println!(\"é\"); }";

/// `runner bundle app`, with these shell scripts first on the path, and not over SSH.
fn bundle_with(workspace: &Workspace, scripts: &[(&str, &str)]) -> Command {
    for (name, body) in scripts {
        let file = format!("../bin/{name}");
        workspace.write(&file, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(workspace.path(&file), Permissions::from_mode(0o755)).unwrap();
    }
    let rest = env::split_paths(&env::var_os("PATH").unwrap()).collect::<Vec<_>>();
    let path = env::join_paths([vec![workspace.path("../bin")], rest].concat()).unwrap();
    let mut runner = Command::new(env!("CARGO_BIN_EXE_runner"));
    for name in ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY", "WAYLAND_DISPLAY", "TMUX"] {
        runner.env_remove(name);
    }
    runner.env("PATH", path).current_dir(workspace.path("")).args(["bundle", "app"]);
    runner
}

#[test]
fn the_first_clipboard_program_that_works_gets_the_bundle() {
    let workspace = Workspace::new(MAIN);
    let source = stdout(workspace.bundle(&[]));
    let taken = |name: &str| fs::read(workspace.path(name)).unwrap();

    let scripts = [("pbcopy", "exit 1"), ("clip.exe", "cat > windows"), ("xclip", "cat > x11")];
    let run = bundle_with(&workspace, &scripts).arg("--copy").assert();
    run.success().stdout("").stderr(contains("to the clipboard with clip.exe"));
    let utf16 = source.encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(taken("windows"), Vec::from_iter([0xff, 0xfe].into_iter().chain(utf16)));

    let mut over_ssh = bundle_with(&workspace, &[]);
    over_ssh.arg("--copy").env("SSH_TTY", "/dev/null").env("DISPLAY", "forwarded");
    over_ssh.assert().success().stderr(contains("with xclip"));
    assert_eq!(taken("x11"), source.as_bytes());
}

#[test]
fn the_judges_older_compiler_is_used_if_it_is_installed() {
    let workspace = Workspace::new(MAIN);
    let toolchain = workspace.path("../bin/old tools");
    let listing = format!("echo 'judge (active) {}'", toolchain.display());
    let old =
        "case $1 in --version) echo 'rustc 1.63.0';; *) echo 'too new for me' >&2; exit 1;; esac";
    let mut runner = bundle_with(&workspace, &[("rustup", &listing), ("old tools/bin/rustc", old)]);
    let refusal = contains("with Rust 1.63").and(contains("too new for me"));
    runner.args(["--site", "jutge"]).assert().code(2).stdout("").stderr(refusal);
}
