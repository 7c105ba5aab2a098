//! What one `cargo build` said.

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, BuildScript, CompilerMessage, Message, PackageId};

use crate::model::Target;

/// What cargo says before it builds anything, when one package is at fault and not the workspace.
/// It has no message in JSON for these.
const REFUSALS: [&str; 3] = ["requires the features", "requires rustc", "is not supported by"];

#[derive(Default)]
pub struct Messages {
    /// What was compiled, or found up to date.
    pub artifacts: Vec<Artifact>,
    /// The runs of build scripts, new or old.
    pub scripts: Vec<BuildScript>,
    diagnostics: Vec<CompilerMessage>,
    /// Cargo got as far as compiling.
    pub finished: bool,
    pub succeeded: bool,
    pub stderr: String,
}

impl Messages {
    pub fn add(&mut self, message: Message) {
        match message {
            Message::CompilerArtifact(artifact) => self.artifacts.push(artifact),
            Message::BuildScriptExecuted(script) => self.scripts.push(script),
            Message::CompilerMessage(diagnostic) => self.diagnostics.push(diagnostic),
            Message::BuildFinished(_) => self.finished = true,
            _ => {}
        }
    }

    /// Whether cargo stopped before compiling, for a cause that is no single package's.
    pub fn blames_the_workspace(&self) -> bool {
        !self.finished && !REFUSALS.iter().any(|words| self.stderr.contains(words))
    }

    /// An error that points at a source does not count, since a source can make it say anything.
    pub fn lacks_linker(&self) -> bool {
        let mut errors = self.at_level(DiagnosticLevel::Error).map(|said| &said.message);
        errors.any(|error| error.spans.is_empty() && error.message.starts_with("linker `"))
    }

    pub fn artifact_of(&self, target: &Target) -> Result<&Artifact> {
        let is_it = |artifact: &&Artifact| {
            artifact.manifest_path == target.manifest && is_same_target(&artifact.target, target)
        };
        let found = self.artifacts.iter().find(is_it);
        found.with_context(|| format!("cargo did not say where it put {}", target.name))
    }

    /// The errors or the warnings of a target, and of the libraries that it has by path.
    pub fn said_of(&self, target: &Target, level: DiagnosticLevel) -> String {
        let concerning = self.at_level(level).filter(|said| concerns(said, target));
        concerning.filter_map(|said| said.message.rendered.as_deref()).collect()
    }

    /// The compiler's errors, or else cargo's own.
    pub fn why_not_built(&self, target: &Target) -> String {
        let errors = self.said_of(target, DiagnosticLevel::Error);
        if !errors.is_empty() {
            return errors;
        }
        self.stderr[self.stderr.find("error").unwrap_or(0)..].to_owned()
    }

    /// The files that errors point at, from the workspace's root.
    pub fn files_with_errors(&self) -> impl Iterator<Item = &str> {
        let spans = self.at_level(DiagnosticLevel::Error).flat_map(|said| &said.message.spans);
        spans.map(|span| span.file_name.as_str())
    }

    /// A crash of the compiler counts as an error.
    fn at_level(&self, level: DiagnosticLevel) -> impl Iterator<Item = &CompilerMessage> {
        self.diagnostics.iter().filter(move |said| match said.message.level {
            DiagnosticLevel::Ice => level == DiagnosticLevel::Error,
            other => level == other,
        })
    }
}

/// Whether a package is given by a path, and so has sources that can change.
pub fn is_local(package: &PackageId) -> bool {
    package.repr.contains("path+")
}

fn is_same_target(cargos: &cargo_metadata::Target, ours: &Target) -> bool {
    cargos.name == ours.name && if ours.is_example { cargos.is_example() } else { cargos.is_bin() }
}

fn concerns(said: &CompilerMessage, target: &Target) -> bool {
    if said.target.is_bin() || said.target.is_example() {
        // No two targets of one call have the same name.
        return is_same_target(&said.target, target);
    }
    target.folders.iter().any(|folder| said.target.src_path.starts_with(folder))
}
