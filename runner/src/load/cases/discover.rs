//! Walks the cases folder and pairs each input with its expected output.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{Case, FileError, FileRole};
use crate::base::text::{probably_meant, short_path};

const SEPARATORS: [char; 3] = ['-', '_', '.'];

/// The cases below a folder, in natural order.
pub fn in_folder(folder: &Path, errors: &mut Vec<FileError>) -> Vec<Case> {
    let mut files = Files::default();
    files.add_tree(folder, errors);
    files.pair(errors)
}

/// The cases of each `selected` problem, from its folder and from files directly in `root`.
///
/// What belongs to no problem is a error, unless only some problems are selected and it does not
/// look like a misspelling of one of those.
pub fn in_workspace(
    root: &Path,
    all: &[&str],
    selected: &[&str],
    errors: &mut Vec<FileError>,
) -> Vec<Vec<Case>> {
    let mut files: BTreeMap<_, _> = selected.iter().map(|&name| (name, Files::default())).collect();
    let mut entries = if root.exists() { walk(root, 1, errors) } else { Vec::new() };
    // Folders go first: their cases keep their names when a loose file has the same one.
    entries.sort_by_key(|entry| (!entry.file_type().is_dir(), entry.file_name().to_owned()));
    for entry in entries {
        let file_name = entry.file_name().to_string_lossy();
        let (stem, problem) = if entry.file_type().is_dir() {
            let problem = all.iter().copied().find(|&name| name == file_name);
            if let Some(files) = problem.and_then(|name| files.get_mut(name)) {
                files.add_tree(entry.path(), errors);
            }
            (&*file_name, problem)
        } else {
            let Some((stem, role)) = role_of(&entry, &file_name, errors) else { continue };
            let problem = owner(stem, all);
            if let Some((name, files)) = problem.and_then(|p| Some((p, files.get_mut(p)?))) {
                files.add_loose(name, stem, role, entry.path());
            }
            (stem, problem)
        };
        if problem.is_none() {
            errors.extend(stray(entry.path(), stem, all, selected));
        }
    }
    selected.iter().map(|name| files.remove(name).unwrap_or_default().pair(errors)).collect()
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

/// Everything visible below `folder`, down to `depth`.
fn walk(folder: &Path, depth: usize, errors: &mut Vec<FileError>) -> Vec<DirEntry> {
    let hidden = |path: &Path| {
        let name = path.file_name().unwrap_or_default();
        path != folder && name.as_encoded_bytes().starts_with(b".")
    };
    let walker = WalkDir::new(folder).min_depth(1).max_depth(depth).follow_links(true);
    let mut entries = Vec::new();
    for entry in walker.into_iter().filter_entry(|entry| !hidden(entry.path())) {
        match entry {
            Ok(entry) => entries.push(entry),
            // An editor's lock file is a hidden link to nowhere.
            Err(error) if error.path().is_some_and(hidden) => {}
            Err(error) => {
                let cause = error.io_error().map_or("a loop of links".into(), |e| e.to_string());
                let path = error.path().unwrap_or(folder);
                errors.push(FileError::new(path, format!("cannot be read: {cause}")));
            }
        }
    }
    entries
}

/// Splits `name` if the entry is a case file. One that only looks like it is a error.
fn role_of<'a>(
    entry: &DirEntry,
    name: &'a str,
    errors: &mut Vec<FileError>,
) -> Option<(&'a str, FileRole)> {
    let complaint = match (FileRole::split(name), name.rsplit_once('.')) {
        (Some(_), _) if is_compiler_output(entry) => return None,
        (Some(split), _) if entry.file_type().is_file() => return Some(split),
        (Some(_), _) => "is not a regular file",
        (None, Some((meant, extra)))
            if extra.eq_ignore_ascii_case("txt") && FileRole::split(meant).is_some() =>
        {
            "is not graded; remove `.txt` from its name"
        }
        (None, _) if FileRole::split_foreign(&entry.file_name().to_string_lossy()).is_some() => {
            "is not graded; name cases NAME.in and NAME.out, or let `runner import` do it"
        }
        (None, _) => return None,
    };
    errors.push(FileError::new(entry.path(), complaint));
    None
}

/// An `a.out` that begins as an ELF or a Mach-O executable does.
fn is_compiler_output(entry: &DirEntry) -> bool {
    let mut start = [0; 4];
    entry.file_name() == "a.out"
        && entry.file_type().is_file()
        && File::open(entry.path()).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && matches!(&start, b"\x7fELF" | b"\xcf\xfa\xed\xfe")
}

/// One problem's case files, by the name of their case.
#[derive(Default)]
struct Files {
    by_case: BTreeMap<String, Vec<(FileRole, PathBuf)>>,
    in_own_folder: HashSet<String>,
}

impl Files {
    fn add_tree(&mut self, folder: &Path, errors: &mut Vec<FileError>) {
        for entry in walk(folder, usize::MAX, errors) {
            if entry.file_type().is_dir() {
                continue;
            }
            let below = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy();
            if let Some((name, role)) = role_of(&entry, &below, errors) {
                self.in_own_folder.insert(name.to_owned());
                self.add(name, role, entry.path());
            }
        }
    }

    /// Adds `PROBLEM-NAME.in` as `NAME`, or under its whole stem if that is empty or taken.
    fn add_loose(&mut self, problem: &str, stem: &str, role: FileRole, path: &Path) {
        let short = stem.get(problem.len() + 1..).filter(|name| !name.is_empty());
        let name = short.filter(|&name| !self.in_own_folder.contains(name)).unwrap_or(stem);
        self.add(name, role, path);
    }

    fn add(&mut self, name: &str, role: FileRole, path: &Path) {
        self.by_case.entry(name.to_owned()).or_default().push((role, path.to_owned()));
    }

    fn pair(self, errors: &mut Vec<FileError>) -> Vec<Case> {
        let mut cases = Vec::new();
        for (name, files) in self.by_case {
            match (sole(&files, FileRole::Input), sole(&files, FileRole::Expected)) {
                (Ok(Some(input)), Ok(expected)) => cases.push(Case::new(name, input, expected)),
                (Ok(None), _) => {
                    errors.push(FileError::new(&files[0].1, "is an expected output with no input"));
                }
                (Err(error), _) | (_, Err(error)) => errors.push(error),
            }
        }
        cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        cases
    }
}

/// A case's file in one role. Several are ambiguous unless they are copies of each other.
fn sole(files: &[(FileRole, PathBuf)], role: FileRole) -> Result<Option<PathBuf>, FileError> {
    let mut paths: Vec<_> = files.iter().filter(|file| file.0 == role).map(|f| &f.1).collect();
    paths.sort();
    let Some((&first, others)) = paths.split_first() else { return Ok(None) };
    match others.iter().find(|other| fs::read(other).ok() != fs::read(first).ok()) {
        None => Ok(Some(first.clone())),
        Some(other) => {
            let other = short_path(other);
            Err(FileError::new(
                first,
                format!("differs from {other}, of the same case; remove one"),
            ))
        }
    }
}
