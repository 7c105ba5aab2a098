//! Builds the solution, and reads from cargo's messages which crates went into it, and how.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::base::Cancel;
use crate::base::environment::cargo;
use crate::base::trusted::run_to_end;
use crate::model::Target;

#[derive(Deserialize)]
pub struct Artifact {
    pub package_id: String,
    pub manifest_path: PathBuf,
    pub target: Unit,
    profile: Profile,
    pub features: Vec<String>,
    filenames: Vec<PathBuf>,
    pub executable: Option<PathBuf>,
}

#[derive(Deserialize)]
pub struct Unit {
    pub name: String,
    kind: Vec<String>,
    pub src_path: PathBuf,
    pub edition: String,
}

#[derive(Deserialize)]
struct Profile {
    opt_level: String,
}

/// What a build script told cargo.
#[derive(Deserialize)]
pub struct Script {
    pub package_id: String,
    pub cfgs: Vec<String>,
    pub out_dir: PathBuf,
}

pub struct Build {
    /// The libraries and procedural macros, once each, and the binary if it was built.
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<Script>,
}

impl Artifact {
    pub fn is_procedural_macro(&self) -> bool {
        self.target.kind == ["proc-macro"]
    }

    /// What `--extern` takes.
    pub fn file(&self) -> Option<&PathBuf> {
        let rlib = self.filenames.iter().find(|file| file.extension() == Some("rlib".as_ref()));
        rlib.or(self.filenames.first())
    }
}

/// Builds `binary` as the runner does when it grades it.
pub fn build(binary: &Target, cancel: &Cancel) -> Result<Build> {
    run(binary, &[], None, cancel)
}

/// Builds it so that `rustc` alone can link its libraries, whatever the user's profile says.
pub fn build_for_linking(binary: &Target, rustc: &Path, cancel: &Cancel) -> Result<Build> {
    let profile = ["--config=profile.release.lto=false", "--config=profile.release.panic='unwind'"];
    run(binary, &profile, Some(rustc), cancel)
}

fn run(binary: &Target, flags: &[&str], rustc: Option<&Path>, cancel: &Cancel) -> Result<Build> {
    let mut command = cargo(&binary.workspace);
    command.args(["build", "--quiet", "--release", "--message-format=json-render-diagnostics"]);
    command.args(flags).args(["--bin", &binary.name, "--manifest-path"]).arg(&binary.manifest);
    command.envs(rustc.map(|rustc| ("RUSTC", rustc)));
    let output = run_to_end(&mut command, cancel, |_| ())?;
    ensure!(output.succeeded, "{} does not compile:\n{}", binary.name, output.stderr.trim_end());

    let of = |reason: &str| {
        let start = format!("{{\"reason\":\"{reason}\"");
        output.stdout.lines().filter(move |line| line.starts_with(&start))
    };
    let unreadable = "cannot read cargo's messages";
    let artifacts = of("compiler-artifact").map(serde_json::from_str);
    let mut artifacts: Vec<Artifact> = artifacts.collect::<Result<_, _>>().context(unreadable)?;
    artifacts.retain(|artifact| artifact.target.kind != ["custom-build"]);
    // A library that a macro or a build script uses too is built again for it, unoptimised.
    let key = |it: &Artifact| (it.package_id.clone(), it.executable.is_some());
    artifacts.sort_by_key(|artifact| (key(artifact), artifact.profile.opt_level == "0"));
    artifacts.dedup_by_key(|artifact| key(artifact));
    let scripts = of("build-script-executed").map(serde_json::from_str);
    Ok(Build { artifacts, scripts: scripts.collect::<Result<_, _>>().context(unreadable)? })
}
