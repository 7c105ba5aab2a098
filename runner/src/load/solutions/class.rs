//! The sources that `runner judge` is given: one's own, or the hand-ins of a class.
//!
//! What is wrong with a hand-in becomes its `refusal`, so it is that student's CE and costs the
//! others nothing.

use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use anyhow::{Result, bail, ensure};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::{at, has_extension, has_scripts, is_source, name_of};
use crate::base::Cancel;
use crate::base::litter::is_litter;
use crate::base::text::short_path;
use crate::base::units::Bytes;
use crate::load::cases;
use crate::load::zip::{self, Zip};
use crate::model::{Code, FileError, Settings, Solution, Source, Unpacked};

/// Every zip of a class is unpacked at once.
const LARGEST_UNPACKED: Bytes = Bytes::mib(256);

#[derive(Default)]
pub struct HandedIn {
    pub solutions: Vec<Solution>,
    pub warnings: Vec<String>,
}

/// A solution for each path. `cases` is the folder or package that they will be graded on.
pub fn handed_in(
    paths: &[PathBuf],
    cases: &Path,
    settings: &Settings,
    cancel: &Cancel,
    errors: &mut Vec<FileError>,
) -> Result<HandedIn> {
    let class = Class::new(paths, cases)?;
    let mut all = HandedIn::default();
    for (given, hand_in) in paths.iter().zip(&class.hand_ins) {
        // A source that comes alone is the user's own.
        let is_own = paths.len() == 1 && zip_of(given, settings).is_none();
        if is_own || given.symlink_metadata().is_err() {
            match at(given) {
                Ok(solution) => all.solutions.push(solution),
                Err(error) => errors.push(FileError::at(None, &error)),
            }
            continue;
        }
        let mut code = Code { class: Some(class.folder.clone()), ..Code::at(&hand_in.path) };
        match class.check_links(hand_in) {
            Ok(warning) => {
                all.warnings.extend(warning);
                if let Some(zip) = zip_of(&hand_in.path, settings) {
                    unpack(&zip, &mut code, cancel)?;
                }
            }
            Err(refusal) => code.refusal = Some(refusal.to_string()),
        }
        all.solutions.push(Solution::new(name_of(given), Source::Code(code)));
    }
    Ok(all)
}

struct Class {
    /// The nearest folder that holds every hand-in.
    folder: PathBuf,
    hand_ins: Vec<HandIn>,
    /// With its links followed.
    cases: Option<PathBuf>,
}

struct HandIn {
    path: PathBuf,
    /// With its links followed, if they lead anywhere.
    real: Option<PathBuf>,
}

impl Class {
    fn new(paths: &[PathBuf], cases: &Path) -> Result<Self> {
        let mut hand_ins = Vec::new();
        for given in paths {
            // With a slash at its end, a link to a folder would not be seen as a link.
            let path: PathBuf = path::absolute(given)?.components().collect();
            hand_ins.push(HandIn { real: path.canonicalize().ok(), path });
        }
        let holds_all = |folder: &&Path| hand_ins.iter().all(|it| it.path.starts_with(folder));
        let folder = hand_ins.first().and_then(|it| it.path.ancestors().skip(1).find(holds_all));
        let folder = folder.map(Path::to_owned).unwrap_or_default();
        Ok(Self { folder, hand_ins, cases: cases.canonicalize().ok() })
    }

