//! Pairs the files of a listing, and stores all of its cases or none.

use std::path::Path;

use anyhow::Result;

use super::listing::Listing;
use super::name;
use super::staging::Staging;
use crate::base::Cancel;
use crate::base::litter::is_litter_name;
use crate::load::cases::store::{self, Stored};
use crate::load::cases::{self, CaseFiles, Contents, FileRole};

#[derive(Default)]
pub struct Imported {
    pub added: Vec<String>,
    pub renamed: Vec<RenamedCase>,
    pub already_there: Vec<String>,
    pub skipped: Vec<SkippedFile>,
    /// The files that are no part of any case.
    pub unrelated: Vec<String>,
}

/// An added case whose name was taken.
pub struct RenamedCase {
    pub wanted: String,
    pub given: String,
}

/// A file that looks like part of a case, and was not taken.
pub struct SkippedFile {
    pub name: String,
    pub reason: &'static str,
}

pub fn import(
    source: &Listing,
    into: &Path,
    needs_answers: bool,
    cancel: &Cancel,
) -> Result<Imported> {
    let mut imported = Imported::default();
    let mut staging = Staging::near(into)?;

    let mut whole = Vec::new();
    for case in pair(source, &mut imported) {
        let mut fault = what_is_lacking(&case, source, needs_answers);
        if fault.is_none() {
            for file in files_of(&case) {
                cancel.check()?;
                source.extract(file, &staging.path(file))?;
            }
            if !are_copies(&case.inputs, &staging) || !are_copies(&case.answers, &staging) {
                fault = Some("could not pair it: several files fit, and they differ");
            }
        }
        let Some(fault) = fault else {
            whole.push(case);
            continue;
        };
        for file in files_of(&case).map(|index| &source.files[index]) {
            let reason = file.fault.unwrap_or(fault);
            imported.skipped.push(SkippedFile { name: file.name.clone(), reason });
        }
    }

    let names = name::for_cases(&Vec::from_iter(whole.iter().map(|case| case.name.as_str())));
    for (case, wanted) in whole.iter().zip(names) {
        cancel.check()?;
        let stored = store_case(case, &wanted, into, &mut staging)?;
        let given = stored.case.name;
        if !stored.is_new {
            imported.already_there.push(given);
            continue;
        }
        if given != wanted {
            imported.renamed.push(RenamedCase { wanted, given: given.clone() });
        }
        imported.added.push(given);
    }
    staging.keep();
    Ok(imported)
}

fn files_of(case: &CaseFiles) -> impl Iterator<Item = usize> {
    case.inputs.iter().chain(&case.answers).copied()
}

fn what_is_lacking(
    case: &CaseFiles,
    source: &Listing,
    needs_answers: bool,
) -> Option<&'static str> {
    if files_of(case).any(|index| source.files[index].fault.is_some()) {
        Some("could not pair it: another file of its case is skipped")
    } else if case.inputs.is_empty() {
        Some("could not pair it: no input")
    } else if case.answers.is_empty() && needs_answers {
        Some("could not pair it: no expected output")
    } else {
        None
    }
}

fn are_copies(files: &[usize], staging: &Staging) -> bool {
    files.windows(2).all(|two| Contents::File(&staging.path(two[0])).are_in(&staging.path(two[1])))
}

fn store_case(case: &CaseFiles, name: &str, into: &Path, staging: &mut Staging) -> Result<Stored> {
    let input = staging.path(case.inputs[0]);
    let answer = case.answers.first().map(|&file| staging.path(file));
    let mut create = |path: &Path, role| match role {
        FileRole::Input => staging.place(case.inputs[0], path),
        FileRole::Expected => staging.place(case.answers[0], path),
    };
    let answer = answer.as_deref().map(Contents::File);
    store::add_with(into, name, Contents::File(&input), answer, &mut create)
}

/// The source's cases, as indices into its files. The other files are noted in `imported`.
fn pair(source: &Listing, imported: &mut Imported) -> Vec<CaseFiles> {
    // A file that is not to be looked at has an empty path.
    let mut paths = vec![String::new(); source.files.len()];
    for (file, path) in source.files.iter().zip(&mut paths) {
        let mut parts = Vec::from_iter(file.name.split(['/', '\\']).filter(|&part| part != "."));
        if leads_outside(&parts) {
            let reason = "its path leads outside";
            imported.skipped.push(SkippedFile { name: file.name.clone(), reason });
        } else if !parts.iter().any(|part| is_litter_name(part)) {
            parts.retain(|part| !part.is_empty());
            *path = parts.join("/");
        }
    }

    let cases = cases::pair(&source.name, &paths);
    for index in cases.iter().flat_map(files_of) {
        paths[index].clear();
    }
    for (file, path) in source.files.iter().zip(paths) {
        if !path.is_empty() {
            imported.unrelated.push(file.name.clone());
        }
    }
    cases
}

/// Whether a path goes up, or starts at the root or at a drive.
fn leads_outside(parts: &[&str]) -> bool {
    parts.contains(&"..") || parts.first().is_none_or(|top| top.is_empty() || top.ends_with(':'))
}
