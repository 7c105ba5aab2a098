//! Lists the files that went into something that cargo made.

use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::{Artifact, BuildScript};
use walkdir::{DirEntry, WalkDir};

use crate::compile::headers;

/// The sources of an artifact, from the list that lies beside it. That of an executable covers its
/// libraries too. `None` if there is no such list, or it is another crate's.
pub fn of_artifact(artifact: &Artifact, workspace: &Path) -> Option<Vec<PathBuf>> {
    let rules = fs::read_to_string(dependency_file(artifact)?).ok()?;
    let listed = headers::in_rules(&rules);
    let files = Vec::from_iter(listed.iter().map(|file| workspace.join(file)));

    let crate_root = artifact.target.src_path.canonicalize().ok()?;
    let is_crate_root = |file: &PathBuf| file.canonicalize().is_ok_and(|file| file == crate_root);
    files.iter().any(is_crate_root).then_some(files)
}

/// Where the makefile rule is that lists an artifact's sources.
pub fn dependency_file(artifact: &Artifact) -> Option<PathBuf> {
    let file = artifact.executable.as_ref().or(artifact.filenames.first())?;
    let stem = file.file_stem()?;
    // `PACKAGE-HASH/build-script-build` has `build_script_build-HASH.d`.
    let hash = file.parent()?.file_name()?.rsplit('-').next()?;
    let of_script = format!("{}-{hash}", stem.replace('-', "_"));
    // `libNAME-HASH.rlib` has `NAME-HASH.d`.
    let of_library = stem.strip_prefix("lib").unwrap_or(stem);

    let candidates =
        [stem, of_library, &of_script].map(|it| file.with_file_name(format!("{it}.d")));
    candidates.into_iter().find(|candidate| candidate.is_file()).map(PathBuf::from)
}

/// Where cargo keeps what a build script printed.
pub fn script_output(script: &BuildScript) -> PathBuf {
    script.out_dir.with_file_name("output").into()
}

/// What a build script says that it reads. If it names nothing, that is its whole package.
pub fn of_script(script: &BuildScript, package: &Path) -> Vec<PathBuf> {
    let printed = fs::read(script_output(script)).unwrap_or_default();
    let mut named = Vec::new();
    let mut names_something = false;
    for line in String::from_utf8_lossy(&printed).lines() {
        let Some(instruction) = line.strip_prefix("cargo:") else { continue };
        let instruction = instruction.trim_start_matches(':');
        names_something |= instruction.starts_with("rerun-if-");
        if let Some(path) = instruction.strip_prefix("rerun-if-changed=") {
            named.push(package.join(path.trim()));
        }
    }
    if names_something { named } else { vec![package.to_owned()] }
}

/// A file, or the files below a folder less what is hidden, built or another package's.
pub fn files_at(path: &Path, output_folder: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let entries = own_entries(WalkDir::new(path).follow_links(true), output_folder);
    entries.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path).collect()
}

/// A symbolic link, and where it leads in the end.
pub struct Link {
    pub path: PathBuf,
    pub target: PathBuf,
}

pub fn links_in(package: &Path, output_folder: &Path) -> Vec<Link> {
    let mut links = Vec::new();
    for entry in own_entries(WalkDir::new(package), output_folder) {
        if entry.path_is_symlink()
            && let Ok(target) = entry.path().canonicalize()
        {
            links.push(Link { path: entry.into_path(), target });
        }
    }
    links
}

fn own_entries(walk: WalkDir, output_folder: &Path) -> impl Iterator<Item = DirEntry> {
    let is_foreign = move |entry: &DirEntry| {
        entry.file_name().as_encoded_bytes().starts_with(b".")
            || entry.path() == output_folder
            || (entry.file_type().is_dir() && entry.path().join("Cargo.toml").exists())
    };
    let entries = walk.sort_by_file_name().into_iter();
    entries.filter_entry(move |entry| entry.depth() == 0 || !is_foreign(entry)).flatten()
}
