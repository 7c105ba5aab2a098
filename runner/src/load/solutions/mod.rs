//! Solutions that are files or folders of source code.

mod class;

use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

pub use self::class::{HandedIn, handed_in};
use crate::base::litter::is_litter;
use crate::base::text::short_path;
use crate::model::{CommandLine, LANGUAGES, Settings, Solution, Source};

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

/// The last part of a path, as a name.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether its extension is that of a language in which a solution may be written.
pub fn is_source(path: &Path, settings: &Settings) -> bool {
    let built_in = LANGUAGES.iter().filter(|row| row.kattis.is_some());
    let built_in = built_in.flat_map(|row| row.extensions.iter().copied());
    let added = settings.languages.iter().flat_map(|language| language.extensions.iter().flatten());
    built_in.chain(added.map(String::as_str)).any(|known| has_extension(path, known))
}

/// Whether it is a folder with a `build` or a `run` script.
pub fn has_scripts(path: &Path) -> bool {
    ["build", "run"].iter().any(|script| path.join(script).is_file())
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// What lies in a folder, if there is one, in natural order and without its litter.
pub fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(|entries| entries.collect::<Result<Vec<_>, _>>()),
    };
    let entries = entries.with_context(|| format!("cannot read {}", short_path(folder)))?;
    let mut paths = Vec::from_iter(entries.iter().map(fs::DirEntry::path));
    paths.retain(|path| !is_litter(path));
    alphanumeric_sort::sort_path_slice(&mut paths);
    Ok(paths)
}
