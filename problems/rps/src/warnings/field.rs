//! Warnings about who takes part.

use std::collections::BTreeMap;

use super::Warning;
use crate::input::roster::Roster;
use crate::language::message;
use crate::player::Player;

/// A student's weak functions can feed points to their strong one. That matters when they are
/// more than three, over twice what the others enter on average, and a twentieth of the field.
pub fn outsized_shares<'a>(players: impl ExactSizeIterator<Item = &'a Player>) -> Vec<Warning> {
    let field = players.len();
    let mut counts = BTreeMap::new();
    for owner in players.filter_map(|player| player.owner.as_deref()) {
        *counts.entry(owner).or_insert(0) += 1;
    }
    let entered: usize = counts.values().sum();
    let classmates = counts.len().saturating_sub(1);

    let mut warnings = Vec::new();
    for (owner, count) in counts {
        let is_over_twice_the_average = count * classmates > 2 * (entered - count);
        if count > 3 && is_over_twice_the_average && 20 * count >= field {
            let message = message!(
                "holds {count} of the {field} functions, an outsized share of the field: some could feed points to another. --max-entries sets a limit",
                "tiene {count} de las {field} funciones, demasiadas para un solo estudiante: unas podrían regalarle puntos a otra. Con --max-entries se pone un límite"
            );
            warnings.push(Warning::new(Some(owner), message));
        }
    }
    warnings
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
            "están en la lista y no entregaron: {missing}"
        );
        warnings.push(Warning::new(None, message));
    }
    warnings
}
