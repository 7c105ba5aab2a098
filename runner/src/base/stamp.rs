//! Tells whether a file is what it was.
//!
//! Contents decide. The system's record of a file only saves reading it again: no write, move or
//! restore leaves that record as it was, since no program can set the time of change in it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::thread;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::system::{FileStatus, file_status};
use super::units::Bytes;

/// The clock that dates files moves in steps, which are at most this long.
const TICK: Duration = Duration::from_millis(16);
/// The step of a file system that keeps only whole seconds, such as FAT.
const COARSE_TICK: Duration = Duration::from_secs(2);
/// A larger file, such as a compiler or a precompiled header, is known by its status alone.
const LARGEST_HASHED: Bytes = Bytes::mib(8);
const LARGEST_READ: Bytes = Bytes::mib(4096);

/// What was at a path at one time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Stamp {
    /// Nothing that can be read.
    Absent,
    /// The hash of the names in it.
    Folder(String),
    File {
        hash: Option<String>,
        /// None if the file had just changed, so that another change could get the same time.
        status: Option<FileStatus>,
    },
}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        if path.is_dir() {
            return hash_of_names(path).map_or(Self::Absent, Self::Folder);
        }
        // Reading a device or a pipe might never end.
        if !path.is_file() {
            return Self::Absent;
        }
        let status = file_status(path).ok().filter(is_settled);
        if status.is_some_and(|status| status.length > LARGEST_HASHED.0) {
            return Self::File { hash: None, status };
        }
        hash_of_file(path).map_or(Self::Absent, |hash| Self::File { hash: Some(hash), status })
    }

    /// Whether the path still has the same contents, or still has none.
    pub fn holds_for(&self, path: &Path) -> bool {
        match self {
            Self::Absent => !path.exists(),
            Self::Folder(hash) => hash_of_names(path).is_ok_and(|now| now == *hash),
            Self::File { hash, status } => {
                let is_untouched = status.is_some() && *status == file_status(path).ok();
                is_untouched
                    || (hash.is_some() && path.is_file() && *hash == hash_of_file(path).ok())
            }
        }
    }

    /// Text for a key. Different contents never give the same.
    pub fn identity(&self) -> String {
        match self {
            Self::File { hash: Some(hash), .. } => hash.clone(),
            _ => format!("{self:?}"),
        }
    }
}

pub fn hash_of_file(path: &Path) -> io::Result<String> {
    // Some files of the system, such as those in `/proc`, give no length and never end.
    let length = path.metadata()?.len();
    if length > LARGEST_READ.0 {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let contents = File::open(path)?.take(length);
    Ok(blake3::Hasher::new().update_reader(contents)?.finalize().to_string())
}

fn hash_of_names(folder: &Path) -> io::Result<String> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.sort();
    Ok(blake3::hash(names.join("/".as_ref()).as_encoded_bytes()).to_string())
}

/// Whether any further change would get a later time.
fn is_settled(status: &FileStatus) -> bool {
    latest_meant_by(status.changed) + TICK < SystemTime::now()
}

/// A time with no fraction of a second may have been rounded down.
fn latest_meant_by(time: SystemTime) -> SystemTime {
    let is_whole = time.duration_since(UNIX_EPOCH).is_ok_and(|since| since.subsec_nanos() == 0);
    if is_whole { time + COARSE_TICK } else { time }
}

/// The moment before a build. A compiler names what it read only afterwards, and a stamp taken
/// then describes what it read only if the file has not changed since this moment.
#[derive(Clone, Copy)]
pub struct BuildStart(SystemTime);

impl BuildStart {
    /// Waits one step of the files' clock, so that every later change has a later time.
    pub fn now() -> Self {
        let now = SystemTime::now();
        thread::sleep(TICK);
        Self(now)
    }

    /// For a tool that takes longer than that step before it reads a source.
    pub fn without_waiting() -> Self {
        Self(SystemTime::now())
    }

    /// The path's stamp, unless the build may have found something else there.
    pub fn stamp(self, path: &Path) -> Option<Stamp> {
        let stamp = Stamp::of(path);
        (!self.has_changed(path)).then_some(stamp)
    }

    /// Whether the file has been written since, or it, or a folder or a link on the way to it,
    /// has been moved in.
    pub fn has_changed(self, path: &Path) -> bool {
        let changed_since = |status: &FileStatus| latest_meant_by(status.changed) > self.0;
        // Adding a file to a folder sets the folder's `changed` and `modified` together. Moving the
        // folder sets only `changed`.
        let was_moved = |folder: &Path| {
            file_status(folder).is_ok_and(|it| changed_since(&it) && it.changed != it.modified)
        };
        let is_new_link = |path: &Path| {
            let link = path.symlink_metadata().ok().filter(fs::Metadata::is_symlink);
            link.and_then(|link| link.modified().ok()).is_some_and(|made| made > self.0)
        };
        file_status(path).is_ok_and(|status| changed_since(&status))
            || path.ancestors().skip(1).any(was_moved)
            || path.ancestors().any(is_new_link)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contents_decide_whatever_the_modification_time() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        let save = |text| {
            fs::write(&path, text).unwrap();
            File::options().write(true).open(&path).unwrap().set_modified(UNIX_EPOCH).unwrap();
        };
        let absent = Stamp::of(&path);
        save("1");
        let start = BuildStart::now();
        let first = start.stamp(&path).unwrap();
        assert!(first.holds_for(&path) && !absent.holds_for(&path));
        save("2");
        assert!(!first.holds_for(&path));
        save("1");
        assert!(first.holds_for(&path));
        assert!(start.stamp(&path).is_none(), "a build may have read the 2");
    }
}
