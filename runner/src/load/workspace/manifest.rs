//! What a manifest says when it is read without cargo, which refuses a workspace with any fault.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use glob::{MatchOptions, Pattern};

use crate::base::file_name::is_portable;
use crate::base::text::short_path;
use crate::load::settings::value::Value;

/// The table in which cargo-compete describes a package's binaries.
const COMPETE: [&str; 4] = ["package", "metadata", "cargo-compete", "bin"];

pub struct Manifest {
    folder: PathBuf,
    document: Value,
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Self> {
        let shown = short_path(path);
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {shown}"))?;
        let document = Value::from_toml(&text).map_err(|error| anyhow!("{shown}:{error}"))?;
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

    /// The package's `url`, or the one that cargo-compete gave to `binary`.
    pub fn url(&self, binary: Option<&str>) -> Option<String> {
        let of_binary = || self.get(&COMPETE)?.get(binary?)?.get("problem")?.as_text().ok();
        let url = self.text(&["package", "metadata", "judge", "url"]).or_else(of_binary);
        url.filter(|url| !url.is_empty()).map(str::to_owned)
    }

    /// The short name that cargo-compete gave to `binary`, if it can be a folder's.
    pub fn alias(&self, binary: &str) -> Option<&str> {
        let alias = self.get(&COMPETE)?.get(binary)?.get("alias")?.as_text().ok();
        alias.filter(|alias| is_portable(alias))
    }

    /// Whether a crate in `folder` is, or would be, a member of this workspace.
    pub fn has_member(&self, folder: &Path) -> bool {
        let Ok(below) = folder.strip_prefix(&self.folder) else { return false };
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let fits = |member: &String| {
            Pattern::new(member).is_ok_and(|pattern| pattern.matches_path_with(below, options))
        };
        let is_under = |list| self.paths(list).iter().any(|path| below.starts_with(path));
        self.paths("members").iter().any(fits) && (!is_under("exclude") || is_under("members"))
    }

    /// The folders that `members` lists, whether or not they hold a crate.
    pub fn member_folders(&self) -> Vec<PathBuf> {
        let root = Pattern::escape(&self.folder.to_string_lossy());
        let expand = |member| glob::glob(&Path::new(&root).join(member).to_string_lossy()).ok();
        let found = self.paths("members").into_iter().filter_map(expand).flatten().flatten();
        found.filter(|folder| folder.is_dir() && self.has_member(folder)).collect()
    }

    fn paths(&self, list: &str) -> Vec<String> {
        let paths = self.get(&["workspace", list]).and_then(|list| list.as_words().ok());
        let plain = |path: String| path.trim_start_matches("./").trim_end_matches('/').to_owned();
        paths.into_iter().flatten().map(plain).collect()
    }
}
