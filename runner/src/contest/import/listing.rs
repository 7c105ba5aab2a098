//! The files of a zip archive or a folder, within limits on their number and size.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::base::text::visible;
use crate::load::zip::{self, Kind, MOST_FILES, NOT_A_ZIP, Zip};

const IRREGULAR: &str = "not a regular file";

#[derive(Default)]
pub struct Listing {
    /// That of its folder or archive, less any extension.
    pub name: String,
    pub files: Vec<ListedFile>,
    archive: Option<Zip>,
}

pub struct ListedFile {
    /// Its path in the source, as written there. Not to be trusted.
    pub name: String,
    /// Why it cannot be taken.
    pub fault: Option<&'static str>,
    size: u64,
    place: Place,
}

enum Place {
    /// Its index among the archive's members.
    InArchive(usize),
    OnDisk(PathBuf),
    InMemory(String),
}

impl ListedFile {
    pub fn on_disk(name: String, path: &Path) -> io::Result<Self> {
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
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if kind.is_dir() {
            return Ok(Self { name, files: in_folder(path)?, archive: None });
        }
        let archive = Zip::open(path)?;
        Ok(Self { name, files: in_archive(&archive), archive: Some(archive) })
    }

    /// Copies the file at `index` to a new file.
    pub fn extract(&self, index: usize, to: &Path) -> Result<()> {
        let file = &self.files[index];
        self.copy(file, to)
            .with_context(|| format!("cannot read {} into the workspace", visible(&file.name)))
    }

    fn copy(&self, file: &ListedFile, to: &Path) -> Result<()> {
        let mut to = File::create_new(to)?;
        let contents: Box<dyn Read> = match &file.place {
            Place::InArchive(index) => {
                let zip = self.archive.as_ref().expect("only an archive has such files");
                return zip.copy(&zip.members[*index], &mut to);
            }
            Place::OnDisk(path) => Box::new(File::open(path)?),
            Place::InMemory(text) => Box::new(text.as_bytes()),
        };
        let copied = io::copy(&mut contents.take(file.size + 1), &mut to)?;
        ensure!(copied == file.size, "it is not of its stated size");
        Ok(())
    }
}

fn in_folder(folder: &Path) -> Result<Vec<ListedFile>> {
    let real_folder = folder.canonicalize()?;
    let is_visible = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_visible) {
        let entry = entry?;
        if entry.file_type().is_dir() {
            continue;
        }
        ensure!(files.len() < MOST_FILES, "it has more than {MOST_FILES} files");
        let path = entry.into_path();
        let name = path.strip_prefix(folder)?.to_string_lossy().into_owned();
        // Kattis packages link a case into several groups; a link to elsewhere is not followed.
        let stays_inside = path.canonicalize().is_ok_and(|real| real.starts_with(&real_folder));
        files.push(if stays_inside && path.is_file() {
            ListedFile::on_disk(name, &path)?
        } else {
            ListedFile { name, fault: Some(IRREGULAR), size: 0, place: Place::OnDisk(path) }
        });
    }
    zip::check_size(zip::total(files.iter().map(|file| file.size)))?;
    Ok(files)
}

fn in_archive(archive: &Zip) -> Vec<ListedFile> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for member in &archive.members {
        *counts.entry(&member.name).or_default() += 1;
    }
    let mut listed = HashSet::new();
    let mut files = Vec::new();
    for (index, member) in archive.members.iter().enumerate() {
        let name = member.name.as_str();
        let fault = match member.kind {
            Kind::Folder => continue,
            _ if counts[name] > 1 => Some("the archive has more than one file of this name"),
            Kind::Link => Some(IRREGULAR),
            Kind::File => None,
        };
        if listed.insert(name) {
            let place = Place::InArchive(index);
            files.push(ListedFile { name: name.to_owned(), fault, size: member.size, place });
        }
    }
    files
}
