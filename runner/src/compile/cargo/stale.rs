//! Finds what cargo takes for up to date although its sources have been replaced.
//!
//! Cargo compares modification times, and `mv`, `cp -p` and `unzip` bring a file in with its old
//! one. They cannot keep the time of its last change of status, so that gives them away.

use std::path::Path;

use cargo_metadata::Artifact;
use walkdir::{DirEntry, WalkDir};

use crate::base::system::arrival_time;

pub fn is_stale(artifact: &Artifact) -> bool {
    let is_local = artifact.package_id.repr.starts_with("path+");
    let output = artifact.filenames.first().filter(|_| artifact.fresh && is_local);
    let Some(Ok(output)) = output.map(|path| path.metadata()) else { return false };
    let built = output.modified().ok();
    let slipped_in = |path: &Path| {
        path.metadata()
            .is_ok_and(|file| file.modified().ok() <= built && built < arrival_time(&file))
    };

    let (Some(package), Some(sources)) =
        (artifact.manifest_path.parent(), artifact.target.src_path.parent())
    else {
        return false;
    };
    let is_source = |entry: &DirEntry| entry.file_name() != "target" && entry.file_name() != ".git";
    let mut entries = WalkDir::new(sources).into_iter().filter_entry(is_source).flatten();
    slipped_in(package.as_std_path()) || entries.any(|entry| slipped_in(entry.path()))
}
