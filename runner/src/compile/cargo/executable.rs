//! Takes an executable out of the folder in which the next build may replace it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use cargo_metadata::Artifact;

use super::session::Session;
use super::{folder, inputs};
use crate::compile::cache::keep_copies;
use crate::model::Target;

/// A copy that stays as it is for as long as this runner lives.
pub fn private_copy(artifact: &Artifact, target: &Target, session: &Session) -> Result<PathBuf> {
    let cannot_read = || format!("cannot read the executable of {}", target.name);
    let executable = artifact.executable.as_ref().with_context(cannot_read)?;
    let name = executable.file_name().with_context(cannot_read)?;
    let contents = session.hash_of_executable(artifact).with_context(cannot_read)?;
    let key = format!("cargo {name} {contents}");

    let spare_cache = folder::of_runner(&target.output_folder).join("cache");
    Ok(keep_copies(&key, &files_of(artifact), &spare_cache)?.join(name))
}

/// Links the executable to where `cargo build` would have put it, such as `target/release/NAME`.
pub fn put_in_usual_place(artifact: &Artifact, target: &Target) {
    let own_folder = folder::of_runner(&target.output_folder);
    for file in files_of(artifact).into_iter().chain(inputs::dependency_file(artifact)) {
        if let Ok(below) = file.strip_prefix(&own_folder) {
            // Grading does not need it, and Windows refuses while the old one is running.
            let _ = link(&file, &target.output_folder.join(below));
        }
    }
}

fn link(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to.with_file_name(""))?;
    if to.exists() {
        fs::remove_file(to)?;
    }
    fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop))
}

/// The executable, and the debugging information that Windows looks for beside it.
fn files_of(artifact: &Artifact) -> Vec<PathBuf> {
    artifact.filenames.iter().filter(|file| file.is_file()).map(PathBuf::from).collect()
}
