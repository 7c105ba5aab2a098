//! Copies one of a package's programs into a problem's folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::base::system;
use crate::load::cases::store;
use crate::load::solutions::name_of;
use crate::model::Code;

/// The folder in a problem's own that holds the programs.
const HOME: &str = "package";

/// Copies a program and its headers, and gives its path from `folder`. What an earlier import or
/// the user left there is kept: a program that differs from it goes beside it.
pub fn copy(code: &Code, role: &str, folder: &Path) -> Result<String> {
    let draft = TempDir::new_in(folder)?;
    let copy = draft.path().join(role);
    let file = code.path.file_name().filter(|_| code.path.is_file());
    let mut files = files_in(&code.path)?;
    // A link could lead out of the package. Those in the program itself have been checked.
    let beside = code.path.parent().filter(|_| file.is_some());
    for place in beside.into_iter().chain(code.include.iter().map(PathBuf::as_path)) {
        for entry in
            fs::read_dir(place)?.flatten().filter(|e| e.file_type().is_ok_and(|t| t.is_file()))
        {
            if entry.path().extension().is_some_and(|e| e == "h" || e == "hpp") {
                files.push((entry.file_name().into(), entry.path()));
            }
        }
    }
    // Of two headers with one name, the compiler takes the first.
    for (name, from) in files.iter().rev() {
        let to = copy.join(name);
        fs::create_dir_all(to.parent().unwrap_or(&copy))?;
        fs::write(&to, fs::read(from)?)?;
        if system::is_executable(from) {
            system::make_executable(&to)?;
        }
    }

    let contents = |place: &Path| {
        let read = |(name, path)| Some((name, fs::read(path).ok()?));
        files_in(place).ok()?.into_iter().map(read).collect::<Option<Vec<_>>>()
    };
    let mut homes = store::numbered(role).map(|name| Path::new(HOME).join(name));
    let is_usable = |home: &PathBuf| {
        !folder.join(home).exists() || contents(&folder.join(home)) == contents(&copy)
    };
    let home = homes.find(is_usable).context("no name is free")?;
    if !folder.join(&home).exists() {
        fs::create_dir_all(folder.join(HOME))?;
        fs::rename(copy, folder.join(&home))?;
    }
    Ok(name_of(&file.map_or(home.clone(), |file| home.join(file))))
}

/// A file, or the files below a folder, each with its path from there and its whole path.
fn files_in(path: &Path) -> Result<Vec<(PathBuf, PathBuf)>> {
    let root = path.parent().filter(|_| path.is_file()).unwrap_or(path);
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
        let whole = entry?.into_path();
        if whole.is_file() {
            files.push((whole.strip_prefix(root)?.to_owned(), whole));
        }
    }
    Ok(files)
}
