//! Where reports may go, and how they get there. All is checked before the first case is run.
//!
//! A report replaces only an empty file that is no case, or an earlier report that nobody has
//! edited. Where that cannot be proven, a copy is kept. A file is replaced whole or not at all.
//! rps does the same in `report/destinations.rs`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};

use super::console::{Console, WARNING};
use super::formats::{Format, opens_with};
use super::ledger;
use super::occupant::{Occupant, keep_copy};
use super::record::Report;
use crate::base::draft::{self, Place};
use crate::base::text::short_path;
use crate::load::cases::home_of_expected;
use crate::model::Problem;

/// What the ledger calls a file that is made for submitting.
const BUNDLE: &str = "bundle";

/// The places that one run's reports go to.
pub struct Destinations<'a>(Vec<Destination<'a>>);

struct Destination<'a> {
    format: Format,
    /// As the user gave it.
    path: &'a Path,
    /// There is none for `-`, which is stdout.
    place: Option<Place>,
}

impl<'a> Destinations<'a> {
    /// Refuses a path whose writing would destroy somebody's work.
    pub fn new(wanted: impl IntoIterator<Item = (Format, Option<&'a Path>)>) -> Result<Self> {
        let mut destinations: Vec<Destination> = Vec::new();
        for (format, path) in wanted {
            let Some(path) = path else { continue };
            let flag = format!("--{}", format.name);
            let destination = Destination::new(format, path).context(flag.clone())?;
            let is_taken = destinations.iter().any(|other| other.place == destination.place);
            ensure!(!is_taken, "{flag}: another report already goes to {}", path.display());
            destinations.push(destination);
        }
        Ok(Self(destinations))
    }

    /// Refuses the file of a case or of a solution, whatever it holds.
    pub fn spare(&self, problems: &[Problem]) -> Result<()> {
        for destination in &self.0 {
            let (flag, path) = (destination.format.name, destination.path.display());
            ensure!(
                !problems.iter().flat_map(files_of).any(|file| destination.is(&file)),
                "--{flag}: {path} belongs to a case or a solution; give another name"
            );
        }
        Ok(())
    }

    /// Where the report for people goes.
    pub fn console(&self) -> Console {
        let stdout_is_taken = self.0.iter().any(|destination| destination.place.is_none());
        if stdout_is_taken { Console::Stderr } else { Console::Stdout }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn show_evidence(&self) -> bool {
        self.0.iter().any(|destination| destination.format.shows_evidence)
    }

    /// Writes every report that can be written, and returns the first error.
    pub fn write(&self, report: &Report) -> Result<()> {
        let mut result = Ok(());
        for destination in &self.0 {
            let (flag, path) = (destination.format.name, destination.path.display());
            let written = destination.write(report);
            result = result.and(written.with_context(|| format!("--{flag}: cannot write {path}")));
        }
        result
    }
}

impl<'a> Destination<'a> {
    fn new(format: Format, path: &'a Path) -> Result<Self> {
        if path == "-" {
            return Ok(Self { format, path, place: None });
        }
        let shown = path.display();
        ensure!(!path.is_dir(), "{shown} is a folder");
        let cannot_write = || format!("cannot write {shown}");
        let place = Place::of(path).with_context(cannot_write)?;
        if let Place::File(file) = &place {
            match occupant(file, &format).with_context(cannot_write)? {
                Occupant::Nothing | Occupant::Untouched | Occupant::Unproven => {}
                Occupant::Edited => bail!(
                    "{shown} has been edited since it was written; to keep the edits, rename it \
                     or give another name, and to drop them, delete it"
                ),
                Occupant::Foreign => {
                    bail!("{shown} exists and is not such a report; move it, or give another name")
                }
            }
        }
        Ok(Self { format, path, place: Some(place) })
    }

    /// Whether writing here would write to `other`.
    fn is(&self, other: &Path) -> bool {
        let Some(Place::File(file)) = &self.place else { return false };
        // A look at the names first saves resolving the path of every case.
        let names = file.file_name().zip(other.file_name());
        let may_be = names.is_some_and(|(a, b)| a.eq_ignore_ascii_case(b)) || other.is_symlink();
        may_be && Place::of(other).ok() == self.place
    }

    fn write(&self, report: &Report) -> Result<()> {
        let Format { name, seal, render, .. } = &self.format;
        let document = render(report);
        match &self.place {
            None => Console::emit(document.as_bytes())?,
            Some(Place::Stream(stream)) => draft::replace(stream, &mut document.as_bytes())?,
            Some(Place::File(file)) => {
                let document = match seal {
                    Some(seal) => seal.put_on(&document),
                    None => document,
                };
                // The file is looked at again, since it may have been saved during the run.
                replace(file, occupant(file, &self.format)?, name, document.as_bytes())?;
            }
        }
        Ok(())
    }
}

/// A report's own seal outranks the ledger, which knows only what this machine wrote.
fn occupant(file: &Path, format: &Format) -> io::Result<Occupant> {
    match (Occupant::of(file, format.name, format.recognises)?, &format.seal) {
        (Occupant::Edited | Occupant::Unproven, Some(seal)) if seal.is_intact(&fs::read(file)?) => {
            Ok(Occupant::Untouched)
        }
        (occupant, _) => Ok(occupant),
    }
}

/// Writes `file`, after keeping a copy of an occupant that is not proven to be untouched.
fn replace(file: &Path, occupant: Occupant, format: &str, contents: &[u8]) -> io::Result<()> {
    let may_hold_edits = !matches!(occupant, Occupant::Nothing | Occupant::Untouched);
    if may_hold_edits && fs::read(file)? != contents {
        let (old, copy) = (short_path(file), short_path(&keep_copy(file)?));
        let message = format!("the earlier {old} may hold edits, so it is kept as {copy}");
        Console::Stderr.labelled(WARNING, "warning:", &message);
    }
    draft::replace(file, &mut &contents[..])?;
    ledger::record(format, file, contents);
    Ok(())
}

/// The files of a problem's cases and solutions, with the expected outputs that are yet to come.
fn files_of(problem: &Problem) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for case in &problem.cases {
        files.push(case.input.clone());
        files.push(case.expected.clone().unwrap_or_else(|| home_of_expected(case)));
    }
    files.extend(problem.solutions.iter().filter_map(|s| s.source.file()).map(Path::to_owned));
    files
}

/// Whether a bundle may go to `path`. It may replace an untouched one from [`write_bundle`], and
/// one that the ledger does not know if that begins with `opening`.
pub fn may_replace(path: &Path, opening: &str) -> bool {
    let occupant = Place::of(path).and_then(|place| match place {
        Place::Stream(_) => Ok(Occupant::Nothing),
        Place::File(file) => Occupant::of(&file, BUNDLE, |start| opens_with(start, opening)),
    });
    matches!(occupant, Ok(Occupant::Nothing | Occupant::Untouched | Occupant::Unproven))
}

/// Writes a bundle whole or not at all, so that [`may_replace`] knows it even with no opening.
pub fn write_bundle(path: &Path, contents: &[u8]) -> io::Result<()> {
    match Place::of(path)? {
        Place::Stream(stream) => draft::replace(&stream, &mut &contents[..]),
        Place::File(file) => {
            replace(&file, Occupant::of(&file, BUNDLE, |_| true)?, BUNDLE, contents)
        }
    }
}
