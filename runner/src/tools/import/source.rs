//! The files of a zip archive or a folder, within limits on their number and size.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::base::units::Bytes;

const LARGEST: Bytes = Bytes::mib(1024);
const MOST_FILES: usize = 100_000;

pub struct Source {
    pub entries: Vec<Entry>,
    archive: Option<ZipArchive<BufReader<File>>>,
}

pub struct Entry {
    /// Its path in the source, as written there. Not to be trusted.
    pub name: String,
    pub is_regular: bool,
    size: u64,
    place: Place,
}

enum Place {
    InArchive(usize),
    OnDisk(PathBuf),
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let kind = path.metadata()?;
        ensure!(kind.is_dir() || kind.is_file(), "it is neither a zip archive nor a folder");
        let source = if kind.is_dir() { Self::of_folder(path)? } else { Self::of_archive(path)? };
        ensure!(source.entries.len() <= MOST_FILES, "it has more than {MOST_FILES} files");
        let size = source.entries.iter().map(|entry| entry.size).fold(0, u64::saturating_add);
        ensure!(size <= LARGEST.0, "it holds {}, and the limit is {LARGEST}", Bytes(size));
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
                is_regular: file.is_some(),
                size: file.map_or(0, |file| file.len()),
                place: Place::OnDisk(path),
            });
        }
        Ok(Self { entries, archive: None })
    }

    fn of_archive(path: &Path) -> Result<Self> {
        let mut archive = ZipArchive::new(BufReader::new(File::open(path)?))
            .context("it is neither a zip archive nor a folder")?;
        let mut entries = Vec::new();
        for index in 0..archive.len().min(2 * MOST_FILES) {
            let file = archive.by_index_raw(index)?;
            if !file.is_dir() {
                let (name, is_regular, size) =
                    (file.name()?.to_string(), file.is_file(), file.size());
                entries.push(Entry { name, is_regular, size, place: Place::InArchive(index) });
            }
        }
        ensure!(archive.len() <= 2 * MOST_FILES, "it has more than {MOST_FILES} files");
        Ok(Self { entries, archive: Some(archive) })
    }

    pub fn read(&mut self, number: usize) -> Result<Vec<u8>> {
        let Entry { name, size, place, .. } = &self.entries[number];
        let mut read = || {
            let file: Box<dyn Read> = match (place, &mut self.archive) {
                (Place::InArchive(index), Some(archive)) => Box::new(archive.by_index(*index)?),
                (Place::OnDisk(path), _) => Box::new(File::open(path)?),
                (Place::InArchive(_), None) => unreachable!("only an archive has such entries"),
            };
            let mut bytes = Vec::new();
            file.take(size + 1).read_to_end(&mut bytes)?;
            ensure!(bytes.len() as u64 == *size, "it is not of its stated size");
            Ok(bytes)
        };
        read().with_context(|| format!("cannot read {name}"))
    }
}
