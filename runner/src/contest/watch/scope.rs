//! What there is to watch, as far as that is known before anything is built.

use std::path::{Path, PathBuf};

use crate::load::cases;
use crate::load::settings::Flags;
use crate::load::workspace::{Selected, Workspace};

#[derive(Default)]
pub struct Scope {
    pub problems: Vec<WatchedProblem>,
    /// The settings of all of them.
    pub settings_file: Option<PathBuf>,
    /// `judge` has none.
    pub workspace: Option<WatchedWorkspace>,
}

pub struct WatchedProblem {
    pub name: String,
    /// Its usual solution, which is a source of no other problem in the same folder.
    pub solution: Option<PathBuf>,
    /// Files, and folders in which any source counts.
    pub sources: Vec<PathBuf>,
    /// A folder, which need not exist yet, or a package's zip.
    pub cases: PathBuf,
}

pub struct WatchedWorkspace {
    pub root: PathBuf,
    pub problems_folder: PathBuf,
    /// Those of all of its problems, watched or not.
    names: Vec<String>,
}

impl Scope {
    pub fn of_workspace(workspace: &Workspace, selected: &[Selected], flags: &Flags) -> Self {
        let mut problems = Vec::new();
        for member in selected.iter().map(|one| one.member) {
            // Settings that are wrong are reported by the round, and watched until they are mended.
            let settings = workspace.settings_of(member).and_then(|own| flags.unchecked_over(own));
            let settings = settings.unwrap_or_default();
            problems.push(WatchedProblem {
                name: member.name.clone(),
                solution: member.solution_file(&settings).ok(),
                sources: workspace.source_folders(member),
                cases: workspace.cases_folder_of(&member.name, &settings),
            });
        }
        let root = &workspace.root;
        let workspace = WatchedWorkspace {
            root: root.folder.clone(),
            problems_folder: root.problems_folder(),
            names: workspace.names().into_iter().map(str::to_owned).collect(),
        };
        Self { problems, settings_file: Some(root.settings_file()), workspace: Some(workspace) }
    }
}

impl WatchedWorkspace {
    /// Whether `path` is such as `cases/sum-1.in`, which lies beside the folder of its problem.
    pub fn is_loose_case(&self, path: &Path, problem: &WatchedProblem) -> bool {
        if path.parent() != problem.cases.parent() {
            return false;
        }
        let names = Vec::from_iter(self.names.iter().map(String::as_str));
        let owner = path.file_name().and_then(|name| cases::owner(name.to_str()?, &names));
        owner == Some(&problem.name)
    }
}
