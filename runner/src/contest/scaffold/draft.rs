//! A folder that is written aside and moved in whole: half a crate would break every cargo command.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::base::text::short_path;

/// Contents, by their path below one folder.
pub type FileTree = BTreeMap<PathBuf, Vec<u8>>;

/// What has not been moved away is removed with this.
pub struct Draft(TempDir);

impl Draft {
    /// Writes under `root`, so that moving stays on one disk.
    pub fn write(root: &Path, files: &FileTree) -> Result<Self> {
        let write = || {
            let draft = Self(TempDir::with_prefix_in(".new-", root)?);
            for (path, contents) in files {
                let path = draft.path().join(path);
                fs::create_dir_all(path.parent().unwrap_or(root))?;
                fs::write(path, contents)?;
            }
            std::io::Result::Ok(draft)
        };
        write().with_context(|| format!("cannot write in {}", short_path(root)))
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("draft")
    }

    pub fn move_to(&self, home: &Path) -> Result<()> {
        fs::create_dir_all(home.parent().unwrap_or(home))
            .and_then(|()| fs::rename(self.path(), home))
            .with_context(|| format!("cannot make {}", short_path(home)))
    }

    pub fn take_back(&self, home: &Path) -> Result<()> {
        fs::rename(home, self.path())
            .with_context(|| format!("cannot remove {}", short_path(home)))?;
        // This fails, as it should, unless the folder is now empty.
        let _ = fs::remove_dir(home.parent().unwrap_or(home));
        Ok(())
    }
}
