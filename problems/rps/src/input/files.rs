//! The files of a class, whether they lie in a folder or in a zip.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::names::FileKind;
use super::text;
use crate::language::{Message, message};

/// How far down a folder is searched.
const DEPTH: usize = 6;

#[derive(Clone, Debug)]
pub struct ClassFile {
    /// Its folders within the class, and then its name. Never empty.
    pub path: Vec<String>,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    Disk(PathBuf),
    Unpacked(Arc<[u8]>),
    /// A folder, or a member of a zip that is no source file.
    Unread,
}

impl ClassFile {
    pub fn on_disk(path: &Path) -> Self {
        let name = text::utf8_or_windows(path.file_name().unwrap_or_default().as_encoded_bytes());
        let content = if path.is_dir() { Content::Unread } else { Content::Disk(path.into()) };
        Self { path: vec![name], content }
    }

    pub fn name(&self) -> &str {
        &self.path[self.path.len() - 1]
    }

    /// A folder is no source or header, whatever its name.
    pub fn kind(&self) -> FileKind {
        match (FileKind::of(self.name()), &self.content) {
            (FileKind::Teachers, _) => FileKind::Teachers,
            (_, Content::Unread) => FileKind::Other,
            (kind, _) => kind,
        }
    }

    /// Whether it lies in a folder of the class and is a link to a file outside that folder.
    pub fn links_out(&self) -> bool {
        let Some(path) = self.disk_path().filter(|path| self.path.len() > 1 && path.is_symlink())
        else {
            return false;
        };
        let folder = path.ancestors().nth(self.path.len() - 1).unwrap_or(path);
        match (path.canonicalize(), folder.canonicalize()) {
            (Ok(target), Ok(folder)) => !target.starts_with(folder),
            _ => true,
        }
    }

    pub fn disk_path(&self) -> Option<&Path> {
        match &self.content {
            Content::Disk(path) => Some(path),
            _ => None,
        }
    }

    pub fn text(&self) -> Result<String, Message> {
        match &self.content {
            // Opening a pipe would wait for ever.
            Content::Disk(path) if path.is_file() => text::read_file(path),
            Content::Unpacked(bytes) => text::read(&bytes[..]),
            _ => Err(message!("it is not a regular file", "no es un archivo normal")),
        }
    }
}

/// Whether a file or a folder is the system's or an editor's, and nobody's work.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// What two paths share if they are one file, by whatever links.
pub fn identity(path: &Path) -> Option<(u64, u64)> {
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}

/// The files and folders that lie directly in `folder`, in the order of their names.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Every file and folder under `folder`, but for hidden ones and `excluded`.
pub fn walk(folder: &Path, excluded: &[&Path]) -> io::Result<Vec<ClassFile>> {
    let excluded: Vec<_> = excluded.iter().filter_map(|path| identity(path)).collect();
    let mut pending: Vec<_> = list(folder)?.into_iter().map(|path| (Vec::new(), path)).collect();
    let mut files = Vec::new();
    while let Some((parents, path)) = pending.pop() {
        let mut file = ClassFile::on_disk(&path);
        if is_hidden(file.name()) || identity(&path).is_some_and(|id| excluded.contains(&id)) {
            continue;
        }
        // A link inside a student's folder could lead round in a circle.
        let is_entered = parents.is_empty() || parents.len() < DEPTH && !path.is_symlink();
        file.path.splice(..0, parents);
        if path.is_dir() && is_entered {
            // A folder that cannot be listed is reported like an empty one.
            let inside = list(&path).unwrap_or_default();
            pending.extend(inside.into_iter().map(|path| (file.path.clone(), path)));
        }
        files.push(file);
    }
    Ok(files)
}
