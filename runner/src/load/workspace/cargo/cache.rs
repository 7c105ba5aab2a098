//! Keeps what cargo said of a workspace.
//!
//! Asking again would have cargo read every manifest twice in a run: once for the answer, and once
//! for the build. Among 300 problems that is a sixth of the time from an edit to its verdict.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, iter};

use anyhow::Result;
use cargo_metadata::Metadata;

use super::{Manifest, ask_cargo, folder_of, parse};
use crate::base::{Cancel, draft, environment};

/// In cargo's output folder, so that `cargo clean` removes it. Its first line is a hash of all that
/// the answer depends on, and the rest is the answer.
const FILE: &str = ".runner-workspace";

/// Cargo's description of the workspace in `root`, from last time if it cannot have changed.
pub fn metadata(root: &Path, cancel: &Cancel) -> Result<Metadata> {
    let output_folder = root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    let crates = crate_folders(root);
    let heading = heading(root, &crates);
    let kept = fs::read_to_string(output_folder.join(FILE)).unwrap_or_default();
    if let Some(Ok(metadata)) = kept.strip_prefix(&heading).map(parse) {
        return Ok(metadata);
    }

    let answer = ask_cargo(root, cancel)?;
    let metadata = parse(&answer)?;
    // A member that only a path dependency brings in has not been hashed.
    let is_hashed = |package| crates.iter().any(|folder| folder == folder_of(package));
    let can_be_kept = metadata.packages.iter().all(is_hashed)
        && metadata.workspace_root == root
        && metadata.target_directory == output_folder
        // Cargo marks the output folder as a cache only if it is the one to make it.
        && output_folder.is_dir()
        // Nothing was edited while cargo was reading.
        && self::heading(root, &crate_folders(root)) == heading;
    if can_be_kept {
        // Without the file, the next run is only slower.
        let _ = draft::replace(&output_folder.join(FILE), &mut (heading + &answer).as_bytes());
    }
    Ok(metadata)
}

/// The root, and the folders that its manifest lists as members.
fn crate_folders(root: &Path) -> Vec<PathBuf> {
    let members = Manifest::read(&root.join("Cargo.toml")).map(|root| root.member_folders());
    iter::once(root.to_owned()).chain(members.unwrap_or_default()).collect()
}

/// A hash of all that cargo's answer depends on. Contents count, not times, which `mv` keeps old.
fn heading(root: &Path, crates: &[PathBuf]) -> String {
    let mut hasher = DefaultHasher::new();
    env::var_os("CARGO_BUILD_TARGET_DIR").hash(&mut hasher);

    let folders = crates.iter().map(PathBuf::as_path).chain(root.ancestors().skip(1));
    let manifests = folders.map(|folder| folder.join("Cargo.toml"));
    for file in manifests.chain(environment::cargo_configuration(root)) {
        file.as_os_str().hash(&mut hasher);
        fs::read(&file).ok().hash(&mut hasher);
    }
    // Cargo finds targets by their names, the deepest of which is `src/bin/NAME/main.rs`.
    for folder in crates {
        hash_names(&folder.join("src"), 3, &mut hasher);
        hash_names(&folder.join("examples"), 2, &mut hasher);
    }
    format!("{:016x}\n", hasher.finish())
}

/// Hashes the names of what lies in `folder`, down to `depth` levels.
fn hash_names(folder: &Path, depth: u8, hasher: &mut DefaultHasher) {
    let mut entries = Vec::from_iter(fs::read_dir(folder).into_iter().flatten().flatten());
    entries.sort_by_cached_key(fs::DirEntry::file_name);
    entries.len().hash(hasher);
    for entry in entries {
        let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        (entry.file_name(), is_file).hash(hasher);
        if depth > 1 && !is_file {
            hash_names(&entry.path(), depth - 1, hasher);
        }
    }
}
