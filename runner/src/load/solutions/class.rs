//! The sources that `runner judge` is given: one's own, or the hand-ins of a class.
//!
//! What is wrong with a hand-in becomes its `refusal`, so it is that student's CE and costs the
//! others nothing.

use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use anyhow::{Result, ensure};
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::{at, name_of};
use crate::base::Cancel;
use crate::base::litter::is_litter;
use crate::base::text::short_path;
use crate::base::units::Bytes;
use crate::load::zip::{self, Zip};
use crate::model::{Code, FileError, Solution, Source, Unpacked};

/// Every zip of a class is unpacked at once.
const LARGEST_UNPACKED: Bytes = Bytes::mib(256);

/// What a student may hand in beside a zip, and is certainly no source.
const DOCUMENTS: [&str; 9] = ["pdf", "txt", "md", "html", "doc", "docx", "odt", "png", "jpg"];

/// A solution for each path. `cases` is the folder or package that they will be graded on.
pub fn handed_in(
    paths: &[PathBuf],
    cases: &Path,
    cancel: &Cancel,
    errors: &mut Vec<FileError>,
) -> Result<Vec<Solution>> {
    let class = Class::new(paths, cases)?;
    let mut solutions = Vec::new();
    for (given, hand_in) in paths.iter().zip(&class.hand_ins) {
        // A source that comes alone is the user's own.
        let is_own = paths.len() == 1 && zip_of(given).is_none();
        if is_own || given.symlink_metadata().is_err() {
            match at(given) {
                Ok(solution) => solutions.push(solution),
                Err(error) => errors.push(FileError::at(None, &error)),
            }
            continue;
        }
        let mut code = Code { class: Some(class.folder.clone()), ..Code::at(&hand_in.path) };
        code.refusal = class.refusal_of_link(hand_in);
        if let (None, Some(zip)) = (&code.refusal, zip_of(&hand_in.path)) {
            unpack(&zip, &mut code, cancel)?;
        }
        solutions.push(Solution::new(name_of(given), Source::Code(code)));
    }
    Ok(solutions)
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

    /// A teacher may gather a class from links to elsewhere, so only some links are refused.
    fn refusal_of_link(&self, hand_in: &HandIn) -> Option<String> {
        let mut below_class = hand_in.path.ancestors().take_while(|path| *path != self.folder);
        let link = below_class.find(|path| path.is_symlink())?;
        let Some(real) = &hand_in.real else {
            return Some(format!("{} is a link that leads nowhere", short_path(link)));
        };
        let overlaps = |place: &PathBuf| real.starts_with(place) || place.starts_with(real);

        let others = self.hand_ins.iter().filter(|other| other.path != hand_in.path);
        let is_classmates = others.filter_map(|other| other.real.as_ref()).any(overlaps);
        // A classmate who is not graded this time lies in the same folder.
        let is_neighbours = link.parent()?.canonicalize().is_ok_and(|folder| overlaps(&folder));
        let is_of_cases = self.cases.as_ref().is_some_and(overlaps);
        (is_classmates || is_neighbours || is_of_cases).then(|| {
            let (link, real) = (short_path(link), short_path(real));
            format!("{link} is a link to {real}, which is not this student's work")
        })
    }
}

/// The zip that a hand-in is, or that is all its folder holds apart from documents.
fn zip_of(hand_in: &Path) -> Option<PathBuf> {
    let has_extension = |path: &Path, wanted: &str| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    };
    if hand_in.is_file() {
        return has_extension(hand_in, "zip").then(|| hand_in.to_owned());
    }
    let may_be_the_work = |entry: &DirEntry| {
        let is_document = DOCUMENTS.iter().any(|document| has_extension(entry.path(), document));
        !entry.file_type().is_dir() && !is_document
    };
    let walk = WalkDir::new(hand_in).min_depth(1).into_iter();
    let entries = walk.filter_entry(|entry| !is_litter(entry.path())).flatten();
    let mut files = entries.filter(may_be_the_work);
    let only = files.next().filter(|_| files.next().is_none())?;
    (only.file_type().is_file() && has_extension(only.path(), "zip")).then(|| only.into_path())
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
