//! The workspace around the current folder, and the problems in it.
//!
//! There are two kinds. `cargo` loads one whose problems are binaries, and `plain` one whose
//! problems are folders of sources. Both give a list of [`WorkspaceMember`]s, and all else here
//! works on that list: `select` picks from it, and `problem` turns a member into a model's problem.

mod cargo;
mod cases;
mod labelled;
mod member;
pub mod plain;
mod problem;
pub mod receipt;
mod root;
mod select;
pub mod sources;

use std::path::{Path, PathBuf};

use anyhow::Result;

use self::cargo::CargoWorkspace;
pub use self::cargo::Manifest;
pub use self::member::WorkspaceMember;
pub use self::root::{PROBLEMS, WorkspaceKind, WorkspaceRoot};
pub use self::select::Selected;
use crate::base::Cancel;
use crate::model::{Problem, Settings};

const WITHOUT_A_WORKSPACE: &str =
    "To grade a program without a workspace: runner judge CASES_DIR -- COMMAND";

pub struct Workspace {
    pub root: WorkspaceRoot,
    /// In natural order of their names.
    pub members: Vec<WorkspaceMember>,
    /// A plain workspace has none.
    cargo: Option<CargoWorkspace>,
}

impl Workspace {
    pub fn find(cancel: &Cancel) -> Result<Self> {
        Self::load(&WorkspaceRoot::around_here()?, cancel)
    }

    pub fn load(root: &WorkspaceRoot, cancel: &Cancel) -> Result<Self> {
        match root.kind {
            WorkspaceKind::Plain => {
                Ok(Self { root: root.clone(), members: plain::members(root)?, cargo: None })
            }
            WorkspaceKind::Cargo => {
                let cargo = CargoWorkspace::load(&root.folder, cancel)?;
                // Cargo may have found the root further up.
                let root = WorkspaceRoot { folder: cargo.root.clone(), kind: root.kind };
                Ok(Self { root, members: cargo.members()?, cargo: Some(cargo) })
            }
        }
    }

    /// Whether the workspace around the current folder has this problem. Cargo, which is slow to
    /// start, is asked only if a crate's folder has the name.
    pub fn has_problem(name: &str, cancel: &Cancel) -> bool {
        let Ok(root) = WorkspaceRoot::around_here() else { return false };
        let is_possible = root.kind == WorkspaceKind::Plain || cargo::has_crate(&root, name);
        is_possible
            && Self::load(&root, cancel).is_ok_and(|workspace| workspace.names().contains(&name))
    }

    pub fn names(&self) -> Vec<&str> {
        self.members.iter().map(|member| member.name.as_str()).collect()
    }

    /// The member that a problem of this workspace was made from.
    pub fn member_of(&self, problem: &Problem) -> &WorkspaceMember {
        let member = self.members.iter().find(|member| member.name == problem.name);
        member.expect("the problem is of this workspace")
    }

    /// The defaults, overridden by the workspace's own settings.
    pub fn settings(&self) -> Result<Settings> {
        self.root.settings()
    }

    /// A member's settings, before any flag.
    pub fn settings_of(&self, member: &WorkspaceMember) -> Result<Settings> {
        member.settings(self.settings()?)
    }

    /// The folders whose sources go into a problem: its own, and those of its libraries.
    pub fn source_folders(&self, member: &WorkspaceMember) -> Vec<PathBuf> {
        match &member.binary {
            Some(binary) => binary.source_folders(),
            None => vec![member.folder.clone()],
        }
    }

    /// Whether it has problems, and they are simply all of a Cargo workspace's binaries.
    pub fn takes_every_binary(&self) -> bool {
        !self.members.is_empty()
            && self.cargo.as_ref().is_some_and(CargoWorkspace::takes_every_binary)
    }

    /// The manifest of the first package that has, or whose binary has, a name that `fits`.
    pub fn package_named(&self, fits: impl Fn(&str) -> bool) -> Option<&Path> {
        self.cargo.as_ref()?.package_named(fits)
    }
}
