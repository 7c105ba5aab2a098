//! Copies one of a package's programs into a problem's folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::base::system;
use crate::load::cases::{Contents, store};
use crate::load::solutions::name_of;
use crate::model::Code;

/// The folder in a problem's own that holds the programs.
const HOME: &str = "package";

/// Where each file of a program is, by its path in the program's folder.
type ProgramFiles = BTreeMap<PathBuf, PathBuf>;

/// Copies a program and its headers, and gives its path from `folder`. What an earlier import or
/// the user left there is kept: a program that differs from it goes beside it.
pub fn copy(code: &Code, role: &str, folder: &Path) -> Result<String> {
    let files = with_headers(code)?;
    let name = store::first_free(role, |name| {
        let place = folder.join(HOME).join(name);
        !place.exists() || holds_exactly(&place, &files)
    });
    let home = Path::new(HOME).join(name);
    if !folder.join(&home).exists() {
        // It is written beside its place and then moved, so that it appears whole.
        let draft = TempDir::new_in(folder)?;
        write(&files, &draft.path().join(role))?;
        fs::create_dir_all(folder.join(HOME))?;
        fs::rename(draft.path().join(role), folder.join(&home))?;
    }
    match code.path.file_name() {
        Some(file) if code.path.is_file() => Ok(name_of(&home.join(file))),
        _ => Ok(name_of(&home)),
    }
}

fn with_headers(code: &Code) -> Result<ProgramFiles> {
    let mut files = files_in(&code.path)?;
    let beside = code.path.parent().filter(|_| code.path.is_file());
    for place in beside.into_iter().chain(code.include.iter().map(PathBuf::as_path)) {
        for entry in fs::read_dir(place)?.flatten() {
            let path = entry.path();
            let is_header = path.extension().is_some_and(|end| end == "h" || end == "hpp");
            // A link could lead out of the package. Those in the program itself have been checked.
            if is_header && entry.file_type()?.is_file() {
                // Of two headers with one name, the compiler takes the first.
                files.entry(entry.file_name().into()).or_insert(path);
            }
        }
    }
    Ok(files)
}

/// A file, or the files below a folder.
fn files_in(path: &Path) -> Result<ProgramFiles> {
    let root = path.parent().filter(|_| path.is_file()).unwrap_or(path);
    let mut files = ProgramFiles::new();
    for entry in WalkDir::new(path).follow_links(true) {
        let whole = entry?.into_path();
        if whole.is_file() {
            files.insert(whole.strip_prefix(root)?.to_owned(), whole);
        }
    }
    Ok(files)
}

fn holds_exactly(folder: &Path, files: &ProgramFiles) -> bool {
    files_in(folder).is_ok_and(|found| found.keys().eq(files.keys()))
        && files.iter().all(|(name, from)| Contents::File(from).are_in(&folder.join(name)))
}

fn write(files: &ProgramFiles, folder: &Path) -> Result<()> {
    for (name, from) in files {
        let to = folder.join(name);
        fs::create_dir_all(to.parent().unwrap_or(folder))?;
        // `fs::copy` would keep a read-only file so.
        fs::write(&to, fs::read(from)?)?;
        if system::is_executable(from) {
            system::make_executable(&to)?;
        }
    }
    Ok(())
}
