//! Which template a workspace's problems start from.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::blueprint::Blueprint;
use super::built_in::{self, PLAIN_TEMPLATES, PlainTemplate};
use super::template::ProblemTemplate;
use crate::load::workspace::{WorkspaceKind, WorkspaceRoot, plain};
use crate::model::Settings;

pub const COMMON_FOLDER: &str = "problems/common";
/// What a plain workspace copies if it has no `template` setting.
pub const TEMPLATE_FOLDER: &str = "template";

/// The templates of one workspace.
pub struct Templates<'a> {
    pub(super) root: &'a WorkspaceRoot,
}

impl Templates<'_> {
    /// The user's template if there is one, and else a built-in one.
    pub fn chosen(&self, settings: &Settings, blueprint: &Blueprint) -> Result<ProblemTemplate> {
        let built_in = self.built_in(settings, blueprint);
        match self.users_folder(settings) {
            Some(folder) => ProblemTemplate::read(&folder, built_in),
            None => Ok(built_in),
        }
    }

    pub fn users_folder(&self, settings: &Settings) -> Option<PathBuf> {
        let usual = self.root.folder.join(TEMPLATE_FOLDER);
        let has_usual = self.root.kind == WorkspaceKind::Plain && usual.is_dir();
        settings.template.clone().or(has_usual.then_some(usual))
    }

    /// In a plain workspace it is in the language of the user's template, if that can be told.
    pub fn built_in(&self, settings: &Settings, blueprint: &Blueprint) -> ProblemTemplate {
        let files = match self.root.kind {
            WorkspaceKind::Cargo => {
                let has_common = has_common(&self.root.folder);
                // `common` can name both files, but not one alone.
                let has_one_file =
                    blueprint.input_file.is_some() != blueprint.output_file.is_some();
                let uses_common = has_common && !has_one_file;
                let sources = if uses_common { &built_in::COMMON } else { &built_in::STD };
                built_in::rust_files(sources, has_common, None)
            }
            WorkspaceKind::Plain => {
                let folder = self.users_folder(settings);
                let main = folder.and_then(|folder| plain::solution_file(&folder, settings).ok());
                let like_it = main.and_then(|main| PlainTemplate::like(&main));
                like_it.unwrap_or(&PLAIN_TEMPLATES[0]).files()
            }
        };
        ProblemTemplate::built_in(self.root.kind, files)
    }
}

/// Whether `problems/common` is there, and is the library that the templates are written for.
pub fn has_common(root: &Path) -> bool {
    let source = fs::read_to_string(root.join(COMMON_FOLDER).join("src/lib.rs"));
    source.is_ok_and(|source| source.contains("run_with_files"))
}
