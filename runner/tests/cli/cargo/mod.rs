//! Building a workspace's crates.

mod builds;
mod other_builds;
mod random_changes;
mod second_solution;

use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, UNIX_EPOCH};

use crate::support::Folder;

fn printing(value: &str) -> String {
    format!("fn main() {{ println!(\"{{}}\", {value}) }}")
}

/// Writes a file and dates it long ago, as `cp -p` or `unzip` might.
fn write_old(folder: &Folder, path: &str, contents: &str) {
    folder.write(path, contents);
    let file = File::options().write(true).open(folder.path(path)).unwrap();
    file.set_modified(UNIX_EPOCH + Duration::from_secs(1_000_000_000)).unwrap();
}

fn move_over(folder: &Folder, from: &str, to: &str) {
    let _ = fs::remove_dir_all(folder.path(to));
    fs::rename(folder.path(from), folder.path(to)).unwrap();
}

/// The user's own `cargo build --release` in a workspace, into the runner's target folder.
fn build_with_cargo(folder: &Folder, workspace: &str) {
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--release", "--quiet"]).current_dir(folder.path(workspace));
    let output = cargo.env("CARGO_TARGET_DIR", folder.path("target")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
