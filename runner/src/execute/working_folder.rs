//! The folder in which a program starts: it holds the program's own files, and nothing else.

use std::fs::{self, DirEntry};
use std::io;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};

use super::scratch;
use crate::base::text::short_path;
use crate::model::WorkingFile;

/// Comparing a larger file would cost more than copying it.
const LARGEST_COMPARED: u64 = 64 << 10;

/// Of two files with one name, the later wins.
pub fn fill(folder: &Path, files: &[WorkingFile]) -> Result<()> {
    // Most programs leave the folder as they found it, and then nothing need be written.
    if holds_exactly(folder, files).unwrap_or(false) {
        return Ok(());
    }
    scratch::empty(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    for file in files {
        copy_into(folder, file).with_context(|| {
            format!("cannot copy {} to the working folder", short_path(&file.source))
        })?;
    }
    Ok(())
}

fn holds_exactly(folder: &Path, files: &[WorkingFile]) -> io::Result<bool> {
    let mut count = 0;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        match files.iter().find(|file| file.name == entry.file_name()) {
            Some(file) if is_copy_of(&entry, &file.source)? => count += 1,
            _ => return Ok(false),
        }
    }
    Ok(count == files.len())
}

fn is_copy_of(entry: &DirEntry, source: &Path) -> io::Result<bool> {
    let (copy, original) = (entry.metadata()?, source.metadata()?);
    Ok(copy.is_file()
        && copy.permissions() == original.permissions()
        && copy.len() == original.len()
        && copy.len() <= LARGEST_COMPARED
        && fs::read(entry.path())? == fs::read(source)?)
}

/// The copy keeps the file's mode, so that a script can still be run.
fn copy_into(folder: &Path, file: &WorkingFile) -> Result<()> {
    let stays_inside = file.name.components().all(|part| matches!(part, Component::Normal(_)));
    ensure!(stays_inside, "{} would lie outside it", file.name.display());
    let copy = folder.join(&file.name);
    fs::create_dir_all(copy.parent().unwrap_or(folder))?;
    // An earlier file of this name may be read-only.
    scratch::remove(&copy)?;
    fs::copy(&file.source, &copy)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_a_program_did_to_its_folder_reaches_the_next() {
        let root = tempfile::tempdir().unwrap();
        let (folder, source) = (root.path().join("work"), root.path().join("table"));
        fs::write(&source, "123").unwrap();
        let files = [WorkingFile { name: "table".into(), source }];
        let changes: [fn(&Path) -> io::Result<()>; 6] = [
            |_| Ok(()),
            |table| fs::write(table, "321"),
            |table| fs::remove_file(table),
            |table| fs::write(table.with_file_name("notes"), ""),
            |table| fs::rename(table, table.with_file_name("notes")),
            |table| {
                let mut permissions = table.metadata()?.permissions();
                permissions.set_readonly(true);
                fs::set_permissions(table, permissions)
            },
        ];
        let table = folder.join("table");
        for change in changes {
            fill(&folder, &files).unwrap();
            change(&table).unwrap();
            fill(&folder, &files).unwrap();
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
            assert_eq!(fs::read(&table).unwrap(), b"123");
            assert!(!table.metadata().unwrap().permissions().readonly());
        }
    }
}
