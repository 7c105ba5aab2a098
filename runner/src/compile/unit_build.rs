//! Builds a unit, unless the cache has it. What a family of compilers needs is in its own file.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::build::{self, Build, BuildKey, Dependencies, Made};
use super::compiler::CompilerRun;
use super::outcome::Failure;
use super::request::RunJob;
use super::toolchain::Family;
use super::unit::{Attempt, Unit};
use super::{blame, c, confine, go, java, rustc, sources};

pub fn of(unit: &Unit, run: RunJob) -> Result<Build, Failure> {
    let Unit { compiler, files, main, readable, .. } = unit;
    let readable = compiler.is_sandboxed.then_some(readable);
    let recipe = format!("{} {files:?} {main:?} {readable:?}", compiler.recipe());
    let known = [unit.files, unit.other_files, &named_files(unit)].concat();
    build::cached(&BuildKey::new(&recipe, &known), |folder| {
        let Attempt { ran, log, dependencies } = attempt(unit, folder, run)?;
        let log = blame::with_short_paths(&log);
        if ran.succeeded() {
            return Ok(Made { warnings: log, dependencies });
        }
        let failure = blame::of_unit(unit, &ran, log, folder, run);
        Err(Failure { inputs: dependencies.own, ..failure })
    })
}

fn attempt(unit: &Unit, folder: &Path, run: RunJob) -> Result<Attempt> {
    match unit.compiler.family() {
        Some(Family::Gcc) => c::compile(unit, folder, run),
        Some(Family::Rustc) => rustc::compile(unit, folder, run),
        Some(Family::Go) => go::compile(unit, folder, run),
        Some(Family::Javac) => java::compile(unit, folder, run),
        _ => {
            let ran = CompilerRun::of(&unit.job(&unit.places(folder), run), folder, run)?;
            Ok(Attempt { log: ran.log(), ran, dependencies: Dependencies::default() })
        }
    }
}

/// No compiler lists a script, an object file or an archive that its command names. Most do not
/// say what they took from a folder of libraries either.
fn named_files(unit: &Unit) -> Vec<PathBuf> {
    let lists_sources = matches!(unit.compiler.family(), Some(Family::Gcc | Family::Rustc));
    let mut files = Vec::new();
    for path in confine::paths_among(&unit.compiler.arguments()) {
        if path.is_file() {
            files.push(path);
        } else if !lists_sources {
            files.extend(sources::with_extensions(&path, &unit.language.extensions));
        }
    }
    files
}
