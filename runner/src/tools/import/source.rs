//! The files of a zip archive or a folder, within limits on their number and size.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::base::text::visible;
use crate::base::units::Bytes;

const LARGEST: Bytes = Bytes::mib(1024);
const MOST_FILES: usize = 100_000;
const NO_SOURCE: &str = "it is neither a zip archive nor a folder";
const IRREGULAR: &str = "not a regular file";

#[derive(Default)]
pub struct Source {
    /// That of its folder or archive, less any extension.
    pub name: String,
    pub entries: Vec<Entry>,
    archive: Option<ZipArchive<BufReader<File>>>,
}

pub struct Entry {
    /// Its path in the source, as written there. Not to be trusted.
    pub name: String,
    /// Why it cannot be taken.
    pub fault: Option<&'static str>,
    size: u64,
    place: Place,
}

enum Place {
    InArchive(usize),
    OnDisk(PathBuf),
    InMemory(String),
}

impl Entry {
    pub fn of_text(name: String, text: &str) -> Self {
        Self { name, fault: None, size: text.len() as u64, place: Place::InMemory(text.to_owned()) }
    }
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let kind = path.metadata()?;
        ensure!(kind.is_dir() || kind.is_file(), NO_SOURCE);
        let mut source =
            if kind.is_dir() { Self::of_folder(path)? } else { Self::of_archive(path)? };
        ensure!(source.entries.len() <= MOST_FILES, "it has more than {MOST_FILES} files");
        let size = source.entries.iter().map(|entry| entry.size).fold(0, u64::saturating_add);
        ensure!(size <= LARGEST.0, "it holds {}, and the limit is {LARGEST}", Bytes(size));
        source.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Ok(source)
    }

    fn of_folder(folder: &Path) -> Result<Self> {
        let walker = WalkDir::new(folder).min_depth(1).into_iter();
        let visible = walker.filter_entry(|e| !e.file_name().as_encoded_bytes().starts_with(b"."));
        let mut entries = Vec::new();
        for entry in visible
            .filter(|e| !e.as_ref().is_ok_and(|e| e.file_type().is_dir()))
            .take(MOST_FILES + 1)
        {
            let path = entry?.into_path();
            // Kattis packages link a case into several groups; a link to elsewhere is not followed.
            let stays_inside = path.canonicalize().is_ok_and(|real| {
                folder.canonicalize().is_ok_and(|folder| real.starts_with(folder))
            });
            let file = path.metadata().ok().filter(|file| file.is_file() && stays_inside);
            entries.push(Entry {
                name: path.strip_prefix(folder)?.to_string_lossy().into_owned(),
                fault: file.is_none().then_some(IRREGULAR),
                size: file.map_or(0, |file| file.len()),
                place: Place::OnDisk(path),
            });
        }
        Ok(Self { entries, ..Self::default() })
    }

    fn of_archive(path: &Path) -> Result<Self> {
        let mut archive = ZipArchive::new(BufReader::new(File::open(path)?)).context(NO_SOURCE)?;
        let start = archive.central_directory_start();
        let mut counts = HashMap::new();
        if archive.has_duplicate_names() {
            counts = count_names(path, start).context("cannot read its list of files")?;
        }
        let mut entries = Vec::new();
        for index in 0..archive.len().min(2 * MOST_FILES) {
            let file = archive.by_index_raw(index)?;
            if !file.is_dir() {
                let fault = match counts.get(file.name_raw()) {
                    Some(2..) => Some("the archive has more than one file of this name"),
                    _ => (!file.is_file()).then_some(IRREGULAR),
                };
                let (name, size) = (file.name()?.to_string(), file.size());
                entries.push(Entry { name, fault, size, place: Place::InArchive(index) });
            }
        }
        ensure!(archive.len() <= 2 * MOST_FILES, "it has more than {MOST_FILES} files");
        Ok(Self { entries, archive: Some(archive), ..Self::default() })
    }

    /// Copies an entry to a new file.
    pub fn extract(&mut self, number: usize, to: &Path) -> Result<()> {
        let Entry { name, size, place, .. } = &self.entries[number];
        let mut copy = || {
            let file: Box<dyn Read> = match (place, &mut self.archive) {
                (Place::InArchive(index), Some(archive)) => Box::new(archive.by_index(*index)?),
                (Place::InArchive(_), None) => unreachable!("only an archive has such entries"),
                (Place::OnDisk(path), _) => Box::new(File::open(path)?),
                (Place::InMemory(text), _) => Box::new(text.as_bytes()),
            };
            let copied = io::copy(&mut file.take(size + 1), &mut File::create_new(to)?)?;
            ensure!(copied == *size, "it is not of its stated size");
            Ok(())
        };
        copy().with_context(|| format!("cannot read {} into the workspace", visible(name)))
    }
}

/// How often each name occurs in an archive's central directory, which begins at `start`.
/// The zip crate keeps one entry of each name, and does not say which had more.
fn count_names(path: &Path, start: u64) -> io::Result<HashMap<Vec<u8>, usize>> {
    let (mut file, mut counts) = (BufReader::new(File::open(path)?), HashMap::new());
    file.seek(SeekFrom::Start(start))?;
    let mut header = [0; 46];
    while file.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
        let [name, extra, comment] =
            [28, 30, 32].map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
        let mut name = vec![0; name.into()];
        file.read_exact(&mut name)?;
        file.seek_relative(i64::from(extra) + i64::from(comment))?;
        *counts.entry(name).or_default() += 1;
    }
    Ok(counts)
}
