//! What the extension last sent for a problem. It tells a user's edit from a site's correction.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::base::text::short_path;
use crate::base::{draft, stable_hash};

#[derive(Serialize, Deserialize)]
pub struct Receipt {
    pub title: String,
    pub group: Option<String>,
    pub url: Option<String>,
    pub samples: Vec<SentSample>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SentSample {
    /// The case that holds it, or did until its user edited that.
    pub case: String,
    pub input: Fingerprint,
    pub output: Fingerprint,
    /// The case was there before the sample came, so it is never removed.
    #[serde(default)]
    pub was_there: bool,
}

/// Stands for a text, whatever the spacing at the ends of its lines.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(text: &[u8]) -> Self {
        let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
        let bytes = lines.flat_map(|line| line.trim_ascii_end().iter().chain(b"\n"));
        Self(stable_hash::extend(stable_hash::EMPTY, bytes))
    }
}

impl Receipt {
    pub fn read(path: &Path) -> Result<Option<Self>> {
        let read = || -> Result<_> {
            match fs::read_to_string(path) {
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
                text => Ok(Some(serde_json::from_str(text?.trim_start_matches('\u{feff}'))?)),
            }
        };
        read().with_context(|| format!("cannot read {}", short_path(path)))
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        draft::replace(path, &mut (serde_json::to_string_pretty(self)? + "\n").as_bytes())
            .with_context(|| format!("cannot write {}", short_path(path)))
    }
}
