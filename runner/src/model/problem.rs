//! A problem with its solutions, wherever it was loaded from.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::{Case, Declared, Group, Package, Settings, Source, ToolTest, Verdict};

#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub name: String,
    /// The file that its settings were read from, to name in errors.
    pub manifest: Option<PathBuf>,
    pub settings: Settings,
    /// Where it keeps its best scores. A package has no such file, since it is not ours to write in.
    pub bests_file: Option<PathBuf>,
    /// The source whose path the user typed to name it.
    pub typed_source: Option<PathBuf>,
    pub cases: Vec<Case>,
    /// Only some of its cases were selected, so nothing can be said of all of them.
    pub is_partial: bool,
    /// Its solution is still the template's, and the run did not name it. It is skipped.
    pub is_not_started: bool,
    pub solutions: Vec<Solution>,
    /// Some of its solutions went to other shards.
    pub has_other_solutions: bool,
    pub groups: Option<Group>,
    /// Every input must pass each of these.
    pub validators: Vec<Validator>,
    pub tool_tests: Vec<ToolTest>,
    pub package: Option<Arc<Package>>,
    /// What was left aside when it was loaded.
    pub warnings: Vec<String>,
}

impl Problem {
    pub fn time_margin(&self) -> Option<f64> {
        self.package.as_ref()?.time_margin
    }

    /// The PROBLEM of a command that grades the same solution.
    pub fn as_typed(&self) -> String {
        match &self.typed_source {
            Some(source) => source.to_string_lossy().into_owned(),
            None => self.name.clone(),
        }
    }

    /// The folders that zips were unpacked in, or that hold what was made from its package.
    pub fn temporary_folders(&self) -> impl Iterator<Item = &Path> {
        let unpacked = self.solutions.iter().filter_map(|solution| match &solution.source {
            Source::Code(code) => Some(code.unpacked.as_ref()?.folder.as_path()),
            _ => None,
        });
        let scratch = self.package.iter().flat_map(|package| &package._scratch);
        unpacked.chain(scratch.map(TempDir::path))
    }

    /// Its name alone does not tell which solution is meant.
    pub fn has_several_solutions(&self) -> bool {
        self.solutions.len() > 1 || self.has_other_solutions
    }
}

#[derive(Clone, Debug)]
pub struct Solution {
    /// Such as `src/main.rs` or `wrong_answer/narrow.cpp`.
    pub name: String,
    pub source: Source,
    /// What it must get, if it is to be verified.
    pub declared: Option<Declared>,
}

impl Solution {
    pub fn new(name: impl Into<String>, source: Source) -> Self {
        Self { name: name.into(), source, declared: None }
    }

    /// Whether a case may get this verdict without failing the run.
    pub fn permits(&self, case: &Case, verdict: Verdict) -> bool {
        match &self.declared {
            Some(declared) => declared.permits(&case.name, verdict),
            None => verdict == Verdict::Accepted,
        }
    }
}

/// A program that reads a case's input and says whether it is valid.
#[derive(Clone, Debug)]
pub struct Validator {
    pub name: String,
    pub source: Source,
    /// The exit codes that mean valid.
    pub accepting_codes: &'static [i32],
    /// By the name of the case, where it has any.
    pub args: HashMap<String, Vec<String>>,
}
