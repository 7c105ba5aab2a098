//! A workspace without Cargo: each folder under `problems/` is a problem.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{WorkspaceKind, WorkspaceMember, WorkspaceRoot};
use crate::base::litter::is_litter;
use crate::base::text::{listed, short_path};
use crate::load::settings::{self, value::Value};
use crate::load::solutions::visible_entries;
use crate::model::{LANGUAGES, Settings, Source};

pub(super) fn members(root: &WorkspaceRoot) -> Result<Vec<WorkspaceMember>> {
    let mut members = Vec::new();
    for folder in visible_entries(&root.problems_folder())? {
        if folder.is_dir() && !is_litter(&folder) {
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
    let document = Value::from_toml(&fs::read_to_string(settings_file(folder)).ok()?).ok()?;
    let url = document.get("url")?.as_text().ok()?;
    (!url.is_empty()).then(|| url.to_owned())
}

/// The `main.*` in a problem's `folder`, or else its only source that is not a tool.
pub fn solution_file(folder: &Path, settings: &Settings) -> Result<PathBuf> {
    let mut sources = visible_entries(folder)?;
    sources.retain(|path| path.is_file() && !is_litter(path) && is_source(path, settings));
    sources.retain(|path| !is_tool(path, settings));
    if sources.iter().any(|path| is_main(path)) {
        sources.retain(|path| is_main(path));
    }
    let (shown, file) = (short_path(folder), short_path(&settings_file(folder)));
    match &sources[..] {
        [only] => Ok(only.clone()),
        [] => bail!(
            "{shown} has no source in a known language: add one such as main.cpp, or set \
             `solution` in {file}"
        ),
        several => bail!(
            "any of {} could be the solution in {shown}: give one's path, or set `solution` in {file}",
            listed(&Vec::from_iter(several.iter().map(|path| file_name(path))))
        ),
    }
}

/// Whether its extension is that of a language in which a solution may be written.
pub fn is_source(path: &Path, settings: &Settings) -> bool {
    let Some(extension) = path.extension() else { return false };
    let built_in = LANGUAGES.iter().filter(|row| row.kattis.is_some());
    let built_in = built_in.flat_map(|row| row.extensions.iter().copied());
    let added = settings.languages.iter().flat_map(|language| language.extensions.iter().flatten());
    built_in.chain(added.map(String::as_str)).any(|known| extension.eq_ignore_ascii_case(known))
}

/// In any letter case, since Java's is `Main.java`.
pub fn is_main(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"))
}

/// Whether a setting such as `generator` has this file among the words of its command.
fn is_tool(path: &Path, settings: &Settings) -> bool {
    let mut tools = settings.tools().map(|(_, tool)| tool).chain(&settings.input_validator);
    tools.any(|tool| match tool {
        Source::Command(line) => line.words.iter().any(|word| line.base.join(word) == path),
        _ => false,
    })
}

fn settings_file(folder: &Path) -> PathBuf {
    folder.join(WorkspaceKind::Plain.file_name())
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
