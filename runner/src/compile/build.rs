//! Fills a build folder, unless the cache holds one that was made from the same things.
//!
//! What is known beforehand, such as the command and the sources, makes the build's key. What only
//! the compiler can tell, such as the headers, is stamped afterwards and kept in its record. A build
//! about which there is any doubt gets no record, so it serves this run alone.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::cache::{Cache, Record, Slot};
use super::outcome::Failure;
use crate::base::stamp::{BuildStart, Stamp};

/// All that is known of a build before it runs.
pub struct BuildKey {
    text: String,
    files: Vec<(PathBuf, Stamp)>,
}

/// What a compiler turned out to depend on.
#[derive(Default)]
pub struct Dependencies {
    /// The user's files that it read.
    pub own: Vec<PathBuf>,
    /// The files that it read in its own installation.
    pub installed: Vec<PathBuf>,
    /// Where a file would have made a difference, whether or not there is one.
    pub looked_at: Vec<PathBuf>,
    /// What has its stamp already: the dependencies of a build that it used, and its own products.
    pub stamped: Vec<(PathBuf, Stamp)>,
    /// It may depend on more, and nothing says on what.
    pub is_incomplete: bool,
}

/// What came of filling a build folder.
#[derive(Default)]
pub struct Made {
    pub warnings: String,
    pub dependencies: Dependencies,
}

pub struct Build {
    pub folder: PathBuf,
    pub record: Record,
}

impl BuildKey {
    /// The `recipe` holds everything but files that decides the result.
    pub fn new(recipe: &str, files: &[PathBuf]) -> Self {
        let files = Vec::from_iter(files.iter().map(|file| (file.clone(), Stamp::of(file))));
        let mut text = format!("{} {recipe}", env!("CARGO_PKG_VERSION"));
        for (file, stamp) in &files {
            let _ = write!(text, " {file:?} {}", stamp.identity());
        }
        Self { text, files }
    }

    fn held_since(&self, start: BuildStart) -> bool {
        self.files.iter().all(|(file, stamp)| stamp.holds_for(file) && !start.has_changed(file))
    }
}

impl Dependencies {
    /// None if the stamps might not describe what the compiler saw.
    fn stamps(self, start: BuildStart) -> Option<Vec<(PathBuf, Stamp)>> {
        let mut paths = [self.own, self.installed].concat();
        if self.is_incomplete || !paths.iter().all(|read| read.exists()) {
            return None;
        }
        paths.extend(self.looked_at);
        paths.sort();
        paths.dedup();
        let mut stamps = self.stamped;
        for path in paths {
            let stamp = start.stamp(&path)?;
            stamps.push((path, stamp));
        }
        Some(stamps)
    }
}

impl Build {
    fn at(slot: &Slot, record: Record) -> Self {
        Self { folder: slot.folder(), record }
    }
}

/// The build with this key, if nothing that it depends on has changed.
pub fn find(key: &BuildKey) -> Result<Option<Build>> {
    let found = Cache::shared()?.find(&key.text)?;
    Ok(found.map(|(slot, record)| Build::at(&slot, record)))
}

/// Finds the build, or else has `make` fill an empty folder.
pub fn cached(
    key: &BuildKey,
    make: impl FnOnce(&Path) -> Result<Made, Failure>,
) -> Result<Build, Failure> {
    if let Some(build) = find(key)? {
        return Ok(build);
    }
    let cache = Cache::shared()?;
    let slot = cache.start(&key.text)?;
    let start = BuildStart::now();
    let Made { warnings, dependencies } = make(&slot.folder()).inspect_err(|_| slot.discard())?;

    let mut inputs = dependencies.own.clone();
    inputs.extend(key.files.iter().map(|(file, _)| file.clone()));
    let stamps = dependencies.stamps(start);
    let is_reusable = stamps.is_some() && key.held_since(start);
    let stamps = stamps.unwrap_or_default();
    let record = Record { key: key.text.clone(), stamps, inputs, warnings };
    cache.finish(&slot, is_reusable.then_some(&record))?;
    Ok(Build::at(&slot, record))
}
