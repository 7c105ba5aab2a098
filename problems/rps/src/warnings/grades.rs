//! Warnings about what, besides the students' own play, shaped the grades.

use std::cmp::Reverse;

use super::Warning;
use crate::game::ForfeitRule;
use crate::grades::{Grade, Mark, why_outside_range};
use crate::language::{Message, message};

/// The most students that the warning about forfeits names.
const MOST_NAMED: usize = 5;

/// `recounted` holds the same students' grades under the other rule than `rule`.
pub fn moved_by_forfeits(
    grades: &[Grade],
    recounted: &[Grade],
    rule: ForfeitRule,
) -> Option<Warning> {
    let mut moved: Vec<_> = grades.iter().zip(recounted).collect();
    moved.retain(|(now, other)| now.mark != other.mark);
    if moved.is_empty() {
        return None;
    }
    moved.sort_by_key(|(now, other)| Reverse(now.mark.distance(other.mark)));

    let mut changes = Vec::new();
    for (now, other) in moved.iter().take(MOST_NAMED) {
        let (owner, now, other) = (&now.owner, now.mark, other.mark);
        changes.push(message!("{owner} from {now} to {other}", "{owner} de {now} a {other}"));
    }
    if let Some(more @ 1..) = moved.len().checked_sub(MOST_NAMED) {
        changes.push(message!("and {more} more by less", "y {more} más, con cambios menores"));
    }
    let other_rule = rule.other().name();
    let sentences = [
        message!("forfeits moved grades.", "los abandonos movieron calificaciones."),
        rule.describe(),
        message!(
            "--forfeits {other_rule} would take {}",
            "Con --forfeits {other_rule} pasarían: {}",
            Message::join(&changes, ", ")
        ),
    ];
    Some(Warning::new(None, Message::join(&sentences, " ")))
}

/// Whether the 10 goes to someone else in `recounted`.
pub fn moves_the_ten(grades: &[Grade], recounted: &[Grade]) -> bool {
    let has_ten = |grade: &Grade| grade.mark == Mark::TEN;
    !grades.iter().map(has_ten).eq(recounted.iter().map(has_ten))
}

pub fn outside_range(grades: &[Grade]) -> Option<Warning> {
    let outside = grades.iter().filter(|grade| grade.is_outside_range());
    let owners: Vec<_> = outside.map(|grade| grade.owner.as_str()).collect();
    if owners.is_empty() {
        return None;
    }
    let owners = owners.join(", ");
    let message = message!(
        "the grade lies outside the range from low to high for {owners}. {}",
        "la calificación queda fuera del rango entre mínima y máxima para {owners}. {}",
        why_outside_range()
    );
    Some(Warning::new(None, message))
}
