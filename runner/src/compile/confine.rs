//! Works out what a program must be able to read in the sandbox.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::languages::Languages;
use super::request::RunJob;
use super::sources::is_header;
use super::toolchain::{self, Family, Toolchain};
use crate::base::system::NULL_DEVICE;
use crate::base::text::short_path;
use crate::model::{Program, Sandbox, Settings};

/// Lets the program read these files and folders, and use these toolchains.
pub fn to(
    mut program: Program,
    own: impl IntoIterator<Item = PathBuf>,
    toolchains: &[Toolchain],
) -> Program {
    let mut sandbox = Sandbox { readable: own.into_iter().collect(), ..Sandbox::default() };
    for Toolchain { program: tool, parts } in toolchains {
        let new = parts.iter().filter(|part| !sandbox.readable.contains(part));
        sandbox.readable.extend(Vec::from_iter(new.cloned()));
        if Family::of(tool) == Some(Family::Node) {
            // It does not start if it is refused this file.
            program.env.insert(0, ("OPENSSL_CONF".into(), NULL_DEVICE.into()));
        }
        let Some(folder) = tool.parent().filter(|f| !sandbox.path.iter().any(|p| p == f)) else {
            continue;
        };
        sandbox.path.push(folder.to_owned());
        // Conda's launchers find their programs by this.
        if let Some(prefix) = folder.parent().filter(|prefix| prefix.join("conda-meta").exists()) {
            program.env.insert(0, ("CONDA_PREFIX".into(), prefix.into()));
        }
    }
    // The system's folders hold other versions of the same programs.
    sandbox.path.sort_by_key(|folder| folder.starts_with("/usr") || folder.starts_with("/bin"));
    Program { sandbox: Some(sandbox), ..program }
}

/// For a program that may start any of them.
pub fn every_toolchain(settings: &Settings, run: RunJob) -> Vec<Toolchain> {
    let names = Languages::programs(&settings.languages);
    names.iter().filter_map(|name| toolchain::find(name.as_ref(), "", run).ok()).collect()
}

/// What the links among a folder's files lead to outside it. A link could lead to an answer or to
/// another submission, so it must be to a header, or to a source file if `may_share_sources`.
pub fn linked_from(
    folder: &Path,
    files: &[PathBuf],
    may_share_sources: bool,
    languages: &Languages,
) -> Result<Vec<PathBuf>> {
    let inside = fs::canonicalize(folder)?;
    let mut targets = Vec::new();
    for file in files {
        let target = fs::canonicalize(file)?;
        if target.starts_with(&inside) {
            continue;
        }
        if !(is_header(&target) || (may_share_sources && languages.of_file(&target).is_some())) {
            bail!("{} is a link out of its folder, which the sandbox forbids", short_path(file));
        }
        targets.push(target);
    }
    Ok(targets)
}
