//! Finds the cases of a folder, and reports the files that look like a case's but make none.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::DirEntry;

use super::contents::Contents;
use super::layout;
use super::pair::pair;
use super::walk::{below, is_program, is_suite, walk};
use crate::base::text::short_path;
use crate::model::{Case, FileError};

const COMPRESSED: [&str; 4] = ["gz", "bz2", "xz", "zst"];

/// The files that were found for one case. It may have none in a role, or several.
#[derive(Default)]
pub struct CasePaths {
    pub inputs: Vec<PathBuf>,
    pub answers: Vec<PathBuf>,
}

impl CasePaths {
    pub fn all(&self) -> impl Iterator<Item = &PathBuf> {
        self.inputs.iter().chain(&self.answers)
    }
}

/// By the name of the case.
pub type FilesByCase = BTreeMap<String, CasePaths>;

/// The cases below a folder, in natural order.
pub fn in_folder(folder: &Path, errors: &mut Vec<FileError>) -> Vec<Case> {
    let entries = walk(folder, errors);
    into_cases(sort_out(folder, entries, errors), errors)
}

/// For a problem that needs expected outputs: takes out, and reports, each lone input of a layout
/// in which that may be a file of another kind. The rest stay, to be graded as missing theirs.
pub fn refuse_unpaired(cases: &mut Vec<Case>, errors: &mut Vec<FileError>) {
    let is_unpaired =
        |case: &mut Case| case.expected.is_none() && !layout::stands_alone(&case.input);
    for case in cases.extract_if(.., is_unpaired) {
        let complaint = "is not graded: it looks like an input, but has no expected output";
        errors.push(FileError::new(&case.input, complaint));
    }
}

/// The case files among the entries of `folder`.
pub fn sort_out(
    folder: &Path,
    mut entries: Vec<DirEntry>,
    errors: &mut Vec<FileError>,
) -> FilesByCase {
    entries.retain(|entry| !entry.file_type().is_dir() && !is_program(entry));
    errors.extend(entries.iter().filter_map(|entry| complaint_if_packed(entry.path())));

    let paths = Vec::from_iter(entries.iter().map(|entry| below(folder, entry.path())));
    let folder_name = folder.file_name().unwrap_or_default().to_string_lossy();
    let mut found = FilesByCase::new();
    for case in pair(&folder_name, &paths) {
        let inputs = regular_files(&entries, &case.inputs, errors);
        let answers = regular_files(&entries, &case.answers, errors);
        found.insert(case.name, CasePaths { inputs, answers });
    }
    found
}

/// The paths of the entries at `indices`. A pipe or a device is reported and left out.
fn regular_files(
    entries: &[DirEntry],
    indices: &[usize],
    errors: &mut Vec<FileError>,
) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in indices.iter().map(|&index| &entries[index]) {
        if entry.file_type().is_file() {
            files.push(entry.path().to_owned());
        } else {
            errors.push(FileError::new(entry.path(), "is not a regular file"));
        }
    }
    files
}

/// The complaint about a file that holds cases in a form that cannot be graded where it lies.
fn complaint_if_packed(path: &Path) -> Option<FileError> {
    let advice = if is_suite(path) {
        "`runner import` turns a cargo-compete suite into cases"
    } else if is_compressed_case(path) {
        "unpack it"
    } else {
        return None;
    };
    Some(FileError::new(path, format!("is not graded; {advice}")))
}

/// Such as `1.in.gz`, with no `1.in` beside it.
fn is_compressed_case(path: &Path) -> bool {
    if !path.extension().is_some_and(|found| COMPRESSED.iter().any(|known| found == *known)) {
        return false;
    }
    let inner = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_case_file = layout::by_name(&inner).is_some_and(|named| named.is_distinctive);
    is_case_file && !path.with_extension("").exists()
}

/// The cases that the files make, in natural order.
pub fn into_cases(found: FilesByCase, errors: &mut Vec<FileError>) -> Vec<Case> {
    let mut cases = Vec::new();
    for (name, CasePaths { inputs, answers }) in found {
        if let ([], [orphan, ..]) = (&inputs[..], &answers[..]) {
            errors.push(FileError::new(orphan, "is an expected output with no input"));
            continue;
        }
        match (sole(inputs), sole(answers)) {
            (Ok(Some(input)), Ok(expected)) => cases.push(Case::new(name, input, expected)),
            (Ok(None), Ok(_)) => {}
            (Err(error), _) | (_, Err(error)) => errors.push(error),
        }
    }
    cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    cases
}

/// A case's file in one role. Several are ambiguous unless they are copies of each other.
fn sole(mut paths: Vec<PathBuf>) -> Result<Option<PathBuf>, FileError> {
    paths.sort();
    let Some((first, others)) = paths.split_first() else { return Ok(None) };
    match others.iter().find(|other| !Contents::File(first).are_in(other)) {
        None => Ok(Some(first.clone())),
        Some(other) => {
            let complaint =
                format!("differs from {}, of the same case; remove one", short_path(other));
            Err(FileError::new(first, complaint))
        }
    }
}
