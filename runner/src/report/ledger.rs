//! Remembers which reports were written, so that one that a person has edited can be told apart.
//!
//! A CSV has no room for a checksum: Moodle and scripts read every row and column. So the
//! checksums of all formats are kept in one file in the user's cache. Each line of it holds that of
//! a report's path and that of its contents, the newest last. An untouched report is thus known
//! wherever it has been copied or moved. Without that file, every report is unknown.
//!
//! The runner and rps install separately, so each has this file. Keep the two alike.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use crate::compile::cache_folder;

/// Past this many lines, the older half is forgotten.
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
    let ledger = open().and_then(io::read_to_string).unwrap_or_default();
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
    let mut lines = Vec::new();
    ledger.read_to_end(&mut lines)?;
    if lines.len() > MOST_LINES * line.len() {
        ledger.set_len(0)?;
        ledger.rewind()?;
        ledger.write_all(&lines[lines.len() - MOST_LINES / 2 * line.len()..])?;
    }
    ledger.write_all(line.as_bytes())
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
fn checksum(format: &str, mut bytes: impl Read) -> io::Result<String> {
    let mut hasher = DefaultHasher::new();
    let mut block = format.as_bytes().to_vec();
    while !block.is_empty() {
        hasher.write(&block);
        block.clear();
        bytes.by_ref().take(1 << 16).read_to_end(&mut block)?;
    }
    Ok(format!("{:016x}", hasher.finish()))
}
