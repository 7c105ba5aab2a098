//! Writes a bundle to a file, and never over anything that a person wrote.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::file::Bundle;
use crate::compile;
use crate::load::workspace::WorkspaceKind;
use crate::load::workspace::sources::{BUNDLE_HEADER, is_main, is_source};
use crate::model::Problem;
use crate::report::files;

/// Refuses a path that holds something else than an earlier bundle, or that is named as the
/// solution or as a source in another language.
pub fn check_destination(path: &Path, bundle: &Bundle, problem: &Problem) -> Result<()> {
    let shown = path.display();
    ensure!(!path.is_dir(), "{shown} is a folder");
    ensure!(
        files::may_replace(path, BUNDLE_HEADER) && !is_part_of(problem, path),
        "the bundle would overwrite {shown}, which is not a bundle or has been edited; \
         choose another name"
    );
    ensure!(
        !would_be_a_solution(path, bundle, problem),
        "a file named {shown} would be graded in place of the solution; \
         choose another name or folder"
    );
    if let Some(named) = compile::language_of(path, &problem.settings)
        && family(&named) != family(&bundle.language)
    {
        bail!(
            "{shown} is named as a {named} file, but the solution {} is in {}; \
             to bundle another source, name it with --solution",
            problem.solutions[0].name,
            bundle.language
        );
    }
    Ok(())
}

/// The file appears whole or not at all.
pub fn write(path: &Path, bundle: &Bundle) -> Result<()> {
    files::write_bundle(path, &bundle.text)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Whether `path` is the problem's source or a file of a case. The one may have started as a
/// bundle, and the other may be empty.
fn is_part_of(problem: &Problem, path: &Path) -> bool {
    let Ok(path) = path.canonicalize() else { return false };
    let mut files = Vec::from_iter(problem.solutions[0].source.file());
    for case in &problem.cases {
        files.push(&case.input);
        files.extend(case.expected.as_deref());
    }
    files.iter().any(|file| file.canonicalize().is_ok_and(|file| file == path))
}

/// Whether a workspace without Cargo would take the file for the problem's solution. That is its
/// `main.*`, or else its only source that has no bundle's header.
fn would_be_a_solution(path: &Path, bundle: &Bundle, problem: &Problem) -> bool {
    let is_only_source = problem.settings.solution.is_none()
        && !problem.solutions[0].source.file().is_some_and(is_main);
    let is_rival = is_only_source && !bundle.text.starts_with(BUNDLE_HEADER.as_bytes());
    let folder_of = |file: &Path| std::path::absolute(file).ok()?.parent()?.canonicalize().ok();
    let Some(settings_file) = &problem.manifest else { return false };
    settings_file.ends_with(WorkspaceKind::Plain.file_name())
        && (is_main(path) || is_rival)
        && is_source(path, &problem.settings)
        && folder_of(path) == folder_of(settings_file)
}

/// A `.py` file may be for any of Python's interpreters.
pub fn family(language: &str) -> &str {
    match language {
        "python2" | "pypy" => "python",
        other => other,
    }
}
