//! A problem with its solutions, wherever it was loaded from.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Case, Declared, Group, Package, Settings, Source, ToolTest, Verdict};

#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub name: String,
    /// The file that its settings were read from, to name in errors.
    pub manifest: Option<PathBuf>,
    pub settings: Settings,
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
