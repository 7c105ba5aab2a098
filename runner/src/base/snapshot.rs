//! Keeps a program's files as they were when a run began, as people edit and build meanwhile.
//!
//! A script finds its libraries from its own path, and names that path when it fails. So it runs
//! where it is for as long as it stays the same, and the copies are written only once it changes.
//!
//! Python is the exception. It takes a module's compiled form from `__pycache__` if the time and
//! the size fit, whatever the contents. A program with such a module runs as a copy from the start.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;
use std::{fmt, fs, io};

use tempfile::TempDir;

use super::system::{FileStatus, file_status, link_to, make_executable};

const PYTHON_CACHE: &str = "__pycache__";

pub struct Snapshot {
    code: Vec<SavedFile>,
    has_compiled_module: bool,
    copies: OnceLock<io::Result<TempDir>>,
}

struct SavedFile {
    path: PathBuf,
    status: FileStatus,
    contents: Vec<u8>,
}

impl Snapshot {
    /// A file that cannot be read is left out, for the program itself to fail on.
    pub fn take(code: &[PathBuf]) -> Self {
        let save = |path: &PathBuf| -> io::Result<SavedFile> {
            let status = file_status(path)?;
            Ok(SavedFile { path: path.clone(), status, contents: fs::read(path)? })
        };
        Self {
            code: code.iter().flat_map(save).collect(),
            has_compiled_module: code.iter().any(|file| is_in_python_cache(file)),
            copies: OnceLock::new(),
        }
    }

    /// Whether the originals are still this program: none has been written, moved or removed.
    pub fn can_run_in_place(&self) -> bool {
        let is_same =
            |file: &SavedFile| file_status(&file.path).is_ok_and(|now| now == file.status);
        !self.has_compiled_module && self.code.iter().all(is_same)
    }

    /// The folder of the copies, which the first call writes.
    pub fn folder(&self) -> Result<&Path, &io::Error> {
        self.copies.get_or_init(|| self.write()).as_ref().map(TempDir::path)
    }

    /// Where the copy of a file of the code lies in [`Self::folder`].
    pub fn name_of_copy(&self, original: &Path) -> Option<PathBuf> {
        self.code.iter().any(|file| file.path == original).then(|| mirrored(original))
    }

    /// Mirrors the folders on the way to the code. All else in them is linked, so that a path from a
    /// copy, such as `../lib`, still leads where it did.
    fn write(&self) -> io::Result<TempDir> {
        let root = TempDir::with_prefix("runner-before-edit-")?;
        let place_of = |original: &Path| root.path().join(mirrored(original));
        let folders =
            BTreeSet::from_iter(self.code.iter().flat_map(|f| f.path.ancestors().skip(1)));
        for folder in &folders {
            fs::create_dir_all(place_of(folder))?;
        }
        for file in &self.code {
            fs::write(place_of(&file.path), &file.contents)?;
            make_executable(&place_of(&file.path))?;
        }
        // The links come last, so that nothing is written through one.
        let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
        for entry in entries.filter(|entry| entry.file_name() != PYTHON_CACHE) {
            // This fails where a copy or a folder has the place already.
            let _ = link_to(&entry.path(), &place_of(&entry.path()));
        }
        Ok(root)
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.code.iter().map(|file| &file.path)).finish()
    }
}

/// Whether `a.py` has a `__pycache__/a.cpython-311.pyc`, of any version.
fn is_in_python_cache(file: &Path) -> bool {
    let entries = fs::read_dir(file.with_file_name(PYTHON_CACHE)).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).any(|compiled| compiled.file_prefix() == file.file_stem())
}

/// An absolute path as a relative one that cannot lead upwards.
fn mirrored(path: &Path) -> PathBuf {
    let mut below = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => below.push(name),
            Component::ParentDir => _ = below.pop(),
            _ => {}
        }
    }
    below
}
