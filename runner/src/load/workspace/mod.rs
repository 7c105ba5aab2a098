//! Finds the Cargo workspace around the current folder, and the problems in it.

mod cache;
mod manifest;
mod member;
pub mod metadata;
mod problem;
mod select;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

pub use manifest::Manifest;
pub use member::Member;
pub use problem::add_labelled_solutions;

use self::metadata::Metadata;
use super::{settings, solutions};
use crate::base::Cancel;
use crate::base::text::short_path;
use crate::model::Settings;

const WITHOUT_A_WORKSPACE: &str =
    "To grade a program without a workspace: runner judge CASES_DIR -- COMMAND";

pub struct Workspace {
    pub metadata: Metadata,
    /// In natural order of their names.
    pub members: Vec<Member>,
}

impl Workspace {
    pub fn find(cancel: &Cancel) -> Result<Self> {
        Self::load(&Self::locate()?, cancel)
    }

    /// The folder to ask cargo about.
    pub fn locate() -> Result<PathBuf> {
        let here = std::env::current_dir().context("cannot find the current folder")?;
        let manifests = || here.ancestors().filter(|folder| folder.join("Cargo.toml").is_file());
        // A crate that lies in the workspace without being a member must not hide it.
        let laid_out = manifests().find(|folder| {
            folder.join("problems").is_dir()
                || Manifest::is_of_cargo_compete(&folder.join("Cargo.toml"))
        });
        let Some(folder) = laid_out.or(manifests().next()) else {
            let advice = match here.join("compete.toml").is_file() {
                true => "Each contest of cargo-compete is a workspace: go into its folder",
                false => "To make one: runner init",
            };
            bail!(
                "no workspace here: looked for a Cargo.toml beside a problems/ folder in {} and \
                 above it\n{advice}\n{WITHOUT_A_WORKSPACE}",
                here.display()
            );
        };
        Ok(folder.to_owned())
    }

    pub fn load(folder: &Path, cancel: &Cancel) -> Result<Self> {
        let metadata = cache::metadata(folder, cancel)
            .map_err(|error| missing_manifest(folder).unwrap_or(error))?;
        Ok(Self { members: member::all(&metadata)?, metadata })
    }

    /// Whether the workspace around the current folder has this problem. Cargo, which is slow to
    /// start, is asked only if a member's folder has the name.
    pub fn has_problem(name: &str, cancel: &Cancel) -> bool {
        let Ok(root) = Self::locate() else { return false };
        let folders = Manifest::read(&root.join("Cargo.toml")).map(|root| root.member_folders());
        folders.is_ok_and(|folders| folders.iter().any(|folder| folder.ends_with(name)))
            && Self::load(&root, cancel).is_ok_and(|workspace| workspace.names().contains(&name))
    }

    pub fn root(&self) -> &Path {
        &self.metadata.workspace_root
    }

    pub fn cases_folder(&self) -> PathBuf {
        self.root().join("cases")
    }

    pub fn names(&self) -> Vec<&str> {
        self.members.iter().map(|problem| problem.name.as_str()).collect()
    }

    /// The defaults, overridden by the workspace's manifest.
    pub fn settings(&self) -> Result<Settings> {
        let manifest = self.root().join("Cargo.toml");
        settings::with_manifest(Settings::default(), &manifest, "workspace")
    }

    /// The folders whose sources go into a problem: its own and those of its path dependencies.
    pub fn source_folders<'a>(&'a self, problem: &'a Member) -> BTreeSet<&'a Path> {
        let mut folders = BTreeSet::from([problem.folder()]);
        let mut pending = vec![&problem.package];
        while let Some(package) = pending.pop() {
            for folder in package.dependencies.iter().filter_map(|used| used.path.as_deref()) {
                if folders.insert(folder) {
                    let members = self.metadata.packages.iter();
                    pending.extend(members.filter(|p| p.folder() == folder));
                }
            }
        }
        folders
    }
}

/// Cargo's message for a member's folder with no manifest does not say what to do.
fn missing_manifest(root: &Path) -> Option<anyhow::Error> {
    let (manifest, is_crate) =
        (root.join("Cargo.toml"), |at: &Path| at.join("Cargo.toml").exists());
    let folder =
        Manifest::read(&manifest).ok()?.member_folders().into_iter().find(|f| !is_crate(f))?;
    let (entry, manifest) =
        (solutions::name_of(folder.strip_prefix(root).ok()?), short_path(&manifest));
    let cure = match solutions::visible_entries(&folder).ok()?.iter().any(|inner| is_crate(inner)) {
        true => format!(
            "It holds crates: make the `members` of {manifest} match those, as \"{entry}/*\" does, and not the folder"
        ),
        false => format!(
            "Remove it, move it elsewhere, or add exclude = [\"{entry}\"] under [workspace] in {manifest}"
        ),
    };
    Some(anyhow!(
        "{} has no Cargo.toml, so cargo cannot read the workspace\n{cure}",
        short_path(&folder)
    ))
}
