//! Which files each problem's verdicts depend on.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, iter};

use crate::load::cases;
use crate::load::workspace::{Member, Workspace};
use crate::model::Problem;

#[derive(Default)]
pub struct Dependencies {
    root: PathBuf,
    all_names: Vec<String>,
    by_problem: BTreeMap<String, Inputs>,
}

#[derive(Default)]
struct Inputs {
    /// What the compilers read, and what the cases link to.
    files: BTreeSet<PathBuf>,
    /// Where a new source file may come to matter.
    folders: BTreeSet<PathBuf>,
}

impl Dependencies {
    /// Follows these members from now on. What their builds have read is remembered, since a
    /// build that fails leaves no record.
    pub fn reset(&mut self, workspace: &Workspace, members: &[&Member]) {
        self.root = workspace.root().to_owned();
        self.all_names = workspace.names().into_iter().map(str::to_owned).collect();
        self.by_problem.retain(|name, _| members.iter().any(|member| member.name == *name));
        for member in members {
            let folders = workspace.source_folders(member).into_iter().map(Path::to_owned);
            self.by_problem.entry(member.name.clone()).or_default().folders.extend(folders);
        }
    }

    /// Takes in what went into a problem's programs, and returns the files that are new to it.
    pub fn learn(&mut self, problem: &Problem, paths: &[PathBuf]) -> Vec<PathBuf> {
        let own_cases = self.root.join("cases").join(&problem.name);
        let Some(inputs) = self.by_problem.get_mut(&problem.name) else { return Vec::new() };
        let cases =
            problem.cases.iter().flat_map(|case| iter::once(&case.input).chain(&case.expected));
        let mut new = Vec::new();
        for path in paths.iter().chain(cases).flat_map(|path| names_of(path)) {
            if path.is_dir() {
                inputs.folders.insert(path);
            } else if !path.starts_with(&own_cases) && inputs.files.insert(path.clone()) {
                new.push(path);
            }
        }
        new
    }

    /// The folders to watch, and for each whether all below it is wanted.
    pub fn folders(&self) -> BTreeMap<PathBuf, bool> {
        let inputs = || self.by_problem.values();
        let whole = inputs().flat_map(|inputs| inputs.folders.iter().cloned());
        let whole =
            BTreeSet::from_iter(whole.chain(["problems", "cases"].map(|f| self.root.join(f))));
        let parents = inputs().flat_map(|inputs| &inputs.files).filter_map(|file| file.parent());
        let flat = parents.chain([&*self.root]).map(|folder| (folder.to_owned(), false));
        let mut folders = BTreeMap::from_iter(flat.chain(whole.iter().map(|f| (f.clone(), true))));
        folders.retain(|folder, _| !folder.ancestors().skip(1).any(|above| whole.contains(above)));
        folders
    }

    /// Whether a change here calls for another round, which may find new problems too.
    pub fn matters(&self, path: &Path) -> bool {
        let is_in_problems = path.parent() == Some(&self.root.join("problems")) && !path.is_file();
        path.ends_with("Cargo.toml")
            || is_in_problems
            || self.by_problem.keys().any(|name| self.affects(path, name))
    }

    pub fn affects(&self, path: &Path, problem: &str) -> bool {
        let (cases, Inputs { files, folders }) =
            (self.root.join("cases"), &self.by_problem[problem]);
        let is_loose_case = || {
            let names = Vec::from_iter(self.all_names.iter().map(String::as_str));
            let owner = path.file_name().and_then(|name| cases::owner(name.to_str()?, &names));
            path.parent() == Some(&cases) && owner == Some(problem)
        };
        // A log or a note beside the cases or the sources is none of them.
        let is_case = || {
            (path.starts_with(cases.join(problem)) || is_loose_case())
                && (!path.is_file() || path.strip_prefix(&cases).is_ok_and(cases::has_role))
        };
        let is_source = || {
            let kinds = files.iter().filter_map(|file| file.extension());
            let mut kinds = kinds.chain(["rs", "toml"].map(OsStr::new));
            folders.iter().any(|folder| path.starts_with(folder))
                && kinds.any(|kind| path.extension() == Some(kind))
        };
        path == self.root.join("Cargo.toml")
            || path == cases
            || is_case()
            || files.iter().chain(folders).any(|input| input.starts_with(path))
            || is_source()
    }
}

/// The paths under which a change to this file is reported: its own, and that of each link's
/// target in turn, without `..` or linked folders in them.
fn names_of(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MOST_LINKS: usize = 40;
    let real = |path: &Path| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    let target = move |link: &PathBuf| real(&link.parent()?.join(fs::read_link(link).ok()?));
    iter::successors(real(path), target).take(MOST_LINKS)
}
