//! Builds a unit, unless the cache has it. What a family of compilers needs is in its own file.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use walkdir::WalkDir;

use super::build::{self, Build, BuildKey, Dependencies, Made};
use super::compiler::CompilerRun;
use super::outcome::Failure;
use super::request::RunJob;
use super::toolchain::Family;
use super::unit::{Attempt, Unit};
use super::{blame, c, confine, go, java, rustc, sources};
use crate::base::stamp::Stamp;
use crate::base::text::short_path;

/// The extensions of the libraries that rustc links.
const RUST_LIBRARIES: [&str; 6] = ["rlib", "a", "lib", "so", "dylib", "dll"];

pub fn of(unit: &Unit, run: RunJob) -> Result<Build, Failure> {
    let Unit { compiler, files, main, readable, .. } = unit;
    let readable = compiler.is_sandboxed.then_some(readable);
    let recipe = format!("{} {files:?} {main:?} {readable:?}", compiler.recipe());
    let known = [unit.files, unit.other_files, &named_files(unit)].concat();
    build::cached(&BuildKey::new(&recipe, &known), |folder| {
        let Attempt { ran, log, mut dependencies } = attempt(unit, folder, run)?;
        let log = blame::with_short_paths(&log);
        let failure = if !ran.succeeded() {
            blame::of_unit(unit, &ran, log, folder, run)
        } else if sources::is_archive(&unit.places(folder).binary) {
            // As from Go outside `package main`, or from Rust with a `crate_type`.
            let main = short_path(main);
            Failure::of_source(&anyhow!("{main} compiles to a library, not to a program"))
        } else {
            dependencies.stamped.extend(stamps_of_products(folder));
            return Ok(Made { warnings: log, dependencies });
        };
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
            // Behind `ccache` or a script, nothing says which headers were read.
            let is_incomplete = unit.language.is_c_or_cpp();
            let dependencies = Dependencies { is_incomplete, ..Dependencies::default() };
            Ok(Attempt { log: ran.log(), ran, dependencies })
        }
    }
}

/// A power cut can leave a file with its length but not its contents.
fn stamps_of_products(folder: &Path) -> Vec<(PathBuf, Stamp)> {
    let files = WalkDir::new(folder).into_iter().flatten().filter(|it| it.file_type().is_file());
    files.map(|file| (file.path().to_owned(), Stamp::of(file.path()))).collect()
}

/// No compiler lists a script, an object file or an archive that its command names. Most do not
/// say what they took from a folder of libraries either.
fn named_files(unit: &Unit) -> Vec<PathBuf> {
    let (arguments, family) = (unit.compiler.arguments(), unit.compiler.family());
    let mut paths = confine::paths_among(&arguments);
    // As in `@FILE`, `-Wl,FILE`, `--extern name=FILE` and `-L native=FOLDER`.
    let parts = arguments.iter().flat_map(|word| word.split(['@', ',', '=']).skip(1));
    paths.extend(parts.map(PathBuf::from).filter(|path| path.is_absolute() && path.exists()));
    if family == Some(Family::Javac) {
        paths.extend(unit.compiler.paths_in_variable("CLASSPATH"));
    }

    // What the compiler may take from a folder without saying so.
    let unlisted = match family {
        Some(Family::Gcc) => Vec::new(),
        Some(Family::Rustc) => RUST_LIBRARIES.map(String::from).to_vec(),
        _ => unit.language.extensions.clone(),
    };
    let mut files = Vec::new();
    for path in paths {
        if path.is_file() {
            files.push(path);
        } else if !unlisted.is_empty() {
            files.extend(sources::with_extensions(&path, &unlisted));
        }
    }
    files
}
