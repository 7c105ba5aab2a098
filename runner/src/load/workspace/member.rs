//! A problem as a workspace lists it, before its settings and its cases are read.

use std::path::PathBuf;

use anyhow::Result;

use super::cargo::Binary;
use super::{WorkspaceKind, plain};
use crate::model::Settings;

pub struct WorkspaceMember {
    /// Its folder's name, or its `path` if another has that name.
    pub name: String,
    /// Its folder below `problems/`. A binary that shares its crate is added, as in `abc1/a`.
    pub(super) path: String,
    pub folder: PathBuf,
    /// The root of its workspace.
    pub(super) root: PathBuf,
    /// A problem of a plain workspace has none.
    pub(super) binary: Option<Binary>,
}

impl WorkspaceMember {
    /// Its `Cargo.toml`, or its `judge.toml`, which need not exist.
    pub fn settings_file(&self) -> PathBuf {
        let kind = if self.binary.is_some() { WorkspaceKind::Cargo } else { WorkspaceKind::Plain };
        self.folder.join(kind.file_name())
    }

    /// Where its own settings go, as a message names that place.
    pub fn settings_table(&self) -> String {
        match (&self.binary, self.short_name()) {
            (None, _) => "its judge.toml".to_owned(),
            (Some(_), None) => "[package.metadata.judge]".to_owned(),
            (Some(_), Some(name)) => format!("[package.metadata.judge.bin.{name}]"),
        }
    }

    /// The `a` of `abc1/a`, if its crate has a problem for each binary.
    pub fn short_name(&self) -> Option<&str> {
        self.binary.as_ref()?.short_name.as_deref()
    }

    /// Its statement's address, even if others of its settings are wrong.
    pub fn url(&self) -> Option<String> {
        match &self.binary {
            Some(binary) => binary.url(),
            None => plain::url(&self.folder),
        }
    }

    /// The workspace's settings, overridden by its own.
    pub fn settings(&self, mut inherited: Settings) -> Result<Settings> {
        // A workspace's `solution` names a file in each problem's folder, not one at the root.
        if let Some(Ok(relative)) = inherited.solution.as_ref().map(|s| s.strip_prefix(&self.root))
        {
            inherited.solution = Some(self.folder.join(relative));
        }
        match &self.binary {
            Some(binary) => binary.settings(inherited),
            None => plain::settings(&self.folder, inherited),
        }
    }

    /// The file that is graded under `settings`.
    pub fn solution_file(&self, settings: &Settings) -> Result<PathBuf> {
        match (&settings.solution, &self.binary) {
            (Some(file), _) => Ok(file.clone()),
            (None, Some(binary)) => Ok(binary.main_file().to_owned()),
            (None, None) => plain::solution_file(&self.folder, settings),
        }
    }
}
