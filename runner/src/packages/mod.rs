//! Judges' problem packages, as a folder or a zip. Nothing is ever written into one.
//!
//! What a package asks for and cannot be done is an error of the loading. A key that is not known
//! fails the run too, but the rest is still graded.

mod archive;
mod files;
mod jutge;
mod kattis;
mod polygon;
mod summary;
pub mod yaml;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};

use self::files::Files;
use crate::base::Cancel;
use crate::load::settings::Flags;
use crate::load::{folder, solutions};
use crate::model::{Case, Comparison, FileError, Package, Problem, Settings, Solution};

struct Format {
    name: &'static str,
    /// A folder is a package of this format if it has one of these files, and the subfolder.
    manifests: &'static [&'static str],
    subfolder: &'static str,
    load: fn(&mut Files, &Flags) -> Result<Contents>,
}

static FORMATS: [Format; 3] = [
    Format {
        name: "Kattis",
        manifests: &["problem.yaml", "domjudge-problem.ini"],
        subfolder: "data",
        load: kattis::load,
    },
    Format { name: "Polygon", manifests: &["problem.xml"], subfolder: "", load: polygon::load },
    Format {
        name: "Jutge",
        manifests: &["handler.yml", "scores.yml"],
        subfolder: "",
        load: jutge::load,
    },
];

/// What a format's reader finds.
#[derive(Default)]
struct Contents {
    version: Option<&'static str>,
    problem: Problem,
    package: Package,
    admission: kattis::Admission,
}

/// Whether `path` is meant as a package: a folder with a manifest, or a file and so a zip.
pub fn is_one(path: &Path) -> bool {
    let mut manifests = FORMATS.iter().flat_map(|format| format.manifests);
    path.is_file() || manifests.any(|name| path.join(name).exists())
}

/// The packages directly inside `folder`, such as a contest's problems or one problem's languages.
pub fn inside(folder: &Path) -> Vec<PathBuf> {
    let mut entries = solutions::visible_entries(folder).unwrap_or_default();
    entries.retain(|entry| format_of(entry).is_some());
    entries
}

/// Whether a file of this name may describe a package.
pub fn is_manifest(file_name: &str) -> bool {
    FORMATS.iter().any(|format| format.manifests.contains(&file_name))
}

fn format_of(folder: &Path) -> Option<&'static Format> {
    let has = |path: &&str| folder.join(path).exists();
    FORMATS.iter().find(|format| has(&format.subfolder) && format.manifests.iter().any(has))
}

/// The package's problem, with its own labelled solutions and its validators.
pub fn for_verifying(
    path: &Path,
    flags: &Flags,
    cancel: &Cancel,
    errors: &mut Vec<FileError>,
) -> Result<Problem> {
    let mut files = Files::open(path, cancel)?;
    let contents = read(&mut files, flags)?;
    files.remarks.errors.append(&mut files.verifying_remarks.errors);
    files.remarks.warnings.append(&mut files.verifying_remarks.warnings);
    Ok(finish(contents, files, errors))
}

/// The package's problem, with a user's solutions as its judge would take them.
pub fn for_judging(
    path: &Path,
    flags: &Flags,
    solutions: Vec<Solution>,
    cancel: &Cancel,
    errors: &mut Vec<FileError>,
) -> Result<Problem> {
    let mut files = Files::open(path, cancel)?;
    let mut contents = read(&mut files, flags)?;
    let Problem { solutions: admitted, validators, tool_tests, .. } = &mut contents.problem;
    (*admitted, *validators, *tool_tests) = Default::default();
    for solution in solutions {
        match contents.admission.admit(solution, &files) {
            Ok(solution) => admitted.push(solution),
            Err(error) => files.report(error),
        }
    }
    Ok(finish(contents, files, errors))
}

/// A warning if plain cases lie in a package, whose settings then do not apply to them.
pub fn overlooked(cases: &[Case]) -> Option<String> {
    const LEVELS: usize = 5;
    let folders = BTreeSet::from_iter(cases.iter().filter_map(|case| case.input.parent()));
    let folders = BTreeSet::from_iter(folders.into_iter().flat_map(|f| f.ancestors().take(LEVELS)));
    let mut names = FORMATS.iter().flat_map(|format| format.manifests);
    let name = names.find(|name| folders.iter().any(|folder| folder.join(name).is_file()))?;
    Some(format!("the {name} of these cases is not read, as CASES is not one whole package"))
}

fn read(files: &mut Files, flags: &Flags) -> Result<Contents> {
    let Some(format) = format_of(&files.root) else {
        let problem = folder::problem(&files.root, flags, &mut files.remarks.errors)?;
        files.remarks.warnings.extend(overlooked(&problem.cases));
        return Ok(Contents { problem, ..Contents::default() });
    };
    let mut contents = (format.load)(files, flags)?;
    let Contents { version, problem, package, .. } = &mut contents;
    ensure!(!problem.cases.is_empty(), "{}: this package has no cases", files.show(""));
    ensure!(
        !flags.has("objective"),
        "--objective cannot go with a package, which has its own scores"
    );

    problem.settings = overridden(problem.settings.clone(), flags)?;
    let tests = problem.tool_tests.iter_mut().map(|test| &mut test.case);
    for own in problem.cases.iter_mut().chain(tests).filter_map(|case| case.settings.as_mut()) {
        *own = Arc::new(overridden(Settings::clone(own), flags)?);
    }
    if flags.has("input-validator") {
        let source = problem.settings.input_validator.clone();
        problem.validators = Vec::from_iter(source.map(folder::validator));
    }
    package.time_rule.take_if(|_| flags.has("time-limit"));
    if let Some(rule) = &mut package.time_rule {
        (rule.solutions, rule.cases) = (problem.solutions.clone(), problem.cases.clone());
    }
    let version = version.map(|version| format!(" {version}")).unwrap_or_default();
    let taken = summary::of(problem, package);
    package.summary = Some(format!("{}: {}{version} package, {taken}", files.name, format.name));
    Ok(contents)
}

fn finish(contents: Contents, mut files: Files, errors: &mut Vec<FileError>) -> Problem {
    errors.append(&mut files.remarks.errors);
    let aliases = files.aliases();
    let package = Package { aliases, _scratch: Some(files.scratch), ..contents.package };
    let warnings = files.remarks.warnings;
    Problem { name: files.name, package: Some(Arc::new(package)), warnings, ..contents.problem }
}

/// A flag about comparing would change nothing under the package's checker, so it replaces it.
fn overridden(mut settings: Settings, flags: &Flags) -> Result<Settings> {
    let comparing = ["compare", "float-tolerance", "float-abs-tolerance", "float-rel-tolerance"];
    if flags.has("compare") {
        settings.comparison = Comparison::default();
    }
    if comparing.iter().any(|key| flags.has(key)) && settings.interactor.is_none() {
        settings.checker = None;
        settings.checker_args.clear();
    }
    flags.over(settings)
}
