//! A Cargo workspace, whose problems are binaries.

mod binaries;
mod binary;
mod cache;
mod manifest;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::{Metadata, MetadataCommand, Package};

pub use self::binary::Binary;
pub use self::manifest::Manifest;
use super::{WorkspaceMember, WorkspaceRoot};
use crate::base::text::short_path;
use crate::base::trusted::run_to_end;
use crate::base::{Cancel, environment};
use crate::load::solutions;

pub struct CargoWorkspace {
    pub root: PathBuf,
    metadata: Arc<Metadata>,
}

impl CargoWorkspace {
    /// The workspace that the manifest in `folder` belongs to.
    pub fn load(folder: &Path, cancel: &Cancel) -> Result<Self> {
        let metadata = cache::metadata(folder, cancel)
            .map_err(|error| member_without_manifest(folder).unwrap_or(error))?;
        Ok(Self { root: metadata.workspace_root.clone().into(), metadata: Arc::new(metadata) })
    }

    pub fn members(&self) -> Result<Vec<WorkspaceMember>> {
        binaries::members(&self.metadata)
    }

    /// Whether its problems are simply all of its binaries, as in a repository that was not made
    /// for the runner.
    pub fn takes_every_binary(&self) -> bool {
        binaries::takes_every_binary(&self.metadata)
    }

    pub fn package_named(&self, fits: impl Fn(&str) -> bool) -> Option<&Path> {
        let package = self.metadata.packages.iter().find(|package| {
            let mut binaries = package.targets.iter().filter(|target| target.is_bin());
            fits(&package.name) || binaries.any(|binary| fits(&binary.name))
        })?;
        Some(package.manifest_path.as_std_path())
    }
}

/// Whether the root's manifest lists a folder of this name as a member.
pub fn has_crate(root: &WorkspaceRoot, name: &str) -> bool {
    let Ok(manifest) = Manifest::read(&root.settings_file()) else { return false };
    manifest.member_folders().iter().any(|folder| folder.ends_with(name))
}

/// Cargo's description of the workspace in `folder`, as JSON. `MetadataCommand::exec` would not do,
/// since it cannot be cancelled.
fn ask_cargo(folder: &Path, cancel: &Cancel) -> Result<String> {
    let mut command = environment::cargo(folder);
    command.args(["metadata", "--no-deps", "--format-version=1"]);
    let output = run_to_end(&mut command, cancel, |_| ())?;
    ensure!(output.succeeded, "cargo cannot read the workspace:\n{}", output.stderr.trim_end());
    Ok(output.stdout.lines().find(|line| line.starts_with('{')).unwrap_or_default().to_owned())
}

fn parse(answer: &str) -> Result<Metadata> {
    MetadataCommand::parse(answer).context("cannot read cargo's metadata")
}

fn folder_of(package: &Package) -> &Path {
    package.manifest_path.parent().expect("a manifest lies in a folder").as_std_path()
}

/// A better error than cargo's, which does not say what to do, if a member has no manifest.
fn member_without_manifest(root: &Path) -> Option<anyhow::Error> {
    let is_crate = |folder: &Path| folder.join("Cargo.toml").exists();
    let manifest = root.join("Cargo.toml");
    let members = Manifest::read(&manifest).ok()?.member_folders();
    let folder = members.into_iter().find(|folder| !is_crate(folder))?;

    let entry = solutions::name_of(folder.strip_prefix(root).ok()?);
    let manifest = short_path(&manifest);
    let holds_crates = solutions::visible_entries(&folder).ok()?.iter().any(|path| is_crate(path));
    let cure = if holds_crates {
        format!(
            "It holds crates: make the `members` of {manifest} match those, as \"{entry}/*\" does, \
             and not the folder"
        )
    } else {
        format!(
            "Remove it, move it elsewhere, or add exclude = [\"{entry}\"] under [workspace] in \
             {manifest}"
        )
    };
    let folder = short_path(&folder);
    Some(anyhow!("{folder} has no Cargo.toml, so cargo cannot read the workspace\n{cure}"))
}
