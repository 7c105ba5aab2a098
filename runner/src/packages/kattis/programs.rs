//! Finds the programs in a package's folder, among the other files that people leave there.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::constants::Constants;
use super::names;
use crate::base::system;
use crate::load::solutions::visible_entries;
use crate::model::{Code, LANGUAGES, Settings, WorkingFile};
use crate::packages::PackageFiles;

/// The extensions in the format's table of languages, and VIVA's. A file with one of these is a
/// program even if the runner lacks its language, so that it is reported as not run.
const FORMAT_EXTENSIONS: &str = "4th a68 adb apl cl cob cr cs d dart erl ex f90 forth frt fs fth hs \
                                 jl lisp lua m ml mod nim odin pas php pl pm rb rkt scala sh sim \
                                 sno ss st swift ts vb viva zig";
/// Notes, headers, and what builds and editors leave.
const OTHER_EXTENSIONS: &str = "md txt yaml h hpp class bak bin o pyc";
/// How the name of a program that was switched off ends, be it a file or a folder.
const SWITCHED_OFF: [&str; 3] = [".template", ".disabled", "~"];

pub struct ProgramFinder {
    constants: Constants,
    /// In lower case.
    source_extensions: Vec<String>,
}

/// What a folder holds, by name.
#[derive(Default)]
pub struct ProgramListing {
    pub programs: Vec<String>,
    /// They may be meant as programs, but are in no language.
    pub unknown: Vec<String>,
    /// They would be programs, if the format allowed their names.
    pub misnamed: Vec<String>,
}

impl ProgramListing {
    /// One for each file that is not run, though someone may expect that.
    pub fn warnings(&self, folder: &str, files: &PackageFiles) -> Vec<String> {
        let warning = |name, cause| format!("{}: {cause}", files.show(&format!("{folder}/{name}")));
        let unknown =
            self.unknown.iter().map(|name| warning(name, "not run, as it is in no known language"));
        unknown.chain(self.misnamed.iter().map(|name| warning(name, names::IGNORED))).collect()
    }
}

impl ProgramFinder {
    /// The `chosen` settings may add languages.
    pub fn new(constants: &Constants, chosen: &Settings) -> Self {
        let built_in = LANGUAGES.iter().flat_map(|row| row.extensions).copied();
        let added = chosen.languages.iter().filter_map(|language| language.extensions.as_ref());
        let all = built_in
            .chain(FORMAT_EXTENSIONS.split_whitespace())
            .chain(added.flatten().map(String::as_str));
        Self {
            constants: constants.clone(),
            source_extensions: all.map(str::to_lowercase).collect(),
        }
    }

    pub fn list(&self, folder: &str, files: &mut PackageFiles) -> Result<ProgramListing> {
        let mut listing = ProgramListing::default();
        for name in files.list(folder)? {
            let path = files.root.join(folder).join(&name);
            if is_plainly_no_program(&name, &path) {
                continue;
            }
            match (self.is_program(&path), names::is_valid(&name)) {
                (true, true) => listing.programs.push(name),
                (true, false) => listing.misnamed.push(name),
                (false, true) => listing.unknown.push(name),
                (false, false) => {}
            }
        }
        Ok(listing)
    }

    /// A folder is a program if one of its files is.
    fn is_program(&self, path: &Path) -> bool {
        // A link to a folder is not walked here. It is checked when the program is read.
        let is_linked_folder = |path: &Path| path.is_symlink() && path.is_dir();
        let entries = WalkDir::new(path).follow_root_links(false).into_iter().flatten();
        entries.map(walkdir::DirEntry::into_path).any(|inner| {
            is_linked_folder(&inner) || (!inner.is_dir() && self.is_program_file(&inner))
        })
    }

    fn is_program_file(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let extension = names::extension(&name).to_lowercase();
        let runs_as_it_is = || {
            let is_native = extension.is_empty() || extension == std::env::consts::EXE_EXTENSION;
            path.is_file() && system::is_executable(path) && (is_native || is_script(path))
        };
        self.source_extensions.contains(&extension)
            || matches!(&*name, "build" | "run")
            || runs_as_it_is()
    }

    /// One of the package's programs: itself, or a copy of it that is as the format sees it.
    pub fn code(&self, path: &str, files: &PackageFiles) -> Result<Code> {
        let original = files.code_path(path)?;
        if original.is_file() {
            if self.constants.is_empty() {
                return Ok(Code::at(original));
            }
            let copy = files.stand_in(path)?;
            self.constants.copy_file(&original, &copy).with_context(|| files.show(path))?;
            return Ok(Code::at(copy));
        }

        let mut parts = files.files_below(path)?;
        let count = parts.len();
        parts.retain(has_valid_name);
        // The sandbox follows no link out of a program's folder, even to the rest of the package.
        let mut entries = WalkDir::new(&original).min_depth(1).into_iter().flatten();
        let has_link = entries.any(|entry| entry.path_is_symlink());
        if self.constants.is_empty() && !has_link && parts.len() == count {
            return Ok(Code { files: parts, ..Code::at(original) });
        }
        let copy = files.stand_in(path)?;
        let parts = self.constants.copy_all(&parts, &copy).with_context(|| files.show(path))?;
        Ok(Code { files: parts, ..Code::at(copy) })
    }
}

pub fn has_valid_name(file: &WorkingFile) -> bool {
    file.name.iter().all(|part| part.to_str().is_some_and(names::is_valid))
}

/// Whether nobody would expect this file or folder to be run, so that it needs no warning.
fn is_plainly_no_program(name: &str, path: &Path) -> bool {
    let is_other = OTHER_EXTENSIONS.split(' ').any(|other| other == names::extension(name));
    name == "README"
        || SWITCHED_OFF.iter().any(|end| name.ends_with(end))
        || (is_other && !path.is_dir())
        || is_empty_folder(path)
}

/// Git keeps such a folder by a hidden file in it.
fn is_empty_folder(path: &Path) -> bool {
    path.is_dir() && visible_entries(path).is_ok_and(|entries| entries.is_empty())
}

fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
}
