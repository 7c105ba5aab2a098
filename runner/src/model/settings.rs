//! How a problem is judged.

use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;

use crate::base::units::Bytes;

#[derive(Clone, Debug)]
pub struct Settings {
    pub time_limit: Duration,
    pub memory_limit: Bytes,
    pub output_limit: Bytes,
    pub tool_time_limit: Duration,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub comparison: Comparison,
    pub checker: Option<CommandLine>,
    pub interactor: Option<CommandLine>,
    pub checker_args: Vec<String>,
    pub protocol: Protocol,
    pub generator: Option<CommandLine>,
    pub reference: Option<CommandLine>,
    pub url: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            time_limit: Duration::from_secs(2),
            memory_limit: Bytes::mib(256),
            output_limit: Bytes::mib(256),
            tool_time_limit: Duration::from_secs(10),
            input_file: None,
            output_file: None,
            comparison: Comparison::default(),
            checker: None,
            interactor: None,
            checker_args: Vec::new(),
            protocol: Protocol::Testlib,
            generator: None,
            reference: None,
            url: None,
        }
    }
}

/// When an output counts as equal to the expected one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    pub ignore_case: bool,
    /// Tolerances are set only in [`Mode::Tokens`].
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Mode {
    #[default]
    Lines,
    Tokens,
    Exact,
}

/// How a checker or an interactor is called, and how it answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Protocol {
    Testlib,
    Kattis,
}

/// A program as a setting names it. The first word may be a target of the problem's crate.
#[derive(Clone, Debug)]
pub struct CommandLine {
    /// Never empty.
    pub words: Vec<String>,
    /// The folder that relative paths start from.
    pub base: PathBuf,
}
