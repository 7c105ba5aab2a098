//! Keeps a program's files as they were when a run began, as people edit and build meanwhile.
//!
//! A script finds its libraries from its own path, and names that path when it fails. So it runs
//! where it is for as long as it stays the same, and the copies are written only once it changes.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;
use std::{fmt, fs, io};

use tempfile::TempDir;

use super::system::{FileStatus, file_status, link_to, make_executable};

pub struct Snapshot {
    code: Vec<SavedFile>,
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
        Self { code: code.iter().flat_map(save).collect(), copies: OnceLock::new() }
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
        for entry in folders.iter().flat_map(fs::read_dir).flatten().flatten() {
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
