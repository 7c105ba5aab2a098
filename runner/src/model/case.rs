//! A test case.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Settings, WorkingFile};

#[derive(Clone, Debug)]
pub struct Case {
    /// Its path below the problem's folder, less the extension.
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
    /// Limits and flags of its own or of its group. The programs stay those of the problem.
    pub settings: Option<Arc<Settings>>,
    /// The arguments that a solution gets.
    pub args: Vec<String>,
    /// They are copied to where a solution or an input validator runs on it.
    pub files: Vec<WorkingFile>,
    /// Under an objective, the best score of earlier runs.
    pub best: Option<f64>,
}

impl Case {
    pub fn new(name: String, input: PathBuf, expected: Option<PathBuf>) -> Self {
        Self {
            name,
            input,
            expected,
            settings: None,
            args: Vec::new(),
            files: Vec::new(),
            best: None,
        }
    }

    /// The subfolder that it lies in, which is empty at the top.
    pub fn folder(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |(folder, _)| folder)
    }
}
