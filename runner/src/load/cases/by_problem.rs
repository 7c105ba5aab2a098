//! Finds the cases of each problem of a workspace.
//!
//! A problem's cases are in the folder that its `cases-dir` names. Where that pattern ends in the
//! problem's name, as `cases/{name}` does, the problems share a parent folder. That may also hold
//! loose files such as `cases/sum-1.in`, and anything else in it is probably a mistake.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use walkdir::DirEntry;

use super::discover::{FilesByCase, in_folder, into_cases, sort_out};
use super::layout::SEPARATORS;
use super::walk::{below, list, walk};
use crate::base::text::probably_meant;
use crate::model::{Case, FileError};

/// Nothing but cases is kept under this name. `tests/` or `problems/` may hold other things.
const ONLY_FOR_CASES: &str = "cases";

/// Where one problem's cases are.
#[derive(Clone, Copy)]
pub struct CasesDir<'a> {
    pub problem: &'a str,
    /// Its `cases-dir` setting, such as `tests/{name}`.
    pub pattern: &'a str,
}

impl<'a> CasesDir<'a> {
    pub fn folder(self, workspace: &Path) -> PathBuf {
        let folder = workspace.join(self.pattern.replace("{name}", self.problem));
        folder.components().collect()
    }

    /// The `tests` of `tests/{name}`.
    fn shared_parent(self) -> Option<&'a str> {
        let parent = self.pattern.trim_end_matches('/').strip_suffix("/{name}")?;
        (parent != "." && !parent.contains("{name}")).then_some(parent)
    }
}

/// The cases of each `selected` problem. `all` names every problem of the workspace.
pub fn of_problems(
    workspace: &Path,
    selected: &[CasesDir],
    all: &[&str],
    errors: &mut Vec<FileError>,
) -> Vec<Vec<Case>> {
    let selected_names = Vec::from_iter(selected.iter().map(|dir| dir.problem));
    let mut loose = BTreeMap::new();
    for name in BTreeSet::from_iter(selected.iter().filter_map(|dir| dir.shared_parent())) {
        let path = workspace.join(name).components().collect();
        let parent = SharedParent { name, path, all, selected: &selected_names };
        loose.insert(name, parent.loose_files(errors));
    }

    let mut cases = Vec::new();
    for &dir in selected {
        let mut found = in_own_folder(dir, workspace, all, errors);
        let beside = dir.shared_parent().and_then(|name| loose.get_mut(name)?.remove(dir.problem));
        add_loose(&mut found, dir.problem, beside.unwrap_or_default());
        cases.push(into_cases(found, errors));
    }
    cases
}

/// The problem that a loose file belongs to: the longest name that its stem starts with.
pub fn owner<'a>(stem: &str, problems: &[&'a str]) -> Option<&'a str> {
    let fits = |problem: &&str| {
        stem.strip_prefix(problem)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(SEPARATORS))
    };
    problems.iter().copied().filter(fits).max_by_key(|problem| problem.len())
}

fn in_own_folder(
    dir: CasesDir,
    workspace: &Path,
    all: &[&str],
    errors: &mut Vec<FileError>,
) -> FilesByCase {
    let folder = dir.folder(workspace);
    if !folder.is_dir() {
        return FilesByCase::new();
    }
    let mut entries = walk(&folder, errors);
    // The folder of the problem `abc1/a` may lie in that of the problem `abc1`.
    for &problem in all.iter().filter(|other| is_inside(other, dir.problem)) {
        let nested = CasesDir { problem, ..dir }.folder(workspace);
        if nested != folder {
            entries.retain(|entry| !entry.path().starts_with(&nested));
        }
    }
    sort_out(&folder, entries, errors)
}

/// `PROBLEM-NAME.in` is the case `NAME`, or keeps its whole stem if that is empty or taken.
fn add_loose(found: &mut FilesByCase, problem: &str, loose: FilesByCase) {
    let taken: HashSet<String> = found.keys().cloned().collect();
    for (stem, files) in loose {
        let short = stem.get(problem.len() + 1..).unwrap_or_default();
        let whole = stem.rsplit('/').next().unwrap_or_default();
        let name = if short.is_empty() || taken.contains(short) { whole } else { short };
        let case = found.entry(name.to_owned()).or_default();
        case.inputs.extend(files.inputs);
        case.answers.extend(files.answers);
    }
}

/// Whether `problem` is such as `abc1/a`, where `folder` is `abc1`.
fn is_inside(problem: &str, folder: &str) -> bool {
    problem.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

/// A folder such as `cases/`, which holds a folder for each problem.
struct SharedParent<'a> {
    /// As the setting has it.
    name: &'a str,
    path: PathBuf,
    all: &'a [&'a str],
    selected: &'a [&'a str],
}

impl<'a> SharedParent<'a> {
    /// The case files that lie beside the problems' folders, by problem. Reports what has none.
    fn loose_files(&self, errors: &mut Vec<FileError>) -> BTreeMap<&'a str, FilesByCase> {
        let mut files = Vec::new();
        for entry in self.outside_problems(&self.path, errors) {
            if !entry.file_type().is_dir() {
                files.push(entry);
            } else if let Some(stray) = self.stray(entry.path(), &below(&self.path, entry.path()))
                && (self.name == ONLY_FOR_CASES || holds_cases(entry.path()))
            {
                errors.push(stray);
            }
        }
        let mut loose: BTreeMap<&str, FilesByCase> = BTreeMap::new();
        for (stem, case) in sort_out(&self.path, files, errors) {
            match owner(&stem, self.all) {
                Some(problem) => {
                    loose.entry(problem).or_default().insert(stem, case);
                }
                None => errors.extend(case.all().filter_map(|path| self.stray(path, &stem))),
            }
        }
        loose
    }

    /// What lies in `folder` and is no problem's folder. A problem such as `abc1/a` lies deeper.
    fn outside_problems(&self, folder: &Path, errors: &mut Vec<FileError>) -> Vec<DirEntry> {
        let names = HashSet::<&str>::from_iter(self.all.iter().copied());
        let is_of_a_problem = |path: &Path| names.contains(below(&self.path, path).as_str());
        let mut outside = Vec::new();
        for entry in list(folder, is_of_a_problem, errors) {
            let name = below(&self.path, entry.path());
            if entry.file_type().is_dir() && self.all.iter().any(|it| is_inside(it, &name)) {
                outside.extend(self.outside_problems(entry.path(), errors));
            } else {
                outside.push(entry);
            }
        }
        outside
    }

    /// The error for something that belongs to no problem. If only some problems are selected,
    /// there is none unless it looks like a misspelling of one of those.
    fn stray(&self, path: &Path, stem: &str) -> Option<FileError> {
        let prefixes = stem.rmatch_indices(SEPARATORS).map(|(end, _)| &stem[..end]);
        let mut starts = [stem].into_iter().chain(prefixes);
        let meant = starts.find_map(|start| probably_meant(start, self.all.iter().copied()));
        let advice = match meant {
            Some(meant) if self.selected.contains(&meant) => format!("did you mean `{meant}`?"),
            _ if self.selected.len() < self.all.len() => return None,
            _ => format!("cases go in {}/PROBLEM/", self.name),
        };
        Some(FileError::new(path, format!("belongs to no problem; {advice}")))
    }
}

fn holds_cases(folder: &Path) -> bool {
    !in_folder(folder, &mut Vec::new()).is_empty()
}