    /// Refuses a link to a classmate or to the cases. One that leaves the class's folder is followed,
    /// since a teacher may gather a class from links. Returns a warning if a folder on the way, such
    /// as `latest`, leads elsewhere in the class's folder.
    fn check_links(&self, hand_in: &HandIn) -> Result<Option<String>> {
        let below_class = hand_in.path.ancestors().take_while(|path| *path != self.folder);
        let below_class = Vec::from_iter(below_class);
        let Some(link) = below_class.iter().find(|path| path.is_symlink()) else { return Ok(None) };
        let Some(real) = &hand_in.real else {
            bail!("{} is a link that leads nowhere", short_path(link));
        };
        let fact =
            format!("{} is a link to {}", short_path(link), short_path(&link.canonicalize()?));

        // A classmate who is not graded this time lies elsewhere in the class's folder.
        let class = self.folder.canonicalize()?;
        let own_place = class.join(below_class[below_class.len() - 1].strip_prefix(&self.folder)?);
        let is_elsewhere_in_class = real.starts_with(&class) && !real.starts_with(own_place);

        let others = self.hand_ins.iter().filter(|other| other.path != hand_in.path);
        let is_classmates = others.flat_map(|other| &other.real).any(|other| overlap(real, other))
            || (is_elsewhere_in_class && hand_in.path.is_symlink());
        ensure!(
            !is_classmates && !self.is_of_cases(real),
            "{fact}, which is not this student's work"
        );
        Ok(is_elsewhere_in_class.then(|| format!("{fact}, which is graded in its place")))
    }

    /// Where the sources lie among the cases, as in `judge . a.py b.py`, only a case's file counts.
    fn is_of_cases(&self, real: &Path) -> bool {
        let Some(cases) = &self.cases else { return false };
        let holds_class = self.folder.canonicalize().is_ok_and(|class| class.starts_with(cases));
        match real.strip_prefix(cases) {
            Ok(below) if holds_class => cases::has_role(below),
            _ => overlap(real, cases),
        }
    }
}

fn overlap(a: &Path, b: &Path) -> bool {
    a.starts_with(b) || b.starts_with(a)
}

/// The zip that a hand-in is, or the only one in a folder that holds no program.
fn zip_of(hand_in: &Path, settings: &Settings) -> Option<PathBuf> {
    if hand_in.is_file() {
        return has_extension(hand_in, "zip").then(|| hand_in.to_owned());
    }
    let walk = WalkDir::new(hand_in).min_depth(1).into_iter();
    let mut zips = Vec::new();
    for entry in walk.filter_entry(|entry| !is_litter(entry.path())).flatten() {
        if entry.path().is_file() && is_source(entry.path(), settings) {
            return None;
        }
        if entry.file_type().is_file() && has_extension(entry.path(), "zip") {
            zips.push(entry.into_path());
        }
    }
    if zips.len() == 1 && !has_scripts(hand_in) { zips.pop() } else { None }
}

/// Makes `code` the contents of a zip, or refuses it if the zip is at fault.
fn unpack(zip: &Path, code: &mut Code, cancel: &Cancel) -> Result<()> {
    let temporary = TempDir::with_prefix("runner-")?;
    // A program's main file may be the one named after its folder.
    let stem = Path::new(zip.file_stem().unwrap_or_default());
    let folder = temporary.path().join(stem.file_name().unwrap_or("zip".as_ref()));
    fs::create_dir_all(&folder)?;

    let unpacked = Zip::open(zip).and_then(|archive| {
        let size = archive.size();
        ensure!(size <= LARGEST_UNPACKED, "it holds {size}, and the limit is {LARGEST_UNPACKED}");
        zip::unpack(&archive, &folder, cancel)
    });
    cancel.check()?;
    match unpacked.map_err(|error| error.context(format!("cannot read {}", short_path(zip)))) {
        Ok(()) => {
            code.path = only_folder_in(&folder).unwrap_or_else(|| folder.clone());
            let unpacked = Unpacked { zip: zip.to_owned(), folder, _temporary: temporary };
            code.unpacked = Some(Arc::new(unpacked));
        }
        Err(error) if is_out_of_room(&error) => return Err(error),
        Err(error) => code.refusal = Some(format!("{error:#}")),
    }
    Ok(())
}

/// The folder that was zipped, if the zip holds nothing beside it.
fn only_folder_in(top: &Path) -> Option<PathBuf> {
    let entries = fs::read_dir(top).ok()?.flatten().map(|entry| entry.path());
    let mut entries = entries.filter(|path| !is_litter(path));
    entries.next().filter(|only| only.is_dir() && entries.next().is_none())
}

fn is_out_of_room(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    matches!(kind, Some(io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded))
}
