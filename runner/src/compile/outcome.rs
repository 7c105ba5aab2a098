//! What comes of compiling a program.

use std::path::PathBuf;

use crate::base::text::one_line;
use crate::model::Program;

#[derive(Clone, Debug)]
pub struct Compiled {
    pub program: Program,
    pub warnings: String,
    /// The files and folders whose change would make it another program.
    pub inputs: Vec<PathBuf>,
}

/// Why a program did not build.
#[derive(Clone, Debug)]
pub struct Failure {
    pub blame: Blame,
    /// One line that is safe to show.
    pub summary: String,
    /// What the compiler said.
    pub log: String,
    /// The files and folders whose change might mend it.
    pub inputs: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    Source,
    /// The disk is full, or a compiler or linker is missing.
    Machine,
    /// What was given names no program.
    Usage,
}

impl Failure {
    pub fn of_usage(error: &anyhow::Error) -> Self {
        let log = format!("{error:#}");
        Self { blame: Blame::Usage, summary: one_line(log.as_bytes()), log, inputs: Vec::new() }
    }

    pub fn of_source(error: &anyhow::Error) -> Self {
        Self { blame: Blame::Source, ..Self::of_usage(error) }
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self { blame: Blame::Machine, ..Self::of_usage(&error) }
    }
}

/// Such as `src/main.rs:3:9: error[E0308]: mismatched types`.
pub fn rustc_summary(log: &str) -> String {
    let mut lines = log.lines().skip_while(|line| !line.starts_with("error"));
    let error = lines.next().unwrap_or("did not build");
    let place = lines.next().and_then(|line| line.trim().strip_prefix("--> "));
    place.map_or(error.to_owned(), |place| format!("{place}: {error}"))
}
