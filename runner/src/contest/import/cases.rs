//! Pairs the files of a source, and stores all of its cases or none.

use std::path::Path;

use anyhow::Result;

use super::name;
use super::source::Listing;
use super::staging::Staging;
use crate::base::Cancel;
use crate::load::cases::{self, CaseFiles, Contents, FileRole, store};

#[derive(Default)]
pub struct Imported {
    pub added: Vec<String>,
    /// The added cases whose name was taken, and the name that each was given.
    pub renamed: Vec<(String, String)>,
    pub already_there: Vec<String>,
    /// Files that look like part of a case, and why they were not taken.
    pub skipped: Vec<(String, &'static str)>,
    pub unrelated: Vec<String>,
}

pub fn import(
    source: Listing,
    into: &Path,
    needs_answers: bool,
    cancel: &Cancel,
) -> Result<Imported> {
    let mut imported = Imported::default();
    let mut staging = Staging::near(into)?;
    let mut whole = Vec::new();
    for case in pair(&source, &mut imported) {
        let files = || case.inputs.iter().chain(&case.answers).copied();
        let mut fault = match files().any(|file| source.entries[file].fault.is_some()) {
            true => Some("could not pair it: another file of its case is skipped"),
            false if case.inputs.is_empty() => Some("could not pair it: no input"),
            false if case.answers.is_empty() && needs_answers => {
                Some("could not pair it: no expected output")
            }
            false => None,
        };
        if fault.is_none() {
            for file in files() {
                cancel.check()?;
                source.extract(file, &staging.path(file))?;
            }
            let differ = |two: &[usize]| {
                !Contents::File(&staging.path(two[0])).are_in(&staging.path(two[1]))
            };
            let is_ambiguous = case.inputs.windows(2).chain(case.answers.windows(2)).any(differ);
            fault = is_ambiguous.then_some("could not pair it: several files fit, and they differ");
        }
        match fault {
            Some(fault) => imported.skipped.extend(files().map(|file| {
                let entry = &source.entries[file];
                (entry.name.clone(), entry.fault.unwrap_or(fault))
            })),
            None => whole.push(case),
        }
    }

    let names = name::for_cases(&Vec::from_iter(whole.iter().map(|case| case.name.as_str())));
    for (case, name) in whole.iter().zip(names) {
        cancel.check()?;
        let (input, answer) = (staging.path(case.inputs[0]), case.answers.first());
        let answer = answer.map(|&file| staging.path(file));
        let mut create = |path: &Path, role| match role {
            FileRole::Input => staging.place(case.inputs[0], path),
            FileRole::Expected => staging.place(case.answers[0], path),
        };
        let (input, answer) = (Contents::File(&input), answer.as_deref().map(Contents::File));
        let stored = store::add_with(into, &name, input, answer, &mut create)?;
        if stored.is_new && stored.case.name != name {
            imported.renamed.push((name, stored.case.name.clone()));
        }
        let list = if stored.is_new { &mut imported.added } else { &mut imported.already_there };
        list.push(stored.case.name);
    }
    staging.keep();
    Ok(imported)
}

/// The source's cases, as indices into its entries. The other entries are noted in `imported`.
fn pair(source: &Listing, imported: &mut Imported) -> Vec<CaseFiles> {
    // An entry that is not to be looked at has an empty path.
    let mut paths = Vec::new();
    for entry in &source.entries {
        let mut parts = Vec::from_iter(entry.name.split(['/', '\\']).filter(|&part| part != "."));
        if parts.contains(&"..") || parts.first().is_none_or(|p| p.is_empty() || p.ends_with(':')) {
            imported.skipped.push((entry.name.clone(), "its path leads outside"));
            parts.clear();
        } else if parts.iter().any(|part| is_litter(part)) {
            parts.clear();
        }
        parts.retain(|part| !part.is_empty());
        paths.push(parts.join("/"));
    }

    let cases = cases::pair(&source.name, &paths);
    for &file in cases.iter().flat_map(|case| case.inputs.iter().chain(&case.answers)) {
        paths[file].clear();
    }
    let unrelated = source.entries.iter().zip(paths).filter(|(_, path)| !path.is_empty());
    imported.unrelated = unrelated.map(|(entry, _)| entry.name.clone()).collect();
    cases
}

/// What file managers and archivers leave behind.
fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || ["__macosx", "thumbs.db", "desktop.ini"].contains(&&*name.to_lowercase())
}
