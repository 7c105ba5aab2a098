//! The files that went into something that cargo built, by the compiler's own record.

use std::fs;
use std::path::{Path, PathBuf};

use super::call::Artifact;
use crate::base::system::arrival_time;

/// Reads the makefile rule that lies beside `artifact`, whose relative paths start from `root`.
pub fn recorded(artifact: &Path, root: &Path) -> Vec<PathBuf> {
    let stem = artifact.file_stem().unwrap_or_default().to_string_lossy();
    // A build script's is named by its crate and by the hash that ends its folder's name.
    let folder = artifact.parent().unwrap_or(artifact).to_string_lossy();
    let script = format!("{}-{}", stem.replace('-', "_"), folder.rsplit('-').next().unwrap_or(""));
    let names = [&*stem, stem.strip_prefix("lib").unwrap_or(&stem), &script];
    let names = names.map(|stem| format!("{stem}.d"));
    let rule = names.iter().find_map(|name| fs::read_to_string(artifact.with_file_name(name)).ok());
    let rule = rule.unwrap_or_default().replace("\\ ", "\0");
    let (_, files) = rule.lines().next().and_then(|line| line.split_once(": ")).unwrap_or_default();
    files.split_whitespace().map(|file| root.join(file.replace('\0', " "))).collect()
}

/// Whether cargo took it for up to date although a source has been replaced.
///
/// Cargo compares modification times, and `mv`, `cp -p` and `unzip` bring a file or a folder in
/// with its old one. They cannot keep the time of its last change of status, so that gives them
/// away. So does the time of a link that was pointed at another file.
pub fn is_stale(artifact: &Artifact, root: &Path) -> bool {
    let built = || artifact.file.metadata()?.modified();
    let is_suspect = artifact.is_fresh && artifact.is_local();
    let Some(Ok(built)) = is_suspect.then(built) else { return false };
    let slipped_in = |path: &Path| {
        let is_old = |file: &fs::Metadata| file.modified().is_ok_and(|time| time <= built);
        path.metadata().is_ok_and(|file| is_old(&file) && arrival_time(path) > Some(built))
            || path.symlink_metadata().is_ok_and(|link| link.is_symlink() && !is_old(&link))
    };
    recorded(&artifact.file, root)
        .iter()
        .any(|source| source.ancestors().take_while(|path| !root.starts_with(path)).any(slipped_in))
}
