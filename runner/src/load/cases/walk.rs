//! Lists what lies in a folder of cases.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use crate::model::FileError;

/// Everything visible below `folder`.
pub fn walk(folder: &Path, errors: &mut Vec<FileError>) -> Vec<DirEntry> {
    visible(WalkDir::new(folder).min_depth(1), folder, errors)
}

/// What is visible in `folder` itself, in order, less the subfolders that are known. A walk to a
/// depth of one would open each of those, and there may be hundreds.
pub fn list(
    folder: &Path,
    is_known: impl Fn(&Path) -> bool,
    errors: &mut Vec<FileError>,
) -> Vec<DirEntry> {
    let mut paths = Vec::new();
    match fs::read_dir(folder) {
        Ok(entries) => paths.extend(entries.flatten().map(|entry| entry.path())),
        Err(_) if !folder.is_dir() => {}
        Err(cause) => errors.push(FileError::new(folder, format!("cannot be read: {cause}"))),
    }
    paths.retain(|path| !(is_known(path) && path.is_dir()));
    paths.sort();
    paths.iter().flat_map(|path| visible(WalkDir::new(path).max_depth(0), folder, errors)).collect()
}

fn visible(walker: WalkDir, folder: &Path, errors: &mut Vec<FileError>) -> Vec<DirEntry> {
    let hidden = |path: &Path| {
        let name = path.file_name().unwrap_or_default();
        path != folder && name.as_encoded_bytes().starts_with(b".")
    };
    let mut entries = Vec::new();
    for entry in walker.follow_links(true).into_iter().filter_entry(|entry| !hidden(entry.path())) {
        match entry {
            Ok(entry) => entries.push(entry),
            // An editor's lock file is a hidden link to nowhere.
            Err(error) if error.path().is_some_and(hidden) => {}
            Err(error) => {
                let cause = error.io_error().map_or("a loop of links".into(), |e| e.to_string());
                let path = error.path().unwrap_or(folder);
                errors.push(FileError::new(path, format!("cannot be read: {cause}")));
            }
        }
    }
    entries
}

/// A path below `folder` with `/` between its parts, as case names have on every system.
pub fn below(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/")
}

/// An ELF or Mach-O executable under a name that a case file might have: `a.out`, or `1`.
pub fn is_program(entry: &DirEntry) -> bool {
    const ELF: &[u8] = b"\x7fELF";
    const MACH_O: &[u8] = b"\xcf\xfa\xed\xfe";
    let may_be_one = entry.file_name() == "a.out" || entry.path().extension().is_none();
    may_be_one && matches!(start_of(entry.path(), 4).as_slice(), ELF | MACH_O)
}

/// A file of several cases, as cargo-compete writes them.
pub fn is_suite(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "yml")
        && memchr::memmem::find(&start_of(path, 512), b"type: Batch").is_some()
}

/// A file that cannot be read starts with nothing.
pub fn start_of(path: &Path, length: u64) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(length).read_to_end(&mut start));
    }
    start
}
