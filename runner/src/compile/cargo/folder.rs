//! The runner's own part of a target folder.
//!
//! Cargo gives an executable its name alone, so any other build may replace `target/release/a`
//! between the end of our cargo and our reading of that file. In `target/runner` only runners
//! build, and they take turns.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result};

use crate::base::Cancel;
use crate::base::text::short_path;

/// Tells backup programs, and `cargo clean`, that a folder can be made again.
const CACHE_TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";

pub fn of_runner(output_folder: &Path) -> PathBuf {
    output_folder.join("runner")
}

/// While this lives, no other runner builds in the target folder.
pub struct Turn {
    _lock: File,
}

impl Turn {
    pub fn wait(
        output_folder: &Path,
        cancel: &Cancel,
        on_status: &mut dyn FnMut(&str),
    ) -> Result<Self> {
        let folder = of_runner(output_folder);
        let open_lock = || {
            create(output_folder)?;
            create(&folder)?;
            File::options().write(true).create(true).truncate(false).open(folder.join("lock"))
        };
        let lock =
            open_lock().with_context(|| format!("cannot write in {}", short_path(&folder)))?;

        // As cargo does, go on without the lock on a file system that has none.
        let is_taken = |lock: &File| matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        if is_taken(&lock) {
            on_status("    Blocking waiting for another runner's build");
            while is_taken(&lock) {
                cancel.check()?;
                thread::sleep(Cancel::LATENCY);
            }
        }
        Ok(Self { _lock: lock })
    }
}

/// Cargo tags a target folder only if it is the one to make it.
fn create(folder: &Path) -> io::Result<()> {
    if folder.is_dir() {
        return Ok(());
    }
    fs::create_dir_all(folder)?;
    fs::write(folder.join("CACHEDIR.TAG"), CACHE_TAG)
}
