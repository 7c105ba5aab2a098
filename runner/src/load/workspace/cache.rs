//! Keeps what cargo said of a workspace, since asking again reads every manifest a second time:
//! once for the answer, and once for the build.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::manifest::Manifest;
use super::metadata::Metadata;
use crate::base::{Cancel, draft};

/// In cargo's output folder, so that `cargo clean` removes it.
const FILE: &str = ".runner-workspace";

/// Cargo's description of the workspace in `root`, from last time if it cannot have changed.
pub fn metadata(root: &Path, cancel: &Cancel) -> Result<Metadata> {
    let output = root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    let inputs = Inputs::of(root);
    let heading = format!("{:016x}\n", inputs.digest);
    let kept = fs::read_to_string(output.join(FILE)).unwrap_or_default();
    if let Some(Ok(metadata)) = kept.strip_prefix(&heading).map(Metadata::parse) {
        return Ok(metadata);
    }

    let answer = Metadata::ask(root, cancel)?;
    let metadata = Metadata::parse(&answer)?;
    // A member that only a path dependency brings in is not among the inputs.
    let is_covered =
        metadata.packages.iter().all(|p| inputs.crates.iter().any(|c| c == p.folder()));
    let is_placed = metadata.workspace_root == root && metadata.target_directory == output;
    // Cargo marks the output folder as a cache only if it is the one to make it.
    if is_covered && is_placed && output.is_dir() && Inputs::of(root).digest == inputs.digest {
        let _ = draft::replace(&output.join(FILE), &mut (heading + &answer).as_bytes());
    }
    Ok(metadata)
}

/// All that cargo's answer depends on. Contents count, not times, which `mv` keeps old.
struct Inputs {
    crates: Vec<PathBuf>,
    digest: u64,
}

impl Inputs {
    fn of(root: &Path) -> Self {
        let members = Manifest::read(&root.join("Cargo.toml")).map(|root| root.member_folders());
        let crates = [vec![root.to_owned()], members.unwrap_or_default()].concat();
        let manifests = crates.iter().map(PathBuf::as_path).chain(root.ancestors().skip(1));
        let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
        let configurations = (root.ancestors().map(|folder| folder.join(".cargo")))
            .chain(cargo_home.or_else(|| Some(env::home_dir()?.join(".cargo"))))
            .flat_map(|folder| ["config", "config.toml"].map(|name| folder.join(name)));

        let mut hasher = DefaultHasher::new();
        env::var_os("CARGO_BUILD_TARGET_DIR").hash(&mut hasher);
        for file in manifests.map(|folder| folder.join("Cargo.toml")).chain(configurations) {
            (file.as_os_str(), fs::read(&file).ok()).hash(&mut hasher);
        }
        // Cargo finds targets by their names, the deepest of which is `src/bin/NAME/main.rs`.
        for folder in &crates {
            hash_names(&folder.join("src"), 3, &mut hasher);
            hash_names(&folder.join("examples"), 2, &mut hasher);
        }
        Self { crates, digest: hasher.finish() }
    }
}

fn hash_names(folder: &Path, depth: u8, hasher: &mut DefaultHasher) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let is_file = |entry: &fs::DirEntry| entry.file_type().is_ok_and(|kind| kind.is_file());
    let mut names: Vec<(OsString, bool)> =
        entries.map(|it| (it.file_name(), is_file(&it))).collect();
    names.sort();
    names.hash(hasher);
    for (name, _) in names.iter().filter(|(_, is_file)| depth > 1 && !is_file) {
        hash_names(&folder.join(name), depth - 1, hasher);
    }
}
