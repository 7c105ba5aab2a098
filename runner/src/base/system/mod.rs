//! The few facts about the operating system that stages other than `execute` need.

#[allow(unsafe_code)]
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;

use std::io;
use std::path::Path;
use std::time::SystemTime;

pub use native::*;
use serde::{Deserialize, Serialize};

/// The system's record of a file.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileStatus {
    pub length: u64,
    /// Its inode, where the system tells that.
    pub number: u64,
    pub modified: SystemTime,
    /// When it got its present name or contents. `mv` and `unzip` cannot keep this time old.
    pub changed: SystemTime,
}

pub fn file_status(path: &Path) -> io::Result<FileStatus> {
    let file = path.metadata()?;
    Ok(FileStatus {
        length: file.len(),
        number: file_number(&file),
        modified: file.modified()?,
        changed: change_time(path, &file).ok_or(io::ErrorKind::Unsupported)?,
    })
}
