//! Where a compiler looks for headers, and so where a new file would change what it builds.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::includes;
use crate::base::c_flags::{self, ValueKind};
use crate::compile::build::Dependencies;
use crate::compile::compiler::{Compiler, CompilerRun, Places, write_temporary};
use crate::compile::request::RunJob;
use crate::compile::unit::Unit;

/// A source that needs more is built each time. That is quicker than looking at them all.
const MOST_PLACES: usize = 100_000;
/// Every compiler searches it, but what lies there is the user's.
const LOCAL_HEADERS: &str = "/usr/local/include";

#[derive(Default)]
pub struct SearchPath {
    /// In the order of the search. Empty if the compiler did not say.
    folders: Vec<PathBuf>,
    /// The folders that it would search if they existed.
    missing: Vec<PathBuf>,
    /// The compiler's and the system's own folders, as it spells them and by their real paths.
    installed: Vec<PathBuf>,
    pub is_of_gcc: bool,
    /// The user has named one of its folders.
    pub has_users_folder: bool,
}

impl SearchPath {
    /// Asks the compiler, with the same flags but an empty source.
    pub fn of(unit: &Unit, folder: &Path, run: RunJob) -> Result<Self> {
        let name = Path::new("empty").with_extension(unit.main.extension().unwrap_or_default());
        let empty = write_temporary(folder, name, "")?;
        let mut job = unit.compiler.job(&Places::of_one(&empty, folder), run);
        job.program = job.program.with_args(["-fsyntax-only", "-v"]).with_env("LC_ALL", "C");
        let mut path = Self::parse(&CompilerRun::of(&job, folder, run)?.stderr);

        let mut users = Vec::from_iter(unit.compiler.named_paths().iter().map(|path| real(path)));
        path.has_users_folder = path.folders.iter().any(|folder| users.contains(&real(folder)));
        users.push(real(LOCAL_HEADERS.as_ref()));
        for folder in path.folders.iter().filter(|folder| !users.contains(&real(folder))) {
            path.installed.extend([folder.clone(), real(folder)]);
        }
        Ok(path)
    }

    fn parse(log: &str) -> Self {
        let (mut path, mut is_in_list) = (Self::default(), false);
        for line in log.lines() {
            if let Some(quoted) = line.strip_prefix("ignoring nonexistent directory ") {
                path.missing.push(quoted.trim_matches('"').into());
            } else if let Some(folder) = line.strip_prefix(' ').filter(|_| is_in_list) {
                path.folders.push(folder.trim_end_matches(" (framework directory)").into());
            } else {
                is_in_list = line.ends_with("search starts here:");
                path.is_of_gcc |= line.starts_with("gcc version ");
            }
        }
        path
    }

    pub fn is_installed(&self, file: &Path) -> bool {
        self.installed.iter().any(|folder| file.starts_with(folder))
    }

    /// The file that `#include <name>` reads.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        self.folders.iter().map(|folder| folder.join(name)).find(|file| file.is_file())
    }

    /// Adds each place where the compiler may have looked on its way to the files that it read.
    pub fn add_places_looked_at(&self, dependencies: &mut Dependencies, compiler: &Compiler) {
        let arguments = compiler.arguments();
        let Some(mut places) = self.places_of_headers(dependencies, &arguments) else {
            dependencies.is_incomplete = true;
            return;
        };
        places.extend(self.missing.iter().cloned());
        places.extend(places_of_libraries(compiler));
        // A relative path starts from the build folder, where nothing will appear.
        let places = places.iter().filter(|place| place.is_absolute());
        dependencies.looked_at.extend(places.map(|place| first_missing_part(place).to_owned()));
    }

    fn places_of_headers(
        &self,
        read: &Dependencies,
        arguments: &[String],
    ) -> Option<BTreeSet<PathBuf>> {
        // `#include "name"` looks beside the including file first.
        let own_folders = BTreeSet::from_iter(read.own.iter().filter_map(|file| file.parent()));
        let folders = own_folders.into_iter().chain(self.folders.iter().map(PathBuf::as_path));
        let folders = Vec::from_iter(folders);
        let first_searched = folders.len() - self.folders.len();
        let names = names_in_texts(read, arguments)?;
        let files = Vec::from_iter(read.own.iter().chain(&read.installed));
        if self.folders.is_empty() || folders.len() * (names.len() + files.len()) > MOST_PLACES {
            return None;
        }

        let mut places = BTreeSet::new();
        for folder in &folders {
            places.extend(names.iter().map(|name| folder.join(name)));
        }
        // A header that was read under some name would be hidden by that name in an earlier folder.
        for (position, folder) in folders.iter().enumerate().skip(first_searched) {
            // GCC may list a header by the real path of its folder.
            let real = real(folder);
            for file in &files {
                if let Ok(name) = file.strip_prefix(folder).or(file.strip_prefix(&real)) {
                    places.extend(folders[..position].iter().map(|earlier| earlier.join(name)));
                }
            }
        }
        Some(with_precompiled_variants(places))
    }
}

/// What the compiler may have looked for without listing it: each header that is tested for, and
/// each that the user includes, with its precompiled forms.
fn names_in_texts(read: &Dependencies, arguments: &[String]) -> Option<BTreeSet<PathBuf>> {
    let forced = c_flags::values_of(ValueKind::Header, arguments);
    let mut included = BTreeSet::from_iter(forced.into_iter().map(PathBuf::from));
    for file in &read.own {
        included.extend(includes::asked_for(&text_of(file)?)?);
    }
    let mut names = BTreeSet::new();
    for name in included {
        names.extend(["gch", "pch"].map(|extension| name.with_added_extension(extension)));
        names.insert(name);
    }
    for file in &read.installed {
        names.extend(includes::tested_for(&text_of(file)?));
    }
    Some(names)
}

fn real(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// `NAME.gch` may be a folder, of which GCC takes the first file that fits.
fn with_precompiled_variants(mut places: BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
    let precompiled = places.iter().filter(|place| place.extension() == Some("gch".as_ref()));
    let variants = Vec::from_iter(precompiled.flat_map(fs::read_dir).flatten().flatten());
    places.extend(variants.iter().map(fs::DirEntry::path));
    places
}

/// The files that each `-l` may stand for in the folders of `-L` and `LIBRARY_PATH`.
fn places_of_libraries(compiler: &Compiler) -> Vec<PathBuf> {
    let arguments = &compiler.arguments();
    let mut folders = compiler.paths_in_variable("LIBRARY_PATH");
    let named = c_flags::values_of(ValueKind::LibraryFolder, arguments);
    folders.extend(named.into_iter().map(PathBuf::from));
    let mut places = Vec::new();
    for folder in folders {
        for library in c_flags::values_of(ValueKind::Library, arguments) {
            let names = ["a", "so", "dylib"].map(|extension| format!("lib{library}.{extension}"));
            places.extend(names.map(|name| folder.join(name)));
        }
    }
    places
}

/// One missing folder stands for all the missing files in it.
fn first_missing_part(path: &Path) -> &Path {
    path.ancestors().take_while(|part| !part.exists()).last().unwrap_or(path)
}

/// Reading a device might never end, and nor might reading a file in `/proc`, whose length is 0.
fn text_of(file: &Path) -> Option<Vec<u8>> {
    let found = file.metadata().ok().filter(fs::Metadata::is_file)?;
    if found.len() == 0 { Some(Vec::new()) } else { fs::read(file).ok() }
}
