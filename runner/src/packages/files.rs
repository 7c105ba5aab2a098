//! The way to a package's files, which never leads outside it.

use std::cell::Cell;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::archive;
use crate::base::Cancel;
use crate::base::text::visible;
use crate::base::units::Bytes;
use crate::load::cases::clean;
use crate::load::solutions::visible_entries;
use crate::model::{FileError, FolderAlias};
use crate::packages::yaml::{self, Node};

const LARGEST_TEXT: Bytes = Bytes::mib(16);
const STAND_INS: &str = "made";
const MOST_ENTRIES: usize = 200_000;

/// Paths here are relative to the package, with `/` between their parts.
pub struct Files {
    /// Without any `.zip`.
    pub name: String,
    pub root: PathBuf,
    /// `root` with its links followed.
    real_root: PathBuf,
    /// The root as the user would name it, which for a zip is not where the files are.
    shown: PathBuf,
    /// For an unpacked zip, and for whatever is made from the package.
    pub scratch: TempDir,
    made: Cell<usize>,
    listed: usize,
    pub remarks: Remarks,
    /// About the package's own solutions and input validators, which only verifying needs.
    pub verifying_remarks: Remarks,
}

#[derive(Default)]
pub struct Remarks {
    /// What fails the run, though the rest is still graded.
    pub errors: Vec<FileError>,
    /// What was left aside, and changes no verdict.
    pub warnings: Vec<String>,
}

impl Files {
    pub fn open(path: &Path, cancel: &Cancel) -> Result<Self> {
        let (mut root, mut shown) = (path::absolute(path)?, path.to_owned());
        let scratch = scratch_folder(&root).context("cannot make a temporary folder")?;
        let mut name = root.canonicalize()?.file_name().unwrap_or_default().to_owned();
        if !path.is_dir() {
            name = Path::new(&name).file_stem().unwrap_or_default().to_owned();
            root = scratch.path().join("package");
            fs::create_dir(&root)?;
            archive::unpack(path, &root, cancel)
                .with_context(|| format!("cannot read {}", path.display()))?;
            while let Some(inner) = wrapped_folder(&root)? {
                shown.push(inner.file_name().unwrap_or_default());
                root = inner;
            }
        }
        Ok(Self {
            name: name.to_string_lossy().into_owned(),
            real_root: root.canonicalize()?,
            root,
            shown,
            scratch,
            made: Cell::new(0),
            listed: 0,
            remarks: Remarks::default(),
            verifying_remarks: Remarks::default(),
        })
    }

    /// A path for a message.
    pub fn show(&self, path: &str) -> String {
        visible(&*self.shown.join(path).to_string_lossy())
    }

    pub fn has(&self, path: &str) -> bool {
        self.root.join(path).symlink_metadata().is_ok()
    }

    pub fn has_folder(&self, path: &str) -> bool {
        self.root.join(path).is_dir()
    }

    /// Where a file or folder is.
    pub fn path(&self, path: &str) -> Result<PathBuf> {
        let full = self.root.join(path);
        self.confine(&full).with_context(|| self.show(path))?;
        Ok(full)
    }

    pub fn file(&self, path: &str) -> Result<PathBuf> {
        let full = self.path(path)?;
        ensure!(full.is_file(), "{}: it is not a regular file", self.show(path));
        Ok(full)
    }

    /// Where a file is, or a folder that is used with all that it holds.
    pub fn tree(&self, path: &str) -> Result<PathBuf> {
        let full = self.path(path)?;
        for (count, entry) in WalkDir::new(&full).follow_links(true).into_iter().enumerate() {
            let entry = entry.with_context(|| self.show(path))?;
            ensure!(count < MOST_ENTRIES, "{}: more than {MOST_ENTRIES} files", self.show(path));
            self.path(&entry.path().strip_prefix(&self.root)?.to_string_lossy())?;
        }
        Ok(full)
    }

    fn confine(&self, full: &Path) -> Result<()> {
        let real = full.canonicalize()?;
        ensure!(
            real.starts_with(&self.real_root),
            "it leads outside the package; if you trust it, put a copy in its place"
        );
        ensure!(real.is_file() || real.is_dir(), "it is not a regular file");
        Ok(())
    }

