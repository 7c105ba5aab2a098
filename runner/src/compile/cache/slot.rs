//! One build in the cache, and its record.

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::base::stamp::Stamp;
use crate::compile::stack;

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    /// All that is known of a build before it runs. It is compared whole, so that no source can
    /// get another's build by having the same hash.
    pub key: String,
    /// What the compiler read, and where a new file would have been read instead.
    pub stamps: Vec<(PathBuf, Stamp)>,
    /// The user's files that went into it.
    pub inputs: Vec<PathBuf>,
    pub warnings: String,
}

/// One build's place in the cache.
pub struct Slot(pub(super) PathBuf);

impl Slot {
    pub fn folder(&self) -> PathBuf {
        self.0.join("build")
    }

    pub fn discard(&self) {
        // What cannot be removed now goes when the cache is next trimmed.
        let _ = fs::remove_dir_all(&self.0);
    }

    pub(super) fn name(&self) -> &OsStr {
        self.0.file_name().unwrap_or_default()
    }

    pub(super) fn record_file(&self) -> PathBuf {
        self.0.join("record.json")
    }

    pub(super) fn size_file(&self) -> PathBuf {
        self.0.join("size")
    }

    pub(super) fn record(&self) -> Option<Record> {
        serde_json::from_slice(&fs::read(self.record_file()).ok()?).ok()
    }

    pub(super) fn last_use(&self) -> Option<SystemTime> {
        self.size_file().metadata().and_then(|file| file.modified()).ok()
    }

    pub(super) fn recorded_size(&self) -> Option<u64> {
        fs::read_to_string(self.size_file()).ok()?.parse().ok()
    }

    pub(super) fn size(&self) -> u64 {
        let entries = WalkDir::new(self.folder()).into_iter().flatten();
        // Copies with another stack come later, and are made again if they are lost.
        let files = entries.filter(|it| it.file_type().is_file() && !stack::is_copy(it.path()));
        files.filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
    }

    /// Whether it has lost no file since it was finished.
    pub(super) fn is_whole(&self) -> bool {
        self.recorded_size().is_some_and(|recorded| self.size() >= recorded)
    }
}
