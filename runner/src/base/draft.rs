//! Writes files so that they appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use tempfile::NamedTempFile;

/// Writes a file that must not exist yet.
pub fn create(path: &Path, contents: &mut dyn Read) -> io::Result<()> {
    Ok(beside(path, contents)?.persist_noclobber(path).map(drop)?)
}

/// Replaces a file, or what it links to, and keeps its permissions.
pub fn replace(path: &Path, contents: &mut dyn Read) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = beside(&path, contents)?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft.persist(path).map(drop)?)
}

fn beside(path: &Path, contents: &mut dyn Read) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Made as any file is, since a temporary file's own permissions shut others out.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    io::copy(contents, &mut draft)?;
    Ok(draft)
}
