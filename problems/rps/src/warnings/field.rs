//! Warnings about who takes part.

use std::collections::BTreeMap;

use super::Warning;
use crate::input::roster::Roster;
use crate::language::message;
use crate::player::Player;
use crate::submission::{Role, Submission};

/// A student's weak functions can feed points to their strong one. That matters when they are
/// more than three, over twice what the others enter on average, and a twentieth of the field.
pub fn outsized_shares<'a>(players: impl ExactSizeIterator<Item = &'a Player>) -> Vec<Warning> {
    let (field, mut counts) = (players.len(), BTreeMap::new());
    for owner in players.filter_map(|player| player.owner.as_deref()) {
        *counts.entry(owner).or_insert(0) += 1;
    }
    let entered: usize = counts.values().sum();
    let others = counts.len().saturating_sub(1);
    let is_outsized =
        |count: usize| count > 3 && count * others > 2 * (entered - count) && 20 * count >= field;
    let warn = |(owner, count): (&&str, &usize)| {
        let message = message!(
            "holds {count} of the {field} functions, an outsized share of the field: some could feed points to another. --max-entries sets a limit",
            "tiene {count} de las {field} funciones, una parte desmedida del torneo: unas podrían regalarle puntos a otra. --max-entries fija un límite"
        );
        Warning::new(Some(owner), message)
    };
    counts.iter().filter(|&(_, &count)| is_outsized(count)).map(warn).collect()
}

/// `ana_v2.c` beside `ana.c` may be a resubmission or a classmate, and only the teacher can tell.
pub fn possible_copies(class: &[Submission]) -> Vec<Warning> {
    // Moodle has already told its students apart.
    let files = class.iter().filter(|file| file.source.participant.is_none());
    let files: Vec<_> = files.map(|file| (file.source.login.to_lowercase(), file)).collect();
    let mut warnings = Vec::new();
    for (login, original) in &files {
        let entries = original.with_role(&Role::Entry);
        let is_copy = |(longer, copy): &&(String, &Submission)| {
            let suffix = longer.strip_prefix(login).filter(|suffix| !suffix.is_empty());
            suffix.is_some_and(|suffix| {
                is_version(suffix) || copy.playable().iter().any(|name| entries.contains(name))
            })
        };
        for (_, copy) in files.iter().filter(is_copy) {
            let (copy, original) = (&copy.source.file, &original.source.file);
            let message = message!(
                "{copy} may be a resubmission of {original}, but is graded as another student; if it is one, keep only the one meant, as {original}",
                "{copy} puede ser otra entrega de {original}, pero se califica como otro estudiante; si lo es, deja solo la que valga, como {original}"
            );
            warnings.push(Warning::new(None, message));
        }
    }
    warnings
}

/// Such as `-1`, `_v2` or `v2`. A bare number is how schools tell namesakes apart.
fn is_version(suffix: &str) -> bool {
    let number = suffix.trim_start_matches([' ', '-', '_', '.', 'v']);
    number != suffix && number.parse::<u8>().is_ok()
}

pub fn roster(roster: &Roster, students: &[String]) -> Vec<Warning> {
    let unlisted = message!("is not in the roster", "no está en la lista del grupo");
    let strangers = students.iter().filter(|owner| !roster.lists(owner));
    let mut warnings: Vec<_> =
        strangers.map(|owner| Warning::new(Some(owner), unlisted.clone())).collect();
    let missing = roster.missing().join("; ");
    if !missing.is_empty() {
        let message = message!(
            "in the roster, with no file: {missing}",
            "en la lista, sin archivo: {missing}"
        );
        warnings.push(Warning::new(None, message));
    }
    warnings
}
