//! Which links someone else's program may have. One could lead to an answer or to a classmate's work.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::languages::Languages;
use super::sources::{self, is_header};
use crate::base::text::short_path;
use crate::model::Code;

/// What the links in a program's folder lead to outside it. A judge's tool may share sources with
/// others, and any program may share a header.
pub fn targets(code: &Code, is_tool: bool, languages: &Languages) -> Result<Vec<PathBuf>> {
    let inside = fs::canonicalize(&code.path)?;
    let mut targets = Vec::new();
    for entry in sources::walk(&code.path).flatten().filter(walkdir::DirEntry::path_is_symlink) {
        let target = fs::canonicalize(entry.path())?;
        // The sandbox does not let a link to a folder be followed, but a class may have no sandbox.
        if target.starts_with(&inside) || (target.is_dir() && code.class.is_none()) {
            continue;
        }
        let is_shared_source = is_tool && languages.of_file(&target).is_some();
        if !is_shared_header(&target, code) && !is_shared_source {
            let link = short_path(entry.path());
            bail!(
                "{link} is a link out of its folder, which could lead to others' work or an answer"
            );
        }
        targets.push(target);
    }
    Ok(targets)
}

/// The headers beside a single file, but not its other neighbours: they may be submissions.
pub fn headers_beside(code: &Code) -> Vec<PathBuf> {
    let folder = code.path.parent().filter(|_| code.path.is_file());
    let entries = folder.into_iter().flat_map(fs::read_dir).flatten().flatten();
    let is_allowed = |entry: &fs::DirEntry| match entry.file_type() {
        _ if !is_header(&entry.path()) => false,
        Ok(kind) if kind.is_file() => true,
        _ => fs::canonicalize(entry.path()).is_ok_and(|target| is_shared_header(&target, code)),
    };
    entries.filter(is_allowed).map(|entry| entry.path()).collect()
}

/// In a class, each subfolder is some student's. A header that lies beside them is the teacher's.
fn is_shared_header(target: &Path, code: &Code) -> bool {
    let class = code.class.as_ref().and_then(|class| fs::canonicalize(class).ok());
    let is_a_classmates =
        class.is_some_and(|class| target.starts_with(&class) && target.parent() != Some(&class));
    is_header(target) && target.is_file() && !is_a_classmates
}
