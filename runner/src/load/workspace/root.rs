//! Where a workspace starts, and which kind it is.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{Manifest, WITHOUT_A_WORKSPACE};
use crate::load::cases::CasesDir;
use crate::load::settings;
use crate::model::Settings;

/// The folder of the root that holds the problems.
pub const PROBLEMS: &str = "problems";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorkspaceKind {
    Cargo,
    /// It has a `judge.toml`, and needs no Rust toolchain.
    Plain,
}

impl WorkspaceKind {
    /// The kind whose file is in `folder`. A `judge.toml` beside a `Cargo.toml` marks nothing,
    /// since it may be there for `--config`.
    pub fn marked_in(folder: &Path) -> Option<Self> {
        [Self::Cargo, Self::Plain].into_iter().find(|kind| folder.join(kind.file_name()).is_file())
    }

    /// The file that holds the settings, both at the root and in a problem's folder.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Cargo => "Cargo.toml",
            Self::Plain => "judge.toml",
        }
    }
}

#[derive(Clone, Debug)]
pub struct WorkspaceRoot {
    pub folder: PathBuf,
    pub kind: WorkspaceKind,
}

impl WorkspaceRoot {
    pub fn around_here() -> Result<Self> {
        let here = env::current_dir().context("cannot find the current folder")?;
        let marked = Vec::from_iter(here.ancestors().filter_map(Self::marked_in));
        let Some(nearest) = marked.first() else {
            let advice = match here.join("compete.toml").is_file() {
                true => "Each contest of cargo-compete is a workspace: go into its folder",
                false => "To make one: runner init",
            };
            bail!(
                "no workspace here: looked for a judge.toml or a Cargo.toml in {} and above it\n\
                 {advice}\n{WITHOUT_A_WORKSPACE}",
                here.display()
            );
        };
        if nearest.kind == WorkspaceKind::Plain {
            return Ok(nearest.clone());
        }
        // A crate that lies in a workspace without being a member must not hide that workspace.
        Ok(marked.iter().find(|root| root.is_laid_out()).unwrap_or(nearest).clone())
    }

    fn marked_in(folder: &Path) -> Option<Self> {
        let kind = WorkspaceKind::marked_in(folder)?;
        let is_of_a_problem = kind == WorkspaceKind::Plain && is_a_problems_folder(folder);
        (!is_of_a_problem).then(|| Self { folder: folder.to_owned(), kind })
    }

    fn is_laid_out(&self) -> bool {
        self.problems_folder().is_dir() || Manifest::is_of_cargo_compete(&self.settings_file())
    }

    pub fn problems_folder(&self) -> PathBuf {
        self.folder.join(PROBLEMS)
    }

    pub fn settings_file(&self) -> PathBuf {
        self.folder.join(self.kind.file_name())
    }

    /// The defaults, overridden by the workspace's own settings.
    pub fn settings(&self) -> Result<Settings> {
        let (defaults, file) = (Settings::default(), self.settings_file());
        match self.kind {
            WorkspaceKind::Cargo => settings::with_manifest(defaults, &file, "workspace"),
            WorkspaceKind::Plain => settings::with_judge_toml(defaults, &file),
        }
    }

    /// Where the cases are of the problem that has this name and these settings.
    pub fn cases_folder_of(&self, name: &str, settings: &Settings) -> PathBuf {
        CasesDir { problem: name, pattern: &settings.cases_dir }.folder(&self.folder)
    }
}

/// Whether `folder` is `problems/NAME` of some workspace.
fn is_a_problems_folder(folder: &Path) -> bool {
    let problems = folder.parent().filter(|parent| parent.ends_with(PROBLEMS));
    problems.and_then(Path::parent).and_then(WorkspaceKind::marked_in).is_some()
}
