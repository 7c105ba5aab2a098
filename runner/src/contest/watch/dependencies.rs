//! Which files each problem's verdicts depend on: what the scope says, and what its builds read.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use notify::RecursiveMode;

use super::scope::{Scope, WatchedProblem};
use crate::base::litter::is_litter;
use crate::load::cases;
use crate::load::workspace::sources::is_source;
use crate::model::{Problem, Settings};

/// Files that hold the settings of a problem or of a package.
const SETTINGS_EXTENSIONS: [&str; 5] = ["toml", "yaml", "yml", "xml", "ini"];

#[derive(Default)]
pub struct Dependencies {
    scope: Scope,
    /// By the name of each problem in the scope.
    inputs: BTreeMap<String, ProblemInputs>,
}

#[derive(Default)]
struct ProblemInputs {
    /// What the compilers read, and what the cases link to.
    files: BTreeSet<PathBuf>,
    /// Where a new source file may come to matter.
    folders: BTreeSet<PathBuf>,
}

impl Dependencies {
    /// Follows `scope` from now on. What its problems' builds have read is remembered, since a
    /// build that fails leaves no record.
    pub fn reset(&mut self, scope: Scope) {
        let mut known = std::mem::take(&mut self.inputs);
        for problem in &scope.problems {
            let mut inputs = known.remove(&problem.name).unwrap_or_default();
            for path in problem.sources.iter().chain(&problem.solution) {
                inputs.add(path.clone());
            }
            self.inputs.insert(problem.name.clone(), inputs);
        }
        self.scope = scope;
    }

    /// Takes in the `paths` that went into a problem, and returns the files that are new to it.
    pub fn learn(&mut self, problem: &Problem, paths: &[PathBuf]) -> Vec<PathBuf> {
        // Outside a workspace there is one problem, whose name is known only once it is loaded.
        let is_it =
            |it: &&WatchedProblem| self.scope.workspace.is_none() || it.name == problem.name;
        let Some(watched) = self.scope.problems.iter().find(is_it) else { return Vec::new() };
        let inputs = self.inputs.entry(watched.name.clone()).or_default();

        let cases = problem.cases.iter();
        let case_files = cases.flat_map(|case| iter::once(&case.input).chain(&case.expected));
        // The folder of cases is watched as a whole. A temporary one is removed after the round,
        // which must not start another.
        let mut left_out = Vec::from_iter(problem.temporary_folders().flat_map(Path::canonicalize));
        left_out.push(watched.cases.clone());
        let is_left_out = |name: &Path| left_out.iter().any(|folder| name.starts_with(folder));

        let mut new_files = Vec::new();
        for path in paths.iter().chain(case_files) {
            for name in names_of(path).filter(|name| !is_left_out(name)) {
                if inputs.add(name.clone()) && !name.is_dir() {
                    new_files.push(name);
                }
            }
        }
        new_files
    }

    /// The folders to watch. None of them lies in one that is watched as a whole.
    pub fn folders(&self) -> BTreeMap<PathBuf, RecursiveMode> {
        let (mut whole, mut flat) = (BTreeSet::<&Path>::new(), BTreeSet::<&Path>::new());
        for inputs in self.inputs.values() {
            whole.extend(inputs.folders.iter().map(PathBuf::as_path));
            flat.extend(inputs.files.iter().filter_map(|file| file.parent()));
        }
        for problem in &self.scope.problems {
            whole.insert(&problem.cases);
            // There the folder of cases will be made or replaced, and loose cases lie.
            flat.extend(problem.cases.ancestors().skip(1).find(|folder| folder.is_dir()));
        }
        flat.extend(self.scope.settings_file.as_deref().and_then(Path::parent));
        whole.extend(self.scope.workspace.as_ref().map(|it| it.problems_folder.as_path()));

        let mut folders = BTreeMap::new();
        for &folder in flat.union(&whole) {
            if !folder.ancestors().skip(1).any(|above| whole.contains(above)) {
                let mode = match whole.contains(folder) {
                    true => RecursiveMode::Recursive,
                    false => RecursiveMode::NonRecursive,
                };
                folders.insert(folder.to_owned(), mode);
            }
        }
        folders
    }

    /// Whether a change here calls for another round, which may find new problems too.
    pub fn matters(&self, path: &Path) -> bool {
        let may_add_a_problem = self.scope.workspace.as_ref().is_some_and(|workspace| {
            let is_a_folder = path.parent() == Some(&workspace.problems_folder) && !path.is_file();
            is_a_folder || (path.starts_with(&workspace.root) && path.ends_with("Cargo.toml"))
        });
        may_add_a_problem || self.scope.problems.iter().any(|problem| self.affects(path, problem))
    }

    /// The names of the problems that any of these changes affects.
    pub fn affected_by(&self, paths: &BTreeSet<PathBuf>) -> Vec<String> {
        let is_affected = |it: &&WatchedProblem| paths.iter().any(|path| self.affects(path, it));
        self.scope.problems.iter().filter(is_affected).map(|it| it.name.clone()).collect()
    }

    pub fn all_names(&self) -> Vec<String> {
        self.inputs.keys().cloned().collect()
    }

    fn affects(&self, path: &Path, problem: &WatchedProblem) -> bool {
        let inputs = &self.inputs[&problem.name];
        // `path` may be a folder above any of these, which was moved or removed.
        let mut needed = inputs.files.iter().chain(&inputs.folders).chain([&problem.cases]);
        self.scope.settings_file.as_deref() == Some(path)
            || needed.any(|input| input.starts_with(path))
            || self.is_case(path, problem)
            || (inputs.could_use(path) && !self.is_a_solution(path))
    }

    fn is_a_solution(&self, path: &Path) -> bool {
        self.scope.problems.iter().any(|problem| problem.solution.as_deref() == Some(path))
    }

    /// A log or a note beside the cases is none of them.
    fn is_case(&self, path: &Path, problem: &WatchedProblem) -> bool {
        let workspace = self.scope.workspace.as_ref();
        let is_among_them = path.starts_with(&problem.cases)
            || workspace.is_some_and(|workspace| workspace.is_loose_case(path, problem));
        // A folder's name, such as `in`, can give a file its role.
        let above = problem.cases.parent().unwrap_or(&problem.cases);
        is_among_them && (!path.is_file() || path.strip_prefix(above).is_ok_and(cases::has_role))
    }
}

impl ProblemInputs {
    /// Returns whether it is new.
    fn add(&mut self, path: PathBuf) -> bool {
        if path.is_dir() { self.folders.insert(path) } else { self.files.insert(path) }
    }

    /// Whether `path` lies in one of its folders, and is settings, a source, or of a kind that it
    /// has read before.
    fn could_use(&self, path: &Path) -> bool {
        let holds_it = |folder: &PathBuf| {
            path.starts_with(folder)
                && !path.ancestors().take_while(|it| it != folder).any(is_litter)
        };
        let Some(extension) = path.extension() else { return false };
        self.folders.iter().any(holds_it)
            && (SETTINGS_EXTENSIONS.iter().any(|known| extension == *known)
                || is_source(path, &Settings::default())
                || self.files.iter().any(|file| file.extension() == Some(extension)))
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
