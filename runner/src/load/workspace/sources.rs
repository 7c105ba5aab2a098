//! Which of the files in a problem's folder could be its solution.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::base::litter::is_litter;
use crate::base::text::{listed, short_path, visible};
use crate::load::solutions::name_of;
use crate::model::{LANGUAGES, Settings, Source};

/// How a bundle starts, unless it is a file that passed through.
pub const BUNDLE_HEADER: &str = "// Made by `runner bundle`";

/// The folder of a problem whose sources `verify` holds to their labels.
pub(super) const LABELLED_SOLUTIONS: &str = "solutions";

/// The extensions of files that lie in a problem's folder and are no source in any language.
const NOT_SOURCES: [&str; 22] = [
    "toml", "lock", "json", "yml", "yaml", "md", "txt", "tex", "pdf", "html", "in", "out", "ans",
    "log", "h", "hh", "hpp", "hxx", "exe", "o", "obj", "pdb",
];

/// The sources in and below `folder`, less its tools, its labelled solutions and its bundles.
///
/// A file that cannot be graded as it is stays in the list if it is called `main`. Were it left
/// out, a brute force beside it might be the only source, and pass in its place.
pub(super) fn possible_solutions(folder: &Path, settings: &Settings) -> Result<Vec<PathBuf>> {
    let mut left_out = tool_paths(settings);
    left_out.extend(folder.join(LABELLED_SOLUTIONS).canonicalize());
    let is_left_out = |path: &Path| {
        is_litter(path) || path.canonicalize().is_ok_and(|real| left_out.contains(&real))
    };

    let mut sources = Vec::new();
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| !is_left_out(entry.path())) {
        let path =
            entry.with_context(|| format!("cannot read {}", short_path(folder)))?.into_path();
        let is_wanted = if is_source(&path, settings) {
            is_main(&path) || !is_bundle(&path)
        } else {
            is_main(&path) && path.extension().is_some() && may_be_source(&path)
        };
        if is_wanted && path.is_file() {
            sources.push(path);
        }
    }
    Ok(sources)
}

/// The files and folders among the words of settings such as `generator`, with no links in them.
fn tool_paths(settings: &Settings) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for tool in settings.tools().map(|(_, tool)| tool).chain(&settings.input_validator) {
        if let Source::Command(line) = tool {
            let real_path = |word: &OsString| line.base.join(word).canonicalize();
            paths.extend(line.words.iter().flat_map(real_path));
        }
    }
    paths
}

/// Whether its extension is that of a language in which a solution may be written.
pub fn is_source(path: &Path, settings: &Settings) -> bool {
    let built_in = LANGUAGES.iter().filter(|row| row.kattis.is_some());
    let built_in = built_in.flat_map(|row| row.extensions.iter().copied());
    let added = settings.languages.iter().flat_map(|language| language.extensions.iter().flatten());
    built_in.chain(added.map(String::as_str)).any(|known| has_extension(path, known))
}

/// Whether it could be in a language that the runner does not know.
pub(super) fn may_be_source(path: &Path) -> bool {
    !NOT_SOURCES.iter().any(|extension| has_extension(path, extension))
}

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// In any letter case, since Java's is `Main.java`.
pub fn is_main(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"))
}

pub(super) fn is_bundle(path: &Path) -> bool {
    let mut start = [0; BUNDLE_HEADER.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == BUNDLE_HEADER.as_bytes()
}

/// For a message: the paths of `files`, from the `folder` that holds them.
pub(super) fn listed_from(folder: &Path, files: &[PathBuf]) -> String {
    let name = |file: &PathBuf| visible(name_of(file.strip_prefix(folder).unwrap_or(file)));
    listed(&Vec::from_iter(files.iter().map(name)))
}
