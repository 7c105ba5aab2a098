//! What `listen` last received for a problem, and what it wrote for it.
//!
//! From this record it is known whether a case is still a sample as the page gave it, and whether
//! anyone has started on the problem.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::WorkspaceMember;
use crate::base::litter::{is_litter, is_litter_name};
use crate::base::text::short_path;
use crate::base::units::Bytes;
use crate::base::{draft, stable_hash};
use crate::load::cases::{self, clean};
use crate::load::solutions;
use crate::model::Case;

/// Neither a page's sample nor a template is as large as this, so a larger file is not read.
const LARGEST: Bytes = Bytes::mib(16);

#[derive(Default, Serialize, Deserialize)]
pub struct Receipt {
    pub title: String,
    pub group: Option<String>,
    pub url: Option<String>,
    pub samples: Vec<SentSample>,
    /// The problem's folder as `listen` made it. Empty if it was made in another way, or by a
    /// release that kept no such record.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub written: FolderContents,
}

/// Each file of a folder, by its path in there. One that cannot be read has no fingerprint.
pub type FolderContents = BTreeMap<String, Option<Fingerprint>>;

#[derive(Clone, Serialize, Deserialize)]
pub struct SentSample {
    /// The case that holds it, or did until its user edited that.
    pub case: String,
    pub input: Fingerprint,
    pub output: Fingerprint,
    /// The case was there before the sample came, so it is never removed.
    #[serde(default)]
    pub was_there: bool,
}

/// Stands for a text, whatever the spacing at the ends of its lines.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(text: &[u8]) -> Self {
        let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
        let bytes = lines.flat_map(|line| line.trim_ascii_end().iter().chain(b"\n"));
        Self(stable_hash::extend(stable_hash::EMPTY, bytes))
    }

    /// That of a file's text, in whichever encoding it was saved.
    pub fn of_file(path: &Path) -> Option<Self> {
        let file = File::open(path).ok()?;
        if Bytes(file.metadata().ok()?.len()) > LARGEST {
            return None;
        }
        Self::of_saved(file)
    }

    fn of_saved(bytes: impl Read) -> Option<Self> {
        let mut text = Vec::new();
        clean::copy(bytes, &mut text).ok()?;
        Some(Self::of(&text))
    }
}

impl Receipt {
    /// Its place in a problem's `folder`, which the problem shares if it has a `short_name`.
    pub fn path(folder: &Path, short_name: Option<&str>) -> PathBuf {
        match short_name {
            Some(name) => folder.join(format!(".received-{name}.json")),
            None => folder.join(".received.json"),
        }
    }

    pub fn read(path: &Path) -> Result<Option<Self>> {
        let cannot_read = || format!("cannot read {}", short_path(path));
        let text = match fs::read_to_string(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            text => text.with_context(cannot_read)?,
        };
        serde_json::from_str(text.trim_start_matches('\u{feff}')).with_context(cannot_read)
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let text = serde_json::to_string_pretty(self)? + "\n";
        draft::replace(path, &mut text.as_bytes())
            .with_context(|| format!("cannot write {}", short_path(path)))
    }

    /// A receipt that cannot be read excuses nothing from grading, and `listen` reports it.
    pub fn of(member: &WorkspaceMember) -> Option<Self> {
        Self::read(&Self::path(&member.folder, member.short_name())).ok()?
    }
}

/// What `folder` holds now, for a receipt's `written`.
pub fn contents_of(folder: &Path) -> FolderContents {
    files_in(folder).map(|(name, path)| (name, Fingerprint::of_file(&path))).collect()
}

/// What [`contents_of`] would say of a folder that these files were written to.
pub fn contents_with(files: &BTreeMap<PathBuf, Vec<u8>>) -> FolderContents {
    let mut contents = FolderContents::new();
    for (path, bytes) in files {
        if !path.iter().any(|part| is_litter_name(&part.to_string_lossy())) {
            contents.insert(solutions::name_of(path), Fingerprint::of_saved(&bytes[..]));
        }
    }
    contents
}

/// Whether `folder` holds just the files that were `written`, unchanged. The folder of the problem's
/// `cases` may lie in it, and those do not count.
pub(super) fn is_untouched(folder: &Path, written: &FolderContents, cases: &Path) -> bool {
    let is_of_a_case = |path: &Path| path.strip_prefix(cases).is_ok_and(cases::has_role);
    !written.is_empty()
        && files_in(folder).all(|(name, path)| written.contains_key(&name) || is_of_a_case(&path))
        && written.iter().all(|(name, &old)| Fingerprint::of_file(&folder.join(name)) == old)
}

/// Whether this `file` of `folder` is among those that were `written`, and unchanged.
pub(super) fn is_as_written(file: &Path, folder: &Path, written: &FolderContents) -> bool {
    let name = file.strip_prefix(folder).map(solutions::name_of).unwrap_or_default();
    written.get(&name).is_some_and(|&old| old == Fingerprint::of_file(file))
}

/// Takes out the cases whose input is still that of a sample. On an interactive problem's page,
/// that is the judge's side of a dialogue, and not anything that an interactor could read.
pub(super) fn leave_out_samples(member: &WorkspaceMember, cases: &mut Vec<Case>) {
    let Some(Receipt { samples, .. }) = Receipt::of(member) else { return };
    for sample in samples.iter().filter(|sample| !sample.was_there) {
        cases.retain(|case| {
            case.name != sample.case || Fingerprint::of_file(&case.input) != Some(sample.input)
        });
    }
}

/// The name and the path of each file, less those that editors and tools leave by themselves.
fn files_in(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> {
    let entries = WalkDir::new(folder).min_depth(1).into_iter();
    let entries = entries.filter_entry(|entry| !is_litter(entry.path())).flatten();
    entries.filter(|entry| !entry.file_type().is_dir()).map(move |entry| {
        let below = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        (solutions::name_of(below), entry.into_path())
    })
}
