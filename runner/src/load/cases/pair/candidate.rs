//! What one path says by itself: which case the file belongs to, and in which role.
//!
//! The file's name may say so (`1.in`), or a folder may (`in/1.txt`), or both (`out/1.in`).

use std::collections::HashSet;

use crate::load::cases::layout::{self, FileRole, LAYOUTS, Named, ROLES};

/// Stands for the layout of a file that only its folder gives a role.
const BY_FOLDER: usize = LAYOUTS.len();

/// A file that may be part of a case.
pub struct Candidate<'a> {
    /// Its place among the paths.
    pub index: usize,
    pub path: &'a str,
    /// The row of its layout.
    pub layout: usize,
    /// What it is taken for. `out/1.in` is the expected output of the case `1`.
    pub reading: Reading,
    /// What it would be if folders gave no roles. `out/1.in` is then the input of `out/1`.
    pub by_own_name: Option<Reading>,
    /// Whether it looks like part of a case even with no partner.
    pub is_distinctive: bool,
}

#[derive(Clone)]
pub struct Reading {
    pub case: String,
    pub role: FileRole,
}

/// What `big/1.in` has in common with `big/1.out`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct OwnCase {
    folder_and_stem: String,
    layout: usize,
}

/// What a file has in common with those of other cases that are named in the same way.
#[derive(PartialEq, Eq, Hash)]
pub struct Naming<'a> {
    layout: usize,
    extension: Option<&'a str>,
}

impl<'a> Candidate<'a> {
    /// `None` if nothing in the path gives the file a role.
    pub fn read(index: usize, path: &'a str, in_role_folders: &RoleFolderFiles) -> Option<Self> {
        let parts = PathParts::of(path);
        let role_folder = parts.role_folder;

        let mut named = layout::by_name(parts.file);
        // `in/time_out.txt` and `out/time_out.txt` are one case, whatever that name suggests.
        if in_role_folders.has_in_both_roles(&parts) {
            named = named.filter(is_beyond_doubt);
        }
        let by_own_name = named
            .as_ref()
            .map(|named| Reading { case: joined(&parts.folders, &named.stem), role: named.role });
        let named = match named {
            Some(named) => named,
            None => Named {
                stem: layout::without_txt(parts.file).to_owned(),
                role: role_folder?.role,
                layout: BY_FOLDER,
                is_distinctive: false,
            },
        };

        // Either the name or the folder is enough to make it an expected output.
        let role = match (named.role, role_folder) {
            (FileRole::Input, Some(folder)) => folder.role,
            (role, _) => role,
        };
        let case = parts.without_role_folder(&named.stem);
        // A lone `output.txt` at the top has no case's name, and is likely someone's scratch file.
        let is_distinctive =
            (named.is_distinctive || parts.is_text_in_role_folder()) && !case.is_empty();
        let reading = Reading { case, role };
        Some(Self { index, path, layout: named.layout, reading, by_own_name, is_distinctive })
    }

    pub fn is_input(&self) -> bool {
        self.reading.role == FileRole::Input
    }

    /// `None` if only its folder gives it a role.
    pub fn own_case(&self) -> Option<OwnCase> {
        let folder_and_stem = self.by_own_name.as_ref()?.case.clone();
        Some(OwnCase { folder_and_stem, layout: self.layout })
    }

    /// Stops taking a folder's name for its role.
    pub fn go_by_own_name(&mut self) {
        if let Some(own) = &self.by_own_name {
            self.reading = own.clone();
        }
    }

    pub fn naming(&self) -> Naming<'a> {
        let file = self.path.rsplit('/').next().unwrap_or_default();
        Naming { layout: self.layout, extension: file.rsplit_once('.').map(|(_, end)| end) }
    }
}

/// Whether a name such as `1.in` or `in01.txt` could not have been chosen for another meaning.
fn is_beyond_doubt(named: &Named) -> bool {
    named.layout == layout::OWN || (named.is_distinctive && named.role == FileRole::Input)
}

/// The files that lie below a folder such as `in` or `out`, by their paths without that folder.
pub struct RoleFolderFiles(HashSet<(FileRole, String)>);

impl RoleFolderFiles {
    pub fn among(paths: &[String]) -> Self {
        let mut files = HashSet::new();
        for parts in paths.iter().map(|path| PathParts::of(path)) {
            if let Some(folder) = parts.role_folder {
                files.insert((folder.role, parts.without_role_folder(parts.file)));
            }
        }
        Self(files)
    }

    fn has_in_both_roles(&self, parts: &PathParts) -> bool {
        let is_there = |role| self.0.contains(&(role, parts.without_role_folder(parts.file)));
        parts.role_folder.is_some() && ROLES.into_iter().all(is_there)
    }
}

struct PathParts<'a> {
    folders: Vec<&'a str>,
    file: &'a str,
    /// The innermost folder such as `in` or `out`.
    role_folder: Option<RoleFolder>,
}

#[derive(Clone, Copy)]
struct RoleFolder {
    /// Its place among the folders.
    depth: usize,
    role: FileRole,
}

impl<'a> PathParts<'a> {
    fn of(path: &'a str) -> Self {
        let (folders, file) = match path.rsplit_once('/') {
            Some((folders, file)) => (Vec::from_iter(folders.split('/')), file),
            None => (Vec::new(), path),
        };
        let as_role_folder =
            |depth: usize| Some(RoleFolder { depth, role: layout::by_folder(folders[depth])? });
        let role_folder = (0..folders.len()).rev().find_map(as_role_folder);
        Self { folders, file, role_folder }
    }

    /// The path with `last` in the file's place, and without the folder that gives a role.
    fn without_role_folder(&self, last: &str) -> String {
        let mut folders = self.folders.clone();
        if let Some(folder) = self.role_folder {
            folders.remove(folder.depth);
        }
        joined(&folders, last)
    }

    /// Such as `in/a.txt` or `in/a`, but not `in/gen.py` or `in/old/a.txt`.
    fn is_text_in_role_folder(&self) -> bool {
        let is_text = layout::without_txt(self.file) != self.file || !self.file.contains('.');
        is_text && self.role_folder.is_some_and(|folder| folder.depth + 1 == self.folders.len())
    }
}

fn joined(folders: &[&str], last: &str) -> String {
    let parts = folders.iter().copied().chain([last]).filter(|part| !part.is_empty());
    Vec::from_iter(parts).join("/")
}
