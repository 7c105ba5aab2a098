//! Which of the files in a problem's folder could be its solution.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::base::litter::is_litter;
use crate::base::text::{listed, short_path, visible};
use crate::load::cases;
pub use crate::load::solutions::is_source;
use crate::load::solutions::{has_extension, name_of};
use crate::model::{Settings, Source};

/// How a bundle starts, unless it is a file that passed through.
pub const BUNDLE_HEADER: &str = "// Made by `runner bundle`";

/// The folder of a problem whose sources `verify` holds to their labels.
pub(super) const LABELLED_SOLUTIONS: &str = "solutions";

/// The extensions of files that lie in a problem's folder and are no source in any language.
const NOT_SOURCES: [&str; 25] = [
    "toml", "lock", "json", "yml", "yaml", "md", "txt", "tex", "pdf", "html", "svg", "csv", "in",
    "out", "new", "ans", "log", "h", "hh", "hpp", "hxx", "exe", "o", "obj", "pdb",
];

/// The sources in and below `folder`, less its tools, its labelled solutions and its bundles.
///
/// Were the real solution left out, a brute force beside it might be the only source, and pass in
/// its place. So a text in an unknown language stays in the list, and so does the folder's `main.*`
/// even if it is a tool or a bundle.
pub(super) fn possible_solutions(folder: &Path, settings: &Settings) -> Result<Vec<PathBuf>> {
    let labelled = folder.join(LABELLED_SOLUTIONS);
    let is_left_out = |path: &Path| {
        let is_own_main = is_main(path) && path.parent() == Some(folder) && path.is_file();
        is_litter(path) || path == labelled || (is_tool(path, settings) && !is_own_main)
    };

    let mut sources = Vec::new();
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| !is_left_out(entry.path())) {
        let path =
            entry.with_context(|| format!("cannot read {}", short_path(folder)))?.into_path();
        let is_wanted = if is_source(&path, settings) {
            is_main(&path) || !is_bundle(&path)
        } else {
            let is_of_a_case = path.strip_prefix(folder).is_ok_and(cases::has_role);
            path.extension().is_some() && may_be_source(&path) && !is_of_a_case && is_text(&path)
        };
        if is_wanted && path.is_file() {
            sources.push(path);
        }
    }
    Ok(sources)
}

/// Whether a setting such as `generator` has this file or folder among its words.
pub(super) fn is_tool(path: &Path, settings: &Settings) -> bool {
    let Ok(real) = path.canonicalize() else { return false };
    let mut tools = settings.tools().map(|(_, tool)| tool).chain(&settings.input_validator);
    tools.any(|tool| {
        let Source::Command(line) = tool else { return false };
        line.words.iter().flat_map(|word| line.base.join(word).canonicalize()).any(|it| it == real)
    })
}

/// Whether it could be in a language that the runner does not know.
pub(super) fn may_be_source(path: &Path) -> bool {
    !NOT_SOURCES.iter().any(|extension| has_extension(path, extension))
}

/// In any letter case, since Java's is `Main.java`.
pub fn is_main(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"))
}

pub(super) fn is_bundle(path: &Path) -> bool {
    cases::start_of(path, 64).starts_with(BUNDLE_HEADER.as_bytes())
}

/// Pictures, archives and compiled files all have a zero byte near their start.
fn is_text(path: &Path) -> bool {
    !cases::start_of(path, 512).contains(&0)
}

/// For a message: the paths of `files`, from the `folder` that holds them.
pub(super) fn listed_from(folder: &Path, files: &[PathBuf]) -> String {
    let name = |file: &PathBuf| visible(name_of(file.strip_prefix(folder).unwrap_or(file)));
    listed(&Vec::from_iter(files.iter().map(name)))
}
