//! Finds the cases of a folder, or of each problem of a workspace.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use walkdir::DirEntry;

use super::contents::Contents;
use super::layout::{self, SEPARATORS};
use super::pair::pair;
use super::walk::{below, is_program, is_suite, walk};
use crate::base::text::{probably_meant, short_path};
use crate::model::{Case, FileError};

/// The cases below a folder, in natural order.
pub fn in_folder(folder: &Path, errors: &mut Vec<FileError>) -> Vec<Case> {
    let entries = walk(folder, usize::MAX, errors);
    into_cases(sort_out(folder, entries, errors), errors)
}

/// The cases of each `selected` problem, from its folder and from the files beside that.
///
/// What belongs to no problem is an error, unless only some problems are selected and it does not
/// look like a misspelling of one of those.
pub fn in_workspace(
    root: &Path,
    all: &[&str],
    selected: &[&str],
    errors: &mut Vec<FileError>,
) -> Vec<Vec<Case>> {
    let loose = outside_problems(root, root, all, errors);
    let (folders, files): (Vec<_>, _) = loose.into_iter().partition(|e| e.file_type().is_dir());
    for folder in folders {
        errors.extend(stray(folder.path(), &below(root, folder.path()), all, selected));
    }
    let mut loose: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for (stem, files) in sort_out(root, files, errors) {
        match owner(&stem, all) {
            Some(problem) => loose.entry(problem).or_default().push((stem, files)),
            None => errors.extend(files.all().filter_map(|path| stray(path, &stem, all, selected))),
        }
    }

    let cases_of = |&problem: &&str| {
        let (folder, inside) = (root.join(problem), format!("{problem}/"));
        let mut entries =
            if folder.is_dir() { walk(&folder, usize::MAX, errors) } else { Vec::new() };
        for nested in all.iter().filter(|other| other.starts_with(&inside)) {
            entries.retain(|entry| !entry.path().starts_with(root.join(nested)));
        }
        let mut found = sort_out(&folder, entries, errors);
        let taken = HashSet::<String>::from_iter(found.keys().cloned());
        // `PROBLEM-NAME.in` is `NAME`, or keeps its whole stem if that is empty or taken.
        for (stem, files) in loose.remove(problem).unwrap_or_default() {
            let short = stem.get(problem.len() + 1..).filter(|name| !name.is_empty());
            let whole = stem.rsplit('/').next().unwrap_or_default();
            let name = short.filter(|&name| !taken.contains(name)).unwrap_or(whole);
            let case = found.entry(name.to_owned()).or_default();
            case.inputs.extend(files.inputs);
            case.answers.extend(files.answers);
        }
        into_cases(found, errors)
    };
    selected.iter().map(cases_of).collect()
}

/// For a problem that needs expected outputs: takes out, and reports, each lone input of a layout
/// in which that may be a file of another kind. The rest stay, to be graded as missing theirs.
pub fn refuse_unpaired(cases: &mut Vec<Case>, errors: &mut Vec<FileError>) {
    let is_unpaired =
        |case: &mut Case| case.expected.is_none() && !layout::stands_alone(&case.input);
    let complaint = "is not graded: it looks like an input, but has no expected output";
    errors.extend(cases.extract_if(.., is_unpaired).map(|c| FileError::new(&c.input, complaint)));
}

/// The problem that a file directly in the cases folder belongs to: the longest name that fits.
pub fn owner<'a>(stem: &str, problems: &[&'a str]) -> Option<&'a str> {
    let fits = |problem: &&str| {
        stem.strip_prefix(problem)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(SEPARATORS))
    };
    problems.iter().copied().filter(fits).max_by_key(|problem| problem.len())
}

