//! A workspace without Cargo: each folder under `problems/` is a problem.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::sources::{self, is_bundle, is_main, is_source, is_tool};
use super::{WorkspaceKind, WorkspaceMember, WorkspaceRoot};
use crate::base::text::short_path;
use crate::load::settings::{self, value::Value};
use crate::load::solutions::{file_name, visible_entries};
use crate::model::Settings;

pub(super) fn members(root: &WorkspaceRoot) -> Result<Vec<WorkspaceMember>> {
    let mut members = Vec::new();
    for folder in visible_entries(&root.problems_folder())? {
        if folder.is_dir() {
            let (name, root) = (file_name(&folder), root.folder.clone());
            members.push(WorkspaceMember { path: name.clone(), name, folder, root, binary: None });
        }
    }
    Ok(members)
}

/// `inherited`, overridden by the `judge.toml` in a problem's `folder` if there is one.
pub fn settings(folder: &Path, inherited: Settings) -> Result<Settings> {
    let file = settings_file(folder);
    match file.symlink_metadata() {
        Ok(_) => settings::with_problem_toml(inherited, &file),
        Err(_) => Ok(inherited),
    }
}

pub(super) fn url(folder: &Path) -> Option<String> {
    let document = Value::read(&settings_file(folder)).ok()?;
    let url = document.get("url")?.as_text().ok()?;
    (!url.is_empty()).then(|| url.to_owned())
}

/// The `main.*` in a problem's `folder`, or else its only source that is not a tool.
pub fn solution_file(folder: &Path, settings: &Settings) -> Result<PathBuf> {
    let mut sources = sources::possible_solutions(folder, settings)?;
    // A bundle is only a copy, so its name does not put it before the source that it was made from.
    let comes_first = |path: &PathBuf| {
        let is_at_top = path.parent() == Some(folder);
        is_at_top && is_main(path) && is_source(path, settings) && !is_bundle(path)
    };
    if sources.iter().any(comes_first) {
        sources.retain(comes_first);
    }
    // Beside a `main.cpp`, a `main.py` may be its reference.
    if sources.iter().any(|path| comes_first(path) && !is_tool(path, settings)) {
        sources.retain(|path| !is_tool(path, settings));
    }
    let file = short_path(&settings_file(folder));
    match &sources[..] {
        [only] => Ok(only.clone()),
        [] => bail!(
            "{} has no source in a known language: add one such as main.cpp, or set `solution` in \
             {file}",
            short_path(folder)
        ),
        several => bail!(
            "any of {} could be the solution: give one's path, or set `solution` in {file}",
            sources::listed_from(folder, several)
        ),
    }
}

fn settings_file(folder: &Path) -> PathBuf {
    folder.join(WorkspaceKind::Plain.file_name())
}
