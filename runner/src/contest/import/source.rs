//! The files of a zip archive or a folder, within limits on their number and size.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use crate::base::text::visible;
use crate::load::zip::{Kind, MOST_FILES, NOT_A_ZIP, Zip, ZipMember, check_size, total};

const IRREGULAR: &str = "not a regular file";

#[derive(Default)]
pub struct Listing {
    /// That of its folder or archive, less any extension.
    pub name: String,
    pub entries: Vec<Entry>,
    archive: Option<Zip>,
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
    pub fn of_file(name: String, path: &Path) -> io::Result<Self> {
        let size = path.metadata()?.len();
        Ok(Self { name, fault: None, size, place: Place::OnDisk(path.to_owned()) })
    }

    pub fn of_text(name: String, text: &str) -> Self {
        Self { name, fault: None, size: text.len() as u64, place: Place::InMemory(text.to_owned()) }
    }
}

impl Listing {
    pub fn open(path: &Path) -> Result<Self> {
        let kind = path.metadata()?;
        ensure!(kind.is_dir() || kind.is_file(), NOT_A_ZIP);
        let mut source =
            if kind.is_dir() { Self::of_folder(path)? } else { Self::of_archive(path)? };
        ensure!(source.entries.len() <= MOST_FILES, "it has more than {MOST_FILES} files");
        check_size(total(source.entries.iter().map(|entry| entry.size)))?;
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
        let archive = Zip::open(path)?;
        let mut counts = HashMap::<_, usize>::new();
        archive.members.iter().for_each(|member| *counts.entry(&member.name).or_default() += 1);
        let (mut entries, mut listed) = (Vec::new(), HashSet::new());
        for (index, ZipMember { name, kind, size, .. }) in archive.members.iter().enumerate() {
            let fault = match kind {
                Kind::Folder => continue,
                _ if counts[name] > 1 => Some("the archive has more than one file of this name"),
                Kind::Link => Some(IRREGULAR),
                Kind::File => None,
            };
            if listed.insert(name) {
                let place = Place::InArchive(index);
                entries.push(Entry { name: name.clone(), fault, size: *size, place });
            }
        }
        Ok(Self { entries, archive: Some(archive), ..Self::default() })
    }

    /// Copies an entry to a new file.
    pub fn extract(&self, number: usize, to: &Path) -> Result<()> {
        let Entry { name, size, place, .. } = &self.entries[number];
        let copy = || {
            let file: Box<dyn Read> = match (place, &self.archive) {
                (Place::InArchive(index), Some(zip)) => {
                    return zip.copy(&zip.members[*index], &mut File::create_new(to)?);
                }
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
