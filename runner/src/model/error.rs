//! What goes wrong outside any run of a solution.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::base::text::short_path;

/// Something wrong that belongs to no case. It fails the run, but the rest is still graded.
#[derive(Clone, Debug)]
pub struct FileError {
    /// The file or folder at fault, if it is one.
    pub path: Option<PathBuf>,
    pub message: String,
}

impl FileError {
    pub fn new(path: &Path, message: impl ToString) -> Self {
        Self { path: Some(path.to_owned()), message: message.to_string() }
    }

    pub fn at(path: Option<&Path>, error: &anyhow::Error) -> Self {
        Self { path: path.map(Path::to_owned), message: format!("{error:#}") }
    }

    /// Its path for a report that must have one.
    pub fn place(&self) -> String {
        self.path.as_deref().map_or(".".to_owned(), short_path)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.path.as_deref().map(short_path) {
            Some(path) if !self.message.starts_with(&format!("{path}:")) => {
                write!(f, "{path}: {}", self.message)
            }
            _ => f.write_str(&self.message),
        }
    }
}
