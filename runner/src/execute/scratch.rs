//! Clearing away what programs leave behind.

use std::fs;
use std::io;
use std::path::Path;

use crate::base::system::unlock_folder;

/// Makes `folder` exist and be empty. One that already is costs no write to the disk.
pub fn empty(folder: &Path) -> io::Result<()> {
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
        return Ok(());
    }
    remove(folder)?;
    fs::create_dir(folder)
}

/// Removes whatever is at `path`, even folders that are read-only or nested to any depth.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Ok(found) if found.is_dir() => remove_folder(path),
        _ => remove_leaf(path),
    }
}

/// To Windows, a link to a folder is itself a folder.
fn remove_leaf(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| fs::remove_dir(path).map_err(|_| error))
}

/// Going down a deep tree would exhaust the length of a path, the open files or the stack. So
/// each folder is moved up into `root` before it is entered.
fn remove_folder(root: &Path) -> io::Result<()> {
    let mut vacant_names = (0u64..)
        .map(|number| root.join(number.to_string()))
        .filter(|name| name.symlink_metadata().is_err());
    let mut pending = vec![root.to_owned()];
    unlock_folder(root)?;
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(&folder)? {
            let entry = entry?;
            let path = entry.path();
            if !entry.file_type()?.is_dir() {
                remove_leaf(&path)?;
                continue;
            }
            unlock_folder(&path)?;
            if folder == root {
                pending.push(path);
            } else {
                let moved = vacant_names.next().expect("the numbers do not run out");
                fs::rename(path, &moved)?;
                pending.push(moved);
            }
        }
        if folder != root {
            fs::remove_dir(folder)?;
        }
    }
    fs::remove_dir(root)
}
