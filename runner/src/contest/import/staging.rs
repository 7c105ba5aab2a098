//! Holds the files of an import until all are read, and takes them back if it cannot finish.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::{TempDir, TempPath};

use crate::base::text::short_path;

pub struct Staging {
    /// Hidden, and on the destination's file system, so that its files can be moved there.
    folder: TempDir,
    /// Each folder before the files in it.
    created: Vec<PathBuf>,
}

impl Staging {
    pub fn near(destination: &Path) -> Result<Self> {
        let existing = destination.ancestors().find(|path| path.is_dir()).unwrap_or(destination);
        let folder = TempDir::with_prefix_in(".import-", existing)
            .with_context(|| format!("cannot write in {}", short_path(existing)))?;
        Ok(Self { folder, created: Vec::new() })
    }

    /// Where the listing's file of this number waits.
    pub fn path(&self, number: usize) -> PathBuf {
        self.folder.path().join(number.to_string())
    }

    /// Gives a staged file its place, which must be vacant.
    pub fn place(&mut self, number: usize, path: &Path) -> Result<()> {
        self.move_to(number, path).with_context(|| format!("cannot write {}", short_path(path)))
    }

    fn move_to(&mut self, number: usize, path: &Path) -> io::Result<()> {
        let absent = path.ancestors().skip(1).take_while(|folder| !folder.is_dir());
        for folder in Vec::from_iter(absent).into_iter().rev() {
            fs::create_dir(folder)?;
            self.created.push(folder.to_owned());
        }
        TempPath::try_from_path(self.path(number))?.persist_noclobber(path)?;
        self.created.push(path.to_owned());
        Ok(())
    }

    /// Leaves what has been placed where it is.
    pub fn keep(mut self) {
        self.created.clear();
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        for path in self.created.iter().rev() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}
