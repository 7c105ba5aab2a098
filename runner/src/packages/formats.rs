//! Tells which folders are packages, and of which format.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::load::solutions::visible_entries;
use crate::model::{Case, LANGUAGES};

/// The files that describe a package.
const MANIFESTS: [&str; 5] =
    ["problem.yaml", "domjudge-problem.ini", "problem.xml", "handler.yml", "scores.yml"];
const ZIP_EXTENSIONS: [&str; 2] = ["zip", "kpp"];
/// How many folders above a case are searched for a manifest that was not read.
const LEVELS_ABOVE: usize = 5;

#[derive(Clone, Copy)]
pub enum Format {
    Kattis,
    /// DOMjudge's older layout, with `NAME.in` and `NAME.out` beside domjudge-problem.ini.
    FlatDomjudge,
    Polygon,
    Jutge,
}

impl Format {
    pub fn of(folder: &Path) -> Option<Self> {
        let has = |path: &str| folder.join(path).exists();
        // A package whose cases are all generated may have no `data` yet.
        let has_data = has("data") || has("generators/generators.yaml");
        if (has("problem.yaml") || has("domjudge-problem.ini")) && has_data {
            Some(Self::Kattis)
        } else if has("problem.xml") {
            Some(Self::Polygon)
        } else if has("handler.yml") || has("scores.yml") {
            Some(Self::Jutge)
        } else if has("domjudge-problem.ini") && inside(folder).is_empty() {
            Some(Self::FlatDomjudge)
        } else {
            None
        }
    }
}

/// Whether a file of this name may describe a package.
pub fn is_manifest(file_name: &str) -> bool {
    MANIFESTS.contains(&file_name)
}

/// Whether `path` is meant as a package: a folder with a manifest, or a file and so a zip.
pub fn is_one(path: &Path) -> bool {
    path.is_file() || has_manifest(path)
}

/// Whether a file is called a zip, or starts as one does.
pub fn is_zip(path: &Path) -> bool {
    let starts_as_zip = || {
        let mut start = [0; 4];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *b"PK\x03\x04"
    };
    path.is_file() && (has_extension(path, &ZIP_EXTENSIONS) || starts_as_zip())
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|e| found.eq_ignore_ascii_case(e)))
}

fn has_manifest(folder: &Path) -> bool {
    MANIFESTS.iter().any(|name| folder.join(name).exists())
}

/// The packages that `folder` stands for, such as a contest's problems or one problem's languages.
///
/// They are its subfolders that have a manifest. Zips count only where there is no such subfolder,
/// since a contest's folder often holds exports of the same problems.
pub fn inside(folder: &Path) -> Vec<PathBuf> {
    let is_whole_package = ["data", "problem.xml", "handler.yml", "scores.yml"];
    if has_manifest(folder) && is_whole_package.iter().any(|name| folder.join(name).exists()) {
        return Vec::new();
    }
    let entries = visible_entries(folder).unwrap_or_default();
    if entries.iter().any(|entry| has_manifest(entry)) {
        // A problem that lacks its manifest is listed too, so that it is refused and not missed.
        let is_problem =
            |entry: &PathBuf| has_manifest(entry) || entry.join("data/secret").is_dir();
        return entries.into_iter().filter(is_problem).collect();
    }
    // A problem's own folder may hold a zip of its cases.
    let is_of_problem = |entry: &PathBuf| {
        entry.ends_with("Cargo.toml")
            || LANGUAGES.iter().any(|row| has_extension(entry, row.extensions))
    };
    if has_manifest(folder) || entries.iter().any(is_of_problem) {
        return Vec::new();
    }
    zips_in(folder)
}

pub fn zips_in(folder: &Path) -> Vec<PathBuf> {
    let entries = visible_entries(folder).unwrap_or_default();
    entries.into_iter().filter(|entry| has_extension(entry, &ZIP_EXTENSIONS)).collect()
}

/// A warning if plain cases lie in a package, whose settings then do not apply to them.
pub fn overlooked(cases: &[Case]) -> Option<String> {
    let parents: BTreeSet<&Path> = cases.iter().filter_map(|case| case.input.parent()).collect();
    let folders: BTreeSet<&Path> =
        parents.into_iter().flat_map(|parent| parent.ancestors().take(LEVELS_ABOVE)).collect();
    let is_above = |name: &&str| folders.iter().any(|folder| folder.join(name).is_file());
    let name = MANIFESTS.into_iter().find(is_above)?;
    Some(format!("the {name} of these cases is not read, as CASES is not one whole package"))
}
