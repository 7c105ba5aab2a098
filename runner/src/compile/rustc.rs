//! Compiles a Rust file that is in no crate.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::build::Dependencies;
use super::compiler::CompilerRun;
use super::headers;
use super::request::RunJob;
use super::unit::{Attempt, Unit};

/// Where rustc is to write what it read, in the build folder.
const RULES: &str = "inputs.d";

pub fn compile(unit: &Unit, folder: &Path, run: RunJob) -> Result<Attempt> {
    let mut job = unit.job(&unit.places(folder), run);
    job.program.args.push(format!("--emit=link,dep-info={RULES}").into());
    let ran = CompilerRun::of(&job, folder, run)?;

    let rules = fs::read_to_string(folder.join(RULES)).unwrap_or_default();
    let mut own = headers::in_rules(&rules);
    own.retain(|file| file.is_absolute() && !file.starts_with(folder));
    let dependencies = Dependencies {
        // That comment names a variable that `env!` read.
        is_incomplete: own.is_empty() || rules.contains("\n# env-dep:"),
        looked_at: own.iter().filter_map(|file| rival_of_module(file)).collect(),
        own,
        ..Dependencies::default()
    };
    Ok(Attempt { log: ran.log(), ran, dependencies })
}

/// The other file that `mod a;` could mean: `a/mod.rs` for `a.rs`, and the reverse. The compiler
/// refuses a crate that has both.
pub fn rival_of_module(file: &Path) -> Option<PathBuf> {
    if file.ends_with("mod.rs") {
        Some(file.parent()?.with_extension("rs"))
    } else if file.extension()? == "rs" {
        Some(file.with_extension("").join("mod.rs"))
    } else {
        None
    }
}
