//! What cargo says of a workspace.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::base::Cancel;
use crate::base::environment::cargo;
use crate::base::trusted::run_to_end;

#[derive(Deserialize)]
pub struct Metadata {
    pub packages: Vec<Package>,
    pub workspace_root: PathBuf,
    pub target_directory: PathBuf,
}

#[derive(Clone, Deserialize)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub manifest_path: PathBuf,
    pub default_run: Option<String>,
    pub targets: Vec<PackageTarget>,
    pub dependencies: Vec<Dependency>,
    pub features: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Deserialize)]
pub struct PackageTarget {
    pub name: String,
    pub kind: Vec<String>,
    pub src_path: PathBuf,
    pub edition: Edition,
    #[serde(default, rename = "required-features")]
    pub required_features: Vec<String>,
}

#[derive(Clone, Deserialize)]
pub struct Dependency {
    pub name: String,
    pub rename: Option<String>,
    pub path: Option<PathBuf>,
    pub source: Option<String>,
    /// `dev` or `build`, unless it is an ordinary one.
    pub kind: Option<String>,
    pub optional: bool,
    pub uses_default_features: bool,
    pub features: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Edition {
    #[serde(rename = "2015")]
    E2015,
    #[serde(rename = "2018")]
    E2018,
    #[serde(rename = "2021")]
    E2021,
    #[serde(rename = "2024", other)]
    E2024,
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", 2015 + 3 * *self as u32)
    }
}

impl Metadata {
    /// Asks cargo, run in `folder`, of the workspace there, or of the one that holds `manifest`.
    pub fn read(folder: &Path, manifest: Option<&Path>, cancel: &Cancel) -> Result<Self> {
        let mut command = cargo(folder);
        command.args(["metadata", "--no-deps", "--format-version=1"]);
        if let Some(manifest) = manifest {
            command.arg("--manifest-path").arg(manifest);
        }
        let output = run_to_end(&mut command, cancel, |_| ())?;
        ensure!(output.succeeded, "cargo cannot read the workspace:\n{}", output.stderr.trim_end());
        let document = output.stdout.lines().find(|line| line.starts_with('{'));
        serde_json::from_str(document.unwrap_or_default()).context("cannot read cargo's metadata")
    }
}

impl Package {
    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().expect("a manifest lies in a folder")
    }
}

impl PackageTarget {
    pub fn is(&self, kind: &str) -> bool {
        self.kind.iter().any(|own| own == kind)
    }

    pub fn is_runnable(&self) -> bool {
        self.is("bin") || self.is("example")
    }
}
