//! What a manifest says when it is read without cargo, which refuses a workspace with any fault.
//! `read`, `get` and `text` serve for a `judge.toml` too.

use std::path::{Path, PathBuf};

use anyhow::Result;
use glob::{MatchOptions, Pattern};

use crate::load::settings::value::Value;

/// The table in which cargo-compete describes a package's binaries.
const COMPETE: [&str; 4] = ["package", "metadata", "cargo-compete", "bin"];

pub struct Manifest {
    folder: PathBuf,
    document: Value,
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Self> {
        let document = Value::read(path)?;
        Ok(Self { folder: path.with_file_name(""), document })
    }

    pub fn is_of_cargo_compete(path: &Path) -> bool {
        Self::read(path).is_ok_and(|manifest| manifest.get(&COMPETE).is_some())
    }

    pub fn get(&self, keys: &[&str]) -> Option<&Value> {
        keys.iter().try_fold(&self.document, |table, key| table.get(key))
    }

    pub fn text(&self, keys: &[&str]) -> Option<&str> {
        self.get(keys)?.as_text().ok()
    }

    /// Whether a crate in `folder` is, or would be, a member of this workspace.
    pub fn has_member(&self, folder: &Path) -> bool {
        let Ok(below) = folder.strip_prefix(&self.folder) else { return false };
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let fits = |member: &String| {
            Pattern::new(member).is_ok_and(|pattern| pattern.matches_path_with(below, options))
        };
        let is_under = |list| self.paths(list).iter().any(|path| below.starts_with(path));
        // A member that is listed by its own path, and not by a glob, overrides `exclude`.
        let is_excluded = is_under("exclude") && !is_under("members");
        self.paths("members").iter().any(fits) && !is_excluded
    }

    /// The folders that `members` lists, whether or not they hold a crate.
    pub fn member_folders(&self) -> Vec<PathBuf> {
        let root = PathBuf::from(Pattern::escape(&self.folder.to_string_lossy()));
        let mut folders = Vec::new();
        for member in self.paths("members") {
            if let Ok(found) = glob::glob(&root.join(member).to_string_lossy()) {
                folders.extend(found.flatten());
            }
        }
        folders.retain(|folder| folder.is_dir() && self.has_member(folder));
        folders
    }

    /// The paths in a list of `[workspace]`, with no `./` before them or `/` after.
    fn paths(&self, list: &str) -> Vec<String> {
        let paths = self.get(&["workspace", list]).and_then(|list| list.as_words().ok());
        let plain = |path: String| path.trim_start_matches("./").trim_end_matches('/').to_owned();
        paths.into_iter().flatten().map(plain).collect()
    }
}