    /// The names in a folder, if there is one, in the order of their bytes.
    pub fn list(&mut self, folder: &str) -> Result<Vec<String>> {
        if !self.has(folder) {
            return Ok(Vec::new());
        }
        let entries = visible_entries(&self.path(folder)?)?;
        // Links can make a small package look endless.
        self.listed += entries.len();
        ensure!(self.listed <= MOST_ENTRIES, "{}: over {MOST_ENTRIES} files", self.show(folder));
        let names = entries.iter().filter_map(|entry| entry.file_name());
        let mut names = Vec::from_iter(names.map(|name| name.to_string_lossy().into_owned()));
        names.sort();
        Ok(names)
    }

    /// Likewise the programs in a folder. A README or a header beside them is not one.
    pub fn programs(&mut self, folder: &str) -> Result<Vec<String>> {
        let is_program = |name: &String| {
            let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
            !["md", "txt", "h", "hpp", "yaml"].contains(&extension) && name != "README"
        };
        Ok(self.list(folder)?.into_iter().filter(is_program).collect())
    }

    /// A small text file, however it was saved.
    pub fn text(&self, path: &str) -> Result<String> {
        let (file, mut text) = (File::open(self.file(path)?)?, Vec::new());
        let is_small = file.metadata()?.len() <= LARGEST_TEXT.0;
        ensure!(is_small, "{} is larger than {LARGEST_TEXT}", self.show(path));
        clean::copy(file.take(LARGEST_TEXT.0), &mut text).with_context(|| self.show(path))?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    /// A file that is not there reads as an empty one.
    pub fn yaml(&self, path: &str) -> Result<Node> {
        let text = if self.has(path) { self.text(path)? } else { String::new() };
        yaml::parse(text.as_bytes(), &self.show(path))
    }

    /// A place outside the package for what is made from its file at `path`, or in place of it.
    pub fn stand_in(&self, path: &str) -> Result<PathBuf> {
        let inside = archive::inside(Path::new(""), path);
        let inside =
            inside.with_context(|| format!("{}: it leads outside the package", self.show(path)))?;
        let place = self.scratch.path().join(STAND_INS).join(inside);
        place.parent().map_or(Ok(()), fs::create_dir_all)?;
        Ok(place)
    }

    /// A new folder outside the package.
    pub fn new_folder(&self) -> Result<PathBuf> {
        let folder = self.scratch.path().join(self.made.replace(self.made.get() + 1).to_string());
        fs::create_dir(&folder)?;
        Ok(folder)
    }

    /// Each folder that files are read from, and the name that the user knows it by.
    pub fn aliases(&self) -> Vec<FolderAlias> {
        let shown = path::absolute(&self.shown).unwrap_or(self.shown.clone());
        [self.root.clone(), self.scratch.path().join(STAND_INS)]
            .map(|real| FolderAlias { real, shown: shown.clone() })
            .into()
    }

    pub fn report(&mut self, error: Error) {
        self.remarks.errors.push(FileError::at(None, &error));
    }

    /// What was read, or else an error for when the package is verified.
    pub fn for_verifying<T>(&mut self, read: impl FnOnce(&Self) -> Result<T>) -> Option<T> {
        let read = read(self).map_err(|error| FileError::at(None, &error));
        read.map_err(|error| self.verifying_remarks.errors.push(error)).ok()
    }

    pub fn report_unknown_keys(&mut self, map: &Node, known: &[&str]) -> Result<()> {
        map.unknown_keys(known)?.into_iter().for_each(|error| self.report(error));
        Ok(())
    }

    pub fn warn(&mut self, path: &str, message: &str) {
        self.remarks.warnings.push(format!("{}: {message}", self.show(path)));
    }
}

/// A new folder. Builds are cached by path, so it has the same name each time if that is free.
fn scratch_folder(package: &Path) -> io::Result<TempDir> {
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(package);
    let usual =
        tempfile::Builder::new().prefix(&format!("runner-{hash:x}")).rand_bytes(0).tempdir();
    usual.or_else(|_| TempDir::with_prefix("runner-"))
}

/// The folder that is all that `folder` holds, as in most zips.
fn wrapped_folder(folder: &Path) -> Result<Option<PathBuf>> {
    let mut entries = visible_entries(folder)?;
    entries.retain(|entry| !entry.ends_with("__MACOSX"));
    Ok(entries.pop().filter(|entry| entries.is_empty() && entry.is_dir()))
}
