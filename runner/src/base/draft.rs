//! Writes files so that they appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};

use tempfile::NamedTempFile;

/// Links that lead on for longer go round in a circle.
const MOST_LINKS: usize = 40;
/// The paths of open descriptors, and of devices on Windows. Replacing the file behind one of
/// these would leave the shell writing to the old one.
const STREAMS: [&str; 5] = ["/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/", r"\\.\"];

/// Where writing to a path leads.
#[derive(PartialEq)]
pub enum Place {
    /// A pipe, a device or a descriptor, which can only be written in place.
    Stream(PathBuf),
    /// With its links resolved. It need not exist yet.
    File(PathBuf),
}

impl Place {
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut path = path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            let is_stream = STREAMS.iter().any(|start| path.to_string_lossy().starts_with(start));
            if is_stream || (path.exists() && !path.is_file()) {
                return Ok(Self::Stream(path));
            }
            match path.read_link() {
                Ok(target) => path.set_file_name(target),
                Err(_) => return Ok(Self::File(resolved(&path))),
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }
}

/// Writes a file that must not exist yet.
pub fn create(path: &Path, contents: &mut dyn Read) -> io::Result<()> {
    beside(path, contents)?.persist_noclobber(path)?;
    Ok(())
}

/// Replaces a file, or what it links to, and keeps its permissions. A stream is written in place.
pub fn replace(path: &Path, contents: &mut dyn Read) -> io::Result<()> {
    match Place::of(path)? {
        Place::Stream(path) => {
            io::copy(contents, &mut File::options().append(true).open(path)?)?;
        }
        Place::File(path) => {
            let draft = beside(&path, contents)?;
            if let Ok(old) = path.metadata() {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.persist(path)?;
        }
    }
    Ok(())
}

fn beside(path: &Path, contents: &mut dyn Read) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Made as any file is, since a temporary file's own permissions shut others out.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    io::copy(contents, &mut draft)?;
    Ok(draft)
}

/// Resolves the links in as much of an absolute path as exists.
fn resolved(path: &Path) -> PathBuf {
    match (path.canonicalize(), path.parent(), path.file_name()) {
        (Ok(real), _, _) => real,
        (Err(_), Some(folder), Some(name)) => resolved(folder).join(name),
        _ => path.to_owned(),
    }
}
