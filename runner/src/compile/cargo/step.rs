//! One thing that cargo made from files that can change: a compiled crate, or a build script's run.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use blake3::{Hash, Hasher};
use cargo_metadata::{Artifact, BuildScript, PackageId};
use toml_edit::DocumentMut;

use super::inputs::{self, Link};
use crate::base::environment;
use crate::base::stamp::{BuildStart, hash_of_file};
use crate::compile::rustc::rival_of_module;

pub struct Step {
    pub package: PackageId,
    pub manifest: PathBuf,
    /// Tells it from the package's other steps.
    pub name: String,
    /// Of which step it is, and of the contents of what it made. `None` if those cannot be read.
    pub made: Option<Hash>,
    /// Cargo did it in this call, and did not take it for up to date.
    pub is_new: bool,
    kind: StepKind,
}

enum StepKind {
    Compilation(Box<Artifact>),
    ScriptRun(Box<BuildScript>),
}

impl Step {
    pub fn of_artifact(artifact: &Artifact) -> Self {
        let name = format!("{:?} {}", artifact.target.kind, artifact.target.name);
        // Debugging information may come as a folder, and changes no verdict.
        let files = artifact.filenames.iter().filter(|file| !file.is_dir()).map(PathBuf::from);
        let made = hash_of_made(&format!("{} {name}", artifact.package_id), files);
        Self {
            package: artifact.package_id.clone(),
            manifest: artifact.manifest_path.clone().into(),
            name,
            made,
            is_new: !artifact.fresh,
            kind: StepKind::Compilation(Box::new(artifact.clone())),
        }
    }

    /// The run of the script that the step `compiled` made, in a build that began at `started`.
    pub fn of_script(script: &BuildScript, compiled: &Step, started: BuildStart) -> Self {
        let written = inputs::files_at(script.out_dir.as_std_path(), Path::new(""));
        // Cargo's message does not say whether the script ran, but each run writes this file.
        let has_run = started.has_changed(&inputs::script_output(script));
        Self {
            package: script.package_id.clone(),
            manifest: compiled.manifest.clone(),
            name: "the run of the build script".to_owned(),
            made: hash_of_made(&format!("{script:?}"), written),
            is_new: compiled.is_new || has_run,
            kind: StepKind::ScriptRun(Box::new(script.clone())),
        }
    }

    pub fn executable(&self) -> Option<&Path> {
        let StepKind::Compilation(artifact) = &self.kind else { return None };
        Some(artifact.executable.as_ref()?.as_std_path())
    }
}

/// A step's inputs as they are now, with what it made.
pub struct StepStamp {
    /// Covers the paths and the contents of the inputs, and the contents of what was made.
    pub digest: Hash,
    pub inputs: Vec<PathBuf>,
}

/// Stamps the steps of one call of cargo, reading each file once.
pub struct Stamper<'a> {
    workspace: &'a Path,
    output_folder: &'a Path,
    configuration: Vec<PathBuf>,
    contents: HashMap<PathBuf, Option<String>>,
    manifests: HashMap<PathBuf, Option<String>>,
    /// By the folder of their package.
    links: HashMap<PathBuf, Vec<Link>>,
}

impl<'a> Stamper<'a> {
    pub fn new(workspace: &'a Path, output_folder: &'a Path) -> Self {
        Self {
            workspace,
            output_folder,
            configuration: environment::cargo_configuration(workspace),
            contents: HashMap::new(),
            manifests: HashMap::new(),
            links: HashMap::new(),
        }
    }

    /// `None` if any part of it cannot be read.
    pub fn stamp(&mut self, step: &Step) -> Option<StepStamp> {
        let listed = match &step.kind {
            StepKind::Compilation(artifact) => inputs::of_artifact(artifact, self.workspace)?,
            StepKind::ScriptRun(script) => inputs::of_script(script, step.manifest.parent()?),
        };
        let mut inputs = self.configuration.clone();
        for path in &listed {
            inputs.extend(inputs::files_at(path, self.output_folder));
            inputs.extend(rival_of_module(path).filter(|rival| rival.is_file()));
        }

        let mut digest = Hasher::new();
        digest.update(step.made?.as_bytes());
        let mut add = |path: &Path, contents: &str| {
            digest.update(path.as_os_str().as_encoded_bytes()).update(b"\0");
            digest.update(contents.as_bytes());
        };
        for file in &inputs {
            let read = || hash_of_contents(file);
            add(file, self.contents.entry(file.clone()).or_insert_with(read).as_ref()?);
        }
        for file in [step.manifest.clone(), self.workspace.join("Cargo.toml")] {
            let read = || hash_of_manifest(&file);
            add(&file, self.manifests.entry(file.clone()).or_insert_with(read).as_ref()?);
            inputs.push(file);
        }
        if step.executable().is_some() {
            for link in self.links_to(&listed, step.manifest.parent()?) {
                add(&link.path, &link.target.to_string_lossy());
                inputs.push(link.path.clone());
            }
        }
        Some(StepStamp { digest: digest.finalize(), inputs })
    }

    /// The package's links that lead to one of `files`, or to a folder above one. Cargo lists an
    /// executable's sources with such links resolved, so the list stays the same when one changes.
    fn links_to(&mut self, files: &[PathBuf], package: &Path) -> Vec<&Link> {
        let find = || inputs::links_in(package, self.output_folder);
        let links = self.links.entry(package.to_owned()).or_insert_with(find);
        if links.is_empty() {
            return Vec::new();
        }
        let files = Vec::from_iter(files.iter().flat_map(fs::canonicalize));
        let leads_to_one = |link: &&Link| files.iter().any(|file| file.starts_with(&link.target));
        links.iter().filter(leads_to_one).collect()
    }
}

fn hash_of_made(description: &str, files: impl IntoIterator<Item = PathBuf>) -> Option<Hash> {
    let mut hasher = Hasher::new();
    hasher.update(description.as_bytes());
    for file in files {
        hasher.update(hash_of_contents(&file)?.as_bytes());
    }
    Some(hasher.finalize())
}

fn hash_of_contents(file: &Path) -> Option<String> {
    // Reading a device or a pipe might never end.
    if file.is_file() { hash_of_file(file).ok() } else { None }
}

/// Leaves out the runner's own settings, so that a new time limit costs no build.
fn hash_of_manifest(path: &Path) -> Option<String> {
    let mut manifest: DocumentMut = fs::read_to_string(path).ok()?.parse().ok()?;
    for table in ["package", "workspace"] {
        if let Some(table) = manifest.get_mut(table).and_then(|table| table.as_table_like_mut()) {
            table.remove("metadata");
        }
    }
    Some(blake3::hash(manifest.to_string().as_bytes()).to_string())
}
