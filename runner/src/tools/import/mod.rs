//! Copies the cases in a judge's download into a problem's cases folder.

mod layout;
mod source;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use crate::base::Cancel;
use crate::load::cases::{FileRole, store};
use layout::Kind;
use source::Source;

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

/// A case in the source: its path there, and the numbers of its files.
struct Pair {
    path: Vec<String>,
    input: usize,
    expected: Option<usize>,
}

pub fn import(from: &Path, into: &Path, needs_answers: bool, cancel: &Cancel) -> Result<Imported> {
    let mut source = Source::open(from)?;
    let mut imported = Imported::default();
    let pairs = pair(&source, needs_answers, &mut imported);

    // A damaged archive must add nothing, so all of it is read once before any of it is stored.
    for file in pairs.iter().flat_map(|pair| [Some(pair.input), pair.expected]).flatten() {
        cancel.check()?;
        source.read(file)?;
    }
    let wrapping = layout::wrapping(pairs.iter().map(|pair| &pair.path[..]));
    for pair in &pairs {
        cancel.check()?;
        let name = pair.path[wrapping..].join("/");
        let expected = pair.expected.map(|file| source.read(file)).transpose()?;
        let stored = store::add(into, &name, &source.read(pair.input)?, expected.as_deref())?;
        if stored.is_new && stored.case.name != name {
            imported.renamed.push((name, stored.case.name.clone()));
        }
        let list = if stored.is_new { &mut imported.added } else { &mut imported.already_there };
        list.push(stored.case.name);
    }
    Ok(imported)
}

fn pair(source: &Source, needs_answers: bool, imported: &mut Imported) -> Vec<Pair> {
    let mut by_case: BTreeMap<Vec<String>, Vec<(FileRole, usize)>> = BTreeMap::new();
    for (number, entry) in source.entries.iter().enumerate() {
        match (layout::classify(&entry.name), entry.is_regular) {
            (Kind::Litter, _) => {}
            (Kind::Unrelated, _) => imported.unrelated.push(entry.name.clone()),
            (Kind::Escaping, _) => {
                imported.skipped.push((entry.name.clone(), "its path leads outside"))
            }
            (Kind::Case(..), false) => {
                imported.skipped.push((entry.name.clone(), "not a regular file"))
            }
            (Kind::Case(path, role), true) => by_case.entry(path).or_default().push((role, number)),
        }
    }

    let mut pairs = Vec::new();
    for (path, files) in by_case {
        let of = |role| Vec::from_iter(files.iter().filter(|f| f.0 == role).map(|f| f.1));
        let reason = match (&of(FileRole::Input)[..], &of(FileRole::Expected)[..]) {
            ([], _) => "could not pair it: no input",
            ([_], []) if needs_answers => "could not pair it: no expected output",
            (&[input], expected @ ([] | [_])) => {
                pairs.push(Pair { path, input, expected: expected.first().copied() });
                continue;
            }
            _ => "could not pair it: several files fit",
        };
        imported.skipped.extend(files.iter().map(|f| (source.entries[f.1].name.clone(), reason)));
    }
    pairs.sort_by(|a, b| alphanumeric_sort::compare_str(a.path.join("/"), b.path.join("/")));
    pairs
}
