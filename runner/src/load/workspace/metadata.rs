//! What cargo says of a workspace.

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
}

#[derive(Clone, Deserialize)]
pub struct PackageTarget {
    pub name: String,
    pub kind: Vec<String>,
    pub src_path: PathBuf,
}

#[derive(Clone, Deserialize)]
pub struct Dependency {
    pub path: Option<PathBuf>,
}

impl Metadata {
    /// Cargo's description of the workspace in `folder`, as one line of JSON.
    pub fn ask(folder: &Path, cancel: &Cancel) -> Result<String> {
        let mut command = cargo(folder);
        command.args(["metadata", "--no-deps", "--format-version=1"]);
        let output = run_to_end(&mut command, cancel, |_| ())?;
        ensure!(output.succeeded, "cargo cannot read the workspace:\n{}", output.stderr.trim_end());
        Ok(output.stdout.lines().find(|line| line.starts_with('{')).unwrap_or_default().to_owned())
    }

    pub fn parse(answer: &str) -> Result<Self> {
        serde_json::from_str(answer).context("cannot read cargo's metadata")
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
