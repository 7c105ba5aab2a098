//! Solutions that are files or folders of source code.

mod class;

use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

pub use self::class::handed_in;
use crate::base::text::short_path;
use crate::model::{CommandLine, Solution, Source};

/// The solution at a path that a user gave, named as they gave it.
pub fn at(path: &Path) -> Result<Solution> {
    ensure!(path.exists(), "no such file: {}", short_path(path));
    let line = CommandLine::new([path::absolute(path)?], env::current_dir()?);
    Ok(Solution::new(name_of(path), Source::Command(line)))
}

/// A path as a solution's name, which has the same slashes on every system.
pub fn name_of(path: &Path) -> String {
    let path = PathBuf::from_iter(path.components());
    path.to_string_lossy().replace(path::MAIN_SEPARATOR, "/")
}

/// What lies in a folder, if there is one, in natural order and without what is hidden.
pub fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(|entries| entries.collect::<Result<Vec<_>, _>>()),
    };
    let mut entries = entries.with_context(|| format!("cannot read {}", short_path(folder)))?;
    entries.retain(|entry| {
        let name = entry.file_name();
        !name.as_encoded_bytes().starts_with(b".") && name != "__pycache__"
    });
    let mut paths = Vec::from_iter(entries.iter().map(fs::DirEntry::path));
    alphanumeric_sort::sort_path_slice(&mut paths);
    Ok(paths)
}
