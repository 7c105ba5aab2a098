//! The one way to a package's files. It checks where each path leads, and collects what is wrong.

use std::cell::Cell;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::links::LinkBounds;
use crate::base::Cancel;
use crate::base::text::visible;
use crate::base::units::Bytes;
use crate::load::solutions::visible_entries;
use crate::load::zip::{self, Zip};
use crate::model::{FileError, FolderAlias, WorkingFile};
use crate::packages::yaml::{self, Node};

const LARGEST_TEXT: Bytes = Bytes::mib(16);
const STAND_INS: &str = "made";
const MOST_ENTRIES: usize = 200_000;

/// Paths here are relative to the package, with `/` between their parts.
pub struct PackageFiles {
    /// Without any `.zip`.
    pub name: String,
    pub root: PathBuf,
    bounds: LinkBounds,
    /// The root as the user would name it, which for a zip is not where the files are.
    shown: PathBuf,
    /// For an unpacked zip, and for whatever is made from the package.
    pub scratch: TempDir,
    folders_made: Cell<usize>,
    entries_listed: usize,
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

impl PackageFiles {
    pub fn open(path: &Path, cancel: &Cancel) -> Result<Self> {
        let mut root = path::absolute(path)?;
        let mut shown = path.to_owned();
        let real =
            root.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
        let scratch = scratch_folder(&root).context("cannot make a temporary folder")?;
        let mut name = real.file_name().unwrap_or_default().to_owned();
        let mut bounds = LinkBounds::of_folder(real);
        if !path.is_dir() {
            name = Path::new(&name).file_stem().unwrap_or_default().to_owned();
            root = scratch.path().join("package");
            fs::create_dir(&root)?;
            Zip::open(path)
                .and_then(|archive| zip::unpack(&archive, &root, cancel))
                .with_context(|| format!("cannot read {}", path.display()))?;
            while let Some(inner) = wrapped_folder(&root)? {
                shown.push(inner.file_name().unwrap_or_default());
                root = inner;
            }
            bounds = LinkBounds::of_zip(root.canonicalize()?);
        }
        Ok(Self {
            name: name.to_string_lossy().into_owned(),
            bounds,
            root,
            shown,
            scratch,
            folders_made: Cell::new(0),
            entries_listed: 0,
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
        self.bounds.check(&full).with_context(|| self.show(path))?;
        Ok(full)
    }

    pub fn file(&self, path: &str) -> Result<PathBuf> {
        let full = self.path(path)?;
        ensure!(full.is_file(), "{}: it is not a regular file", self.show(path));
        Ok(full)
    }

    /// Where a program or one of its files is, which may be code that the contest shares.
    pub fn code_path(&self, path: &str) -> Result<PathBuf> {
        let full = self.root.join(path);
        self.bounds.check_code(&full).with_context(|| self.show(path))?;
        Ok(full)
    }

    /// The files at any depth in a folder that a program is given, but for the hidden ones.
    pub fn files_below(&self, folder: &str) -> Result<Vec<WorkingFile>> {
        let full = self.path(folder)?;
        ensure!(full.is_dir(), "{}: it is not a folder", self.show(folder));
        let walk = WalkDir::new(&full).min_depth(1).follow_links(true).sort_by_file_name();
        let entries = walk
            .into_iter()
            .filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let mut files = Vec::new();
        for (count, entry) in entries.enumerate() {
            let source = entry.with_context(|| self.show(folder))?.into_path();
            ensure!(count < MOST_ENTRIES, "{}: more than {MOST_ENTRIES} files", self.show(folder));
            self.code_path(&source.strip_prefix(&self.root)?.to_string_lossy())?;
            if source.is_file() {
                files.push(WorkingFile { name: source.strip_prefix(&full)?.to_owned(), source });
            }
        }
        Ok(files)
    }

    /// The names in a folder, if there is one, in the order of their bytes.
    pub fn list(&mut self, folder: &str) -> Result<Vec<String>> {
        if !self.has(folder) {
            return Ok(Vec::new());
        }
        let entries = visible_entries(&self.path(folder)?)?;
        // Links can make a small package look endless.
        self.entries_listed += entries.len();
        ensure!(
            self.entries_listed <= MOST_ENTRIES,
            "{}: over {MOST_ENTRIES} files",
            self.show(folder)
        );
        let names = entries.iter().filter_map(|entry| entry.file_name());
        let mut names: Vec<String> = names.map(|name| name.to_string_lossy().into()).collect();
        names.sort();
        Ok(names)
    }

    /// A small text file, in UTF-8 or in the encoding that its byte-order mark names.
    pub fn text(&self, path: &str) -> Result<String> {
        let file = self.file(path)?;
        let is_small = file.metadata()?.len() <= LARGEST_TEXT.0;
        ensure!(is_small, "{} is larger than {LARGEST_TEXT}", self.show(path));
        let bytes = fs::read(file).with_context(|| self.show(path))?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Ok(text.into_owned())
    }

    /// A file that is not there reads as an empty one.
    pub fn yaml(&self, path: &str) -> Result<Node> {
        let text = if self.has(path) { self.text(path)? } else { String::new() };
        yaml::parse(text.as_bytes(), &self.show(path))
    }

    /// A place outside the package for what is made from its file at `path`, or in place of it.
    pub fn stand_in(&self, path: &str) -> Result<PathBuf> {
        let inside = zip::inside(Path::new(""), path);
        let inside =
            inside.with_context(|| format!("{}: it leads outside the package", self.show(path)))?;
        let place = self.scratch.path().join(STAND_INS).join(inside);
        if let Some(folder) = place.parent() {
            fs::create_dir_all(folder)?;
        }
        Ok(place)
    }

    /// A new folder outside the package.
    pub fn new_folder(&self) -> Result<PathBuf> {
        let number = self.folders_made.get();
        self.folders_made.set(number + 1);
        let folder = self.scratch.path().join(number.to_string());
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
        match read(self) {
            Ok(value) => Some(value),
            Err(error) => {
                self.verifying_remarks.errors.push(FileError::at(None, &error));
                None
            }
        }
    }

    pub fn report_unknown_keys(&mut self, map: &Node, known: &[&str]) -> Result<()> {
        for error in map.unknown_keys(known)? {
            self.report(error);
        }
        Ok(())
    }

    pub fn warn(&mut self, path: &str, message: &str) {
        self.remarks.warnings.push(format!("{}: {message}", self.show(path)));
    }

    /// A warning that is given only when the package is verified.
    pub fn warn_verifier(&mut self, path: &str, message: &str) {
        self.verifying_remarks.warnings.push(format!("{}: {message}", self.show(path)));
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
    match &entries[..] {
        [only] if only.is_dir() => Ok(Some(only.clone())),
        _ => Ok(None),
    }
}
