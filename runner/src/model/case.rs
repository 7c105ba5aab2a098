//! A test case.

use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Case {
    /// Its path below the problem's folder, less the extension.
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
}
