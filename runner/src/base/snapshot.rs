//! Keeps a program's files as they were when a run began, as people edit and build meanwhile.
//!
//! A script finds its libraries from its own path, and names that path when it fails. So it runs
//! where it is for as long as it stays the same, and the copies are written only once it changes.

use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;
use std::{fmt, fs, io};

use tempfile::TempDir;

use super::system::{FileStatus, file_status, make_executable};

pub struct Snapshot {
    code: Vec<SavedFile>,
    /// Files that the code may open beside itself. They may change, and are copied as they are then.
    data: Vec<PathBuf>,
    copies: OnceLock<io::Result<TempDir>>,
}

struct SavedFile {
    path: PathBuf,
    status: FileStatus,
    contents: Vec<u8>,
}

impl Snapshot {
    /// A file that cannot be read is left out, for the program itself to fail on.
    pub fn take(code: &[PathBuf], data: Vec<PathBuf>) -> Self {
        let save = |path: &PathBuf| -> io::Result<SavedFile> {
            let status = file_status(path)?;
            Ok(SavedFile { path: path.clone(), status, contents: fs::read(path)? })
        };
        Self { code: code.iter().flat_map(save).collect(), data, copies: OnceLock::new() }
    }

    /// Whether none of the code has been written, moved or removed.
    pub fn is_intact(&self) -> bool {
        self.code.iter().all(|file| file_status(&file.path).is_ok_and(|now| now == file.status))
    }

    /// The folder of the copies, which the first call writes.
    pub fn folder(&self) -> Result<&Path, &io::Error> {
        self.copies.get_or_init(|| self.write()).as_ref().map(TempDir::path)
    }

    /// Where the copy of a file of the code lies in [`Self::folder`].
    pub fn name_of_copy(&self, original: &Path) -> Option<PathBuf> {
        self.code.iter().any(|file| file.path == original).then(|| mirrored(original))
    }

    fn write(&self) -> io::Result<TempDir> {
        let folder = TempDir::with_prefix("runner-before-edit-")?;
        let place_of = |original: &Path| -> io::Result<PathBuf> {
            let copy = folder.path().join(mirrored(original));
            fs::create_dir_all(copy.with_file_name(""))?;
            Ok(copy)
        };
        for file in self.data.iter().filter(|file| file.is_file()) {
            fs::write(place_of(file)?, fs::read(file)?)?;
        }
        for file in &self.code {
            let copy = place_of(&file.path)?;
            fs::write(&copy, &file.contents)?;
            make_executable(&copy)?;
        }
        Ok(folder)
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.code.iter().map(|file| &file.path)).finish()
    }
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
