//! A path or an argument in the form in which it is sent to another process.

use std::ffi::{OsStr, OsString};
use std::ops::Deref;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// serde refuses a `PathBuf` that is not UTF-8, and takes an `OsString` a byte at a time, which
/// under `cargo run` would add a twentieth to the cost of a small case.
#[derive(Serialize, Deserialize)]
pub enum OsText {
    Unicode(String),
    Other(OsString),
}

impl OsText {
    pub fn new(text: impl Into<OsString>) -> Self {
        text.into().into_string().map_or_else(Self::Other, Self::Unicode)
    }
}

impl Deref for OsText {
    type Target = OsStr;

    fn deref(&self) -> &OsStr {
        match self {
            Self::Unicode(text) => text.as_ref(),
            Self::Other(text) => text,
        }
    }
}

impl AsRef<OsStr> for OsText {
    fn as_ref(&self) -> &OsStr {
        self
    }
}

impl AsRef<Path> for OsText {
    fn as_ref(&self) -> &Path {
        Path::new(self)
    }
}