fn stray(path: &Path, stem: &str, all: &[&str], selected: &[&str]) -> Option<FileError> {
    let prefixes = stem.rmatch_indices(SEPARATORS).map(|(end, _)| &stem[..end]);
    let mut guesses = [stem].into_iter().chain(prefixes);
    let meant = guesses.find_map(|guess| probably_meant(guess, all.iter().copied()));
    let advice = match meant {
        Some(meant) if selected.contains(&meant) => format!("did you mean `{meant}`?"),
        _ if selected.len() < all.len() => return None,
        _ => "cases go in cases/PROBLEM/".to_owned(),
    };
    Some(FileError::new(path, format!("belongs to no problem; {advice}")))
}

/// What lies in `folder` and is no problem's folder. A problem such as `abc1/a` lies deeper.
fn outside_problems(
    root: &Path,
    folder: &Path,
    all: &[&str],
    errors: &mut Vec<FileError>,
) -> Vec<DirEntry> {
    let mut entries = if folder.exists() { walk(folder, 1, errors) } else { Vec::new() };
    entries.sort_by(|a, b| a.file_name().cmp(b.file_name()));
    let mut outside = Vec::new();
    for entry in entries {
        let name = below(root, entry.path());
        let inside = format!("{name}/");
        match entry.file_type().is_dir() {
            true if all.contains(&&*name) => {}
            true if all.iter().any(|problem| problem.starts_with(&inside)) => {
                outside.extend(outside_problems(root, entry.path(), all, errors));
            }
            _ => outside.push(entry),
        }
    }
    outside
}

/// The files of one case.
#[derive(Default)]
struct Files {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

impl Files {
    fn all(&self) -> impl Iterator<Item = &PathBuf> {
        self.inputs.iter().chain(&self.answers)
    }
}

/// The case files among the entries, by the name of their case.
fn sort_out(
    folder: &Path,
    mut entries: Vec<DirEntry>,
    errors: &mut Vec<FileError>,
) -> BTreeMap<String, Files> {
    entries.retain(|entry| !entry.file_type().is_dir() && !is_program(entry));
    errors.extend(entries.iter().filter_map(|entry| packed(entry.path())));

    let paths = Vec::from_iter(entries.iter().map(|entry| below(folder, entry.path())));
    let mut regular = |indices: Vec<usize>| {
        let files = indices.into_iter().map(|index| &entries[index]);
        let (files, others): (Vec<_>, _) = files.partition(|entry| entry.file_type().is_file());
        errors.extend(others.iter().map(|e| FileError::new(e.path(), "is not a regular file")));
        files.iter().map(|entry| entry.path().to_owned()).collect()
    };
    let cases = pair(&folder.file_name().unwrap_or_default().to_string_lossy(), &paths).into_iter();
    cases
        .map(|c| (c.name, Files { inputs: regular(c.inputs), answers: regular(c.answers) }))
        .collect()
}

/// The complaint about a file that holds cases in a form that cannot be graded where it lies.
fn packed(path: &Path) -> Option<FileError> {
    let is_compressed = || {
        let (extension, inner) = (path.extension()?.to_str()?, path.with_extension(""));
        ["gz", "bz2", "xz", "zst"].contains(&extension).then_some(())?;
        Some(layout::by_name(inner.file_name()?.to_str()?)?.is_distinctive && !inner.exists())
    };
    let advice = if is_suite(path) {
        "`runner import` turns a cargo-compete suite into cases"
    } else {
        is_compressed()?.then_some("unpack it")?
    };
    Some(FileError::new(path, format!("is not graded; {advice}")))
}

fn into_cases(found: BTreeMap<String, Files>, errors: &mut Vec<FileError>) -> Vec<Case> {
    let mut cases = Vec::new();
    for (name, Files { inputs, answers }) in found {
        if inputs.is_empty() {
            let orphan =
                |path: &PathBuf| FileError::new(path, "is an expected output with no input");
            errors.extend(answers.first().map(orphan));
            continue;
        }
        match (sole(inputs), sole(answers)) {
            (Ok(input), Ok(expected)) => {
                cases.extend(input.map(|input| Case::new(name, input, expected)))
            }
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
