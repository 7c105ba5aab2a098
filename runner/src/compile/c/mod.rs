//! Compiles C and C++ with GCC or Clang, and finds out what the result depends on.

mod includes;
mod precompiled;
mod search_path;

use std::fs;
use std::path::Path;

use anyhow::Result;
pub use precompiled::forget_demand;

use self::search_path::SearchPath;
use super::build::Dependencies;
use super::compiler::CompilerRun;
use super::headers;
use super::request::RunJob;
use super::unit::{Attempt, Unit};
use crate::model::Job;

pub fn compile(unit: &Unit, folder: &Path, run: RunJob) -> Result<Attempt> {
    let search_path = SearchPath::of(unit, folder, run)?;
    let precompiled = precompiled::for_unit(unit, &search_path, run);
    let mut job = unit.job(&unit.places(folder), run);
    if let Some(precompiled) = &precompiled {
        precompiled.add_to(&mut job);
    }
    let mut attempt = compile_and_list(job, &search_path, folder, run)?;
    if let Some(precompiled) = precompiled {
        precompiled.account_for(&mut attempt, unit.main);
    }
    if attempt.ran.succeeded() {
        search_path.add_places_looked_at(&mut attempt.dependencies, unit.compiler);
    }
    Ok(attempt)
}

/// Runs the compiler so that it also lists the files that it reads.
fn compile_and_list(
    mut job: Job,
    search_path: &SearchPath,
    folder: &Path,
    run: RunJob,
) -> Result<Attempt> {
    // In a file, the list for each source would replace the one before.
    job.program = job.program.with_args(["-MD", "-MF", "-"]);
    if search_path.is_of_gcc && search_path.has_users_folder {
        // GCC would list what `-isystem` finds by its real path, and hide a link that may be turned.
        job.program = job.program.with_args(["-fno-canonical-system-headers"]);
    }
    let ran = CompilerRun::of(&job, folder, run)?;
    // Before version 8, GCC takes the name for stdout as that of a file.
    let in_file = fs::read_to_string(folder.join("-")).unwrap_or_default();
    let mut read = headers::in_rules(&format!("{}\n{in_file}", ran.stdout));
    let is_incomplete = read.is_empty();
    read.retain(|file| file.is_absolute() && !file.starts_with(folder));
    let (installed, own) = read.into_iter().partition(|file| search_path.is_installed(file));
    let dependencies = Dependencies { own, installed, is_incomplete, ..Dependencies::default() };
    Ok(Attempt { log: ran.stderr.clone(), ran, dependencies })
}
