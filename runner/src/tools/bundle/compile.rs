//! Compiles a bundle as a judge would: alone, and outside cargo.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::load::workspace::metadata::Edition;
use anyhow::{Context, Result};

use crate::base::Cancel;
use crate::base::trusted::run_to_end;

/// What rustc says if it refuses `source`. It runs in `workspace`, which may pin a toolchain.
pub fn errors(
    source: &str,
    edition: Edition,
    workspace: &Path,
    cancel: &Cancel,
) -> Result<Option<String>> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let program = folder.path().join("program.rs");
    fs::write(&program, source).with_context(|| format!("cannot write {}", program.display()))?;

    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc
        .args(["-O", "-Awarnings", "--color=never", "--edition", &edition.to_string()])
        .arg(format!("--remap-path-prefix={}=", folder.path().display()))
        .arg("--out-dir")
        .args([folder.path(), &program])
        .current_dir(workspace);
    // `cargo run` sets these for the runner, and `env!` must not find what a judge lacks.
    for (name, _) in env::vars_os() {
        if name.to_string_lossy().starts_with("CARGO") && name != "CARGO_HOME" {
            rustc.env_remove(name);
        }
    }
    let output = run_to_end(&mut rustc, cancel, |_| ())?;
    Ok((!output.succeeded).then(|| output.stderr.trim_end().to_owned()))
}
