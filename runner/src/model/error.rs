//! What goes wrong outside any case.

use std::path::Path;

use crate::base::text::short_path;

/// Something wrong that belongs to no case. It fails the run, but the rest is still graded.
#[derive(Clone, Debug, serde::Serialize)]
pub struct FileError {
    pub path: String,
    pub message: String,
}

impl FileError {
    pub fn new(path: &Path, message: impl ToString) -> Self {
        Self { path: short_path(path), message: message.to_string() }
    }
}

impl std::fmt::Display for FileError {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.path == "." || self.message.starts_with(&format!("{}:", self.path)) {
            f.write_str(&self.message)
        } else {
            write!(f, "{}: {}", self.path, self.message)
        }
    }
}
