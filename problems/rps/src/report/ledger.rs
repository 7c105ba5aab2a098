//! Remembers which reports were written, so that one that a person has edited can be told apart.
//!
//! A CSV has no room for a checksum: Moodle and scripts read every row and column. So the
//! checksums of all formats are kept in one file in the user's cache. Each line of it holds that of
//! a report's path and that of its contents, the newest last. An untouched report is thus known
//! wherever it has been copied or moved. Without that file, every report is unknown.
//!
//! The runner and rps install separately, so each has this file. Keep the two alike.

use std::collections::HashSet;
use std::env;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

/// At this many lines, the ledger is [`shortened`].
const MOST_LINES: usize = 8000;

pub enum Provenance {
    /// These very contents were written as a report of this format.
    Untouched,
    /// A report of this format was written to this path, and the contents are no longer those.
    Edited,
    Unknown,
}

/// `file` is a path with no links in it.
pub fn provenance(format: &str, file: &Path) -> io::Result<Provenance> {
    let place = checksum(format, file.as_os_str().as_encoded_bytes())?;
    let contents = checksum(format, File::open(file)?)?;
    let ledger = open().and_then(|mut ledger| read(&mut ledger)).unwrap_or_default();
    Ok(if ledger.lines().any(|line| line.ends_with(&contents)) {
        Provenance::Untouched
    } else if ledger.lines().any(|line| line.starts_with(&place)) {
        Provenance::Edited
    } else {
        Provenance::Unknown
    })
}

/// Notes a report that has been written. A report is worth having even where that fails.
pub fn record(format: &str, file: &Path, contents: impl Read) {
    let _ = try_record(format, file, contents);
}

fn try_record(format: &str, file: &Path, contents: impl Read) -> io::Result<()> {
    let place = checksum(format, file.as_os_str().as_encoded_bytes())?;
    let line = format!("{place} {}\n", checksum(format, contents)?);
    let mut ledger = open()?;
    let text = read(&mut ledger)?;
    if text.lines().count() >= MOST_LINES {
        // It is written over before it is cut, so that a full disk cannot leave it empty.
        let kept = shortened(&text);
        ledger.rewind()?;
        ledger.write_all(kept.as_bytes())?;
        ledger.set_len(kept.len() as u64)?;
    }
    ledger.write_all(line.as_bytes())
}

/// Only the newest line of each path, so that a report that is written over and over does not
/// push out the others. Of those lines, the oldest go if they are too many.
fn shortened(ledger: &str) -> String {
    let mut places = HashSet::new();
    let mut kept = Vec::new();
    for line in ledger.split_inclusive('\n').rev() {
        let is_newest = places.insert(line.split(' ').next());
        if is_newest && kept.len() < MOST_LINES / 2 {
            kept.push(line);
        }
    }
    kept.into_iter().rev().collect()
}

/// Damage to one line leaves the others of use.
fn read(ledger: &mut File) -> io::Result<String> {
    let mut bytes = Vec::new();
    ledger.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The ledger, locked against other runs until it is dropped.
fn open() -> io::Result<File> {
    let folder = cache_folder().ok_or(io::ErrorKind::NotFound)?;
    fs::create_dir_all(&folder)?;
    let path = folder.join("written-reports");
    let ledger = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    ledger.lock()?;
    Ok(ledger)
}

/// Another version of Rust may hash differently, which is the same as losing the ledger.
pub fn checksum(format: &str, mut bytes: impl Read) -> io::Result<String> {
    let mut hasher = DefaultHasher::new();
    let mut block = format.as_bytes().to_vec();
    while !block.is_empty() {
        hasher.write(&block);
        block.clear();
        bytes.by_ref().take(1 << 16).read_to_end(&mut block)?;
    }
    Ok(format!("{:016x}", hasher.finish()))
}

fn cache_folder() -> Option<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME").filter(|value| !value.is_empty());
    let caches = chosen.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")))?;
    Some(caches.join("rps"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_ledger_forgets_repeats_first_and_then_the_oldest_paths() {
        let repeats = String::from_iter((1..=MOST_LINES).map(|n| format!("watched {n}\n")));
        assert_eq!(shortened(&format!("grades 0\n{repeats}")), "grades 0\nwatched 8000\n");

        let paths = |first| String::from_iter((first..MOST_LINES).map(|n| format!("{n} 0\n")));
        assert_eq!(shortened(&paths(0)), paths(MOST_LINES / 2));
    }
}
