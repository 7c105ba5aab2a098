//! Remembers what each step has been seen to make from what.
//!
//! A step's record is a file of digests, newest first. Each covers both what was read and what was
//! made, so it stays true for ever, whoever has built in the folder since.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use blake3::Hash;

use super::folder;
use super::step::Step;
use crate::base::draft;

/// Cargo keeps several builds of one crate side by side, for other profiles, flags and features.
const MOST_DIGESTS: usize = 16;

pub struct StepRecord {
    path: PathBuf,
    digests: Vec<Hash>,
}

impl StepRecord {
    /// A record that cannot be read is empty, so its step is done again.
    pub fn read(step: &Step, output_folder: &Path) -> Self {
        let name = blake3::hash(format!("{} {}", step.manifest.display(), step.name).as_bytes());
        let path = folder::of_runner(output_folder).join("records").join(&name.to_hex()[..16]);
        let text = fs::read_to_string(&path).unwrap_or_default();
        Self { path, digests: text.lines().flat_map(Hash::from_hex).collect() }
    }

    pub fn has(&self, digest: Hash) -> bool {
        self.digests.contains(&digest)
    }

    pub fn add(mut self, digest: Hash) -> io::Result<()> {
        self.digests.insert(0, digest);
        self.digests.truncate(MOST_DIGESTS);
        let text = String::from_iter(self.digests.iter().map(|digest| format!("{digest}\n")));
        draft::replace(&self.path, &mut text.as_bytes())
    }
}
