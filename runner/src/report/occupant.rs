//! What lies where a report is to be written, and whether it is somebody's work.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::ledger::{self, Provenance};
use crate::load::cases::{FileRole, by_folder, store};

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
            return Ok(if is_part_of_a_case(file) { Self::Foreign } else { Self::Nothing });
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

/// Whether it is an input, or the expected output of one. This is what protects the empty cases
/// of a problem that the run has not loaded.
fn is_part_of_a_case(file: &Path) -> bool {
    let folder = file.with_file_name("");
    let is_input =
        |path: &PathBuf| matches!(FileRole::split(&name_of(path)), Some((_, FileRole::Input)));
    let mut inputs = Vec::from_iter(paths_in(&folder).filter(is_input));
    // The inputs of `out/large/` are in `in/large/`.
    for above in folder.ancestors().filter(|above| by_folder(&name_of(above)).is_some()) {
        let below = folder.strip_prefix(above).expect("it is an ancestor");
        for sibling in paths_in(&above.with_file_name("")) {
            if by_folder(&name_of(&sibling)) == Some(FileRole::Input) {
                inputs.extend(paths_in(&sibling.join(below)));
            }
        }
    }
    inputs.iter().any(|input| case_name(input) == case_name(file))
}

/// `1` for `1.in`, `output1.txt` or `1.txt`.
fn case_name(file: &Path) -> String {
    match FileRole::split(&name_of(file)) {
        Some((case, _)) => case,
        None => name_of(&file.with_extension("")),
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Copies `grades.csv` to `grades.old.csv`, or to the first free one of `grades.old-2.csv`…
pub fn keep_copy(file: &Path) -> io::Result<PathBuf> {
    let extension = file.extension().unwrap_or_default();
    let named = |label: &str| file.with_extension(label).with_added_extension(extension);
    let copy = named(&store::first_free("old", |label| named(label).symlink_metadata().is_err()));
    fs::copy(file, &copy)?;
    Ok(copy)
}
