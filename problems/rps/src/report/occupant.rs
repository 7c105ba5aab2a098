//! What lies where a report is to be written, and whether it is somebody's work.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::ledger::{self, Provenance};

/// How much of a file is read to tell its format.
const START: u64 = 4096;

pub enum Occupant {
    /// No file, or an empty one.
    Nothing,
    Untouched,
    Edited,
    /// It looks like such a report, but the ledger does not know it. An earlier release or another
    /// machine may have written it, and it may have been edited since.
    Unproven,
    Foreign,
}

impl Occupant {
    /// `recognises` tells `format` by the start of a file. A read-only file is an error.
    pub fn of(file: &Path, format: &str, recognises: impl Fn(&str) -> bool) -> io::Result<Self> {
        if !file.exists() {
            return Ok(Self::Nothing);
        }
        let mut start = Vec::new();
        File::options().read(true).append(true).open(file)?.take(START).read_to_end(&mut start)?;
        if start.is_empty() {
            return Ok(Self::Nothing);
        }
        let start = String::from_utf8_lossy(&start);
        Ok(match ledger::provenance(format, file)? {
            Provenance::Untouched => Self::Untouched,
            Provenance::Edited => Self::Edited,
            Provenance::Unknown if recognises(start.trim_start_matches('\u{feff}')) => {
                Self::Unproven
            }
            Provenance::Unknown => Self::Foreign,
        })
    }
}

/// Copies `grades.csv` to `grades.old.csv`, or to the first free one of `grades.old-2.csv`…
pub fn keep_copy(file: &Path) -> io::Result<PathBuf> {
    let extension = file.extension().unwrap_or_default();
    let labels = ["old".to_owned()].into_iter().chain((2..).map(|number| format!("old-{number}")));
    let mut names = labels.map(|label| file.with_extension(label).with_added_extension(extension));
    let copy =
        names.find(|name| name.symlink_metadata().is_err()).expect("the names never run out");
    fs::copy(file, &copy)?;
    Ok(copy)
}
