//! Judges' problem packages, as a folder or a zip. Nothing is ever written into one.
//!
//! What a package asks for and cannot be done is an error of the loading. A key that is not known
//! fails the run too, but the rest is still graded.

mod files;
mod formats;
mod jutge;
mod kattis;
mod links;
mod polygon;
mod summary;
pub mod yaml;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};

use self::files::PackageFiles;
use self::formats::Format;
pub use self::formats::{inside, is_manifest, is_one, is_zip, overlooked, zips_in};
use crate::base::Cancel;
use crate::load::folder;
use crate::load::settings::Flags;
use crate::model::{Comparison, FileError, Package, Problem, Settings, Solution};

/// What a format's reader finds.
#[derive(Default)]
struct LoadedPackage {
    /// Such as `Kattis 2025-09`. Plain cases have none.
    format: Option<String>,
    problem: Problem,
    package: Package,
    admission: kattis::Admission,
    /// Its judge runs Python by PyPy, so the summary says what does here.
    wants_pypy: bool,
}

/// The package's problem, with its own labelled solutions and its validators.
pub fn for_verifying(
    path: &Path,
    flags: &Flags,
    cancel: &Cancel,
    errors: &mut Vec<FileError>,
) -> Result<Problem> {
    let mut files = PackageFiles::open(path, cancel)?;
    let loaded = read(&mut files, flags)?;
    files.remarks.errors.append(&mut files.verifying_remarks.errors);
    files.remarks.warnings.append(&mut files.verifying_remarks.warnings);
    Ok(finish(loaded, files, errors))
}

/// The package's problem, with a user's solutions as its judge would take them.
pub fn for_judging(
    path: &Path,
    flags: &Flags,
    solutions: Vec<Solution>,
    cancel: &Cancel,
    errors: &mut Vec<FileError>,
) -> Result<Problem> {
    let mut files = PackageFiles::open(path, cancel)?;
    let mut loaded = read(&mut files, flags)?;
    loaded.problem.solutions.clear();
    loaded.problem.validators.clear();
    loaded.problem.tool_tests.clear();
    for solution in solutions {
        match loaded.admission.admit(solution, &files) {
            Ok(solution) => loaded.problem.solutions.push(solution),
            Err(error) => files.report(error),
        }
    }
    Ok(finish(loaded, files, errors))
}

fn read(files: &mut PackageFiles, flags: &Flags) -> Result<LoadedPackage> {
    let Some(format) = Format::of(&files.root) else {
        let problem = folder::problem(&files.root, flags, &mut files.remarks.errors)?;
        files.remarks.warnings.extend(overlooked(&problem.cases));
        return Ok(LoadedPackage { problem, ..LoadedPackage::default() });
    };
    ensure!(
        !flags.has("objective"),
        "--objective cannot go with a package, which has its own scores"
    );
    ensure!(!flags.has("groups"), "`groups` cannot go with a package, which has its own scores");
    let mut loaded = match format {
        Format::Kattis => kattis::load(files, flags, kattis::Layout::DataFolder)?,
        Format::FlatDomjudge => kattis::load(files, flags, kattis::Layout::Flat)?,
        Format::Polygon => polygon::load(files)?,
        Format::Jutge => jutge::load(files, flags)?,
    };
    ensure!(!loaded.problem.cases.is_empty(), "{}: this package has no cases", files.show(""));
    apply_flags(&mut loaded, flags)?;
    Ok(loaded)
}

/// Flags override the package's settings, and also those of its groups and cases.
fn apply_flags(loaded: &mut LoadedPackage, flags: &Flags) -> Result<()> {
    let LoadedPackage { problem, package, .. } = loaded;
    problem.settings = overridden(problem.settings.clone(), flags)?;
    let of_tool_tests = problem.tool_tests.iter_mut().map(|test| &mut test.case);
    for case in problem.cases.iter_mut().chain(of_tool_tests) {
        if let Some(own) = &mut case.settings {
            *own = Arc::new(overridden(Settings::clone(own), flags)?);
        }
    }
    if flags.has("input-validator") {
        let source = problem.settings.input_validator.clone();
        problem.validators = Vec::from_iter(source.map(folder::validator));
    }
    if flags.has("time-limit") {
        package.time_rule = None;
    }
    if let Some(rule) = &mut package.time_rule {
        rule.solutions = problem.solutions.clone();
        rule.cases = problem.cases.clone();
    }
    Ok(())
}

/// A flag about comparing would change nothing under the package's checker, so it replaces it.
fn overridden(mut settings: Settings, flags: &Flags) -> Result<Settings> {
    if flags.has("compare") {
        settings.comparison = Comparison::default();
    }
    if chooses_comparison(flags) && settings.interactor.is_none() {
        settings.checker = None;
        settings.checker_args.clear();
    }
    flags.over(settings)
}

fn chooses_comparison(flags: &Flags) -> bool {
    let keys = ["compare", "float-tolerance", "float-abs-tolerance", "float-rel-tolerance"];
    keys.iter().any(|key| flags.has(key))
}

fn finish(loaded: LoadedPackage, mut files: PackageFiles, errors: &mut Vec<FileError>) -> Problem {
    errors.append(&mut files.remarks.errors);
    let package = Package {
        summary: summary::of(&files.name, &loaded),
        aliases: files.aliases(),
        _scratch: Some(files.scratch),
        ..loaded.package
    };
    Problem {
        name: files.name,
        package: Some(Arc::new(package)),
        warnings: files.remarks.warnings,
        ..loaded.problem
    }
}
