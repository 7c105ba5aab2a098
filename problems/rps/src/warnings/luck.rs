//! Whether chance decided who gets the 10.
//!
//! Each match has its own streams, so the variance of a lead is a sum over matches. A match's tally
//! gives its variance if its games are independent. They are not if an early throw settles the
//! rest, so a lead that looks safe is tried again by playing the leaders' matches with a new seed.

use anyhow::Result;

use super::Warning;
use crate::language::message;
use crate::referee::{Pairing, Score};
use crate::round::Standing;
use crate::settings::{Series, Terms};

/// A lead of fewer standard deviations is within chance.
const DEVIATIONS: f64 = 3.0;

pub fn default_seed(series: Series) -> Option<Warning> {
    let message = message!(
        "the public default seed was used, so a student could foresee a rival's rand(); choose a secret --seed",
        "se usó la semilla pública por omisión, así que un estudiante podría prever el rand() de un rival; elige una secreta con --seed"
    );
    (series.seed == Series::DEFAULT.seed).then(|| Warning::new(None, message))
}

/// `standings` are those that set the grades, and `replay` plays pairings with a seed not yet used.
pub fn close_lead(
    standings: &[Standing],
    terms: Terms,
    replay: impl FnOnce(&[Pairing]) -> Result<Vec<[Score; 2]>>,
) -> Result<Option<Warning>> {
    let mut students = standings.iter().filter(|standing| standing.player.owner.is_some());
    let first = students.next();
    let second =
        students.find(|other| first.is_some_and(|first| first.player.owner != other.player.owner));
    let (Some(first), Some(second)) = (first, second) else {
        return Ok(None);
    };

    // The matches of the two that involve chance. Their own counts double, since what one of them
    // gains there the other loses.
    let mut matches = Vec::new();
    for (own, other) in [(first, second), (second, first)] {
        for (rival, &tally) in standings.iter().zip(&own.against) {
            if own.player.calls_rand || rival.player.calls_rand {
                let weight = if rival.index == other.index { 2.0 } else { 1.0 };
                matches.push(([&own.player, &rival.player], tally, weight));
            }
        }
    }
    let lead = first.points().to_f64() - second.points().to_f64();
    let is_close = |variance: f64| lead < DEVIATIONS * variance.sqrt();
    let mut variance = matches.iter().map(|(_, tally, weight)| weight * tally.variance()).sum();
    if !is_close(variance) && !matches.is_empty() {
        let seeds = terms.each_series().len() as f64;
        let scores = replay(&Vec::from_iter(matches.iter().map(|&(pairing, ..)| pairing)))?;
        let squares = matches.iter().zip(scores).map(|(&([own, rival], tally, weight), [a, b])| {
            let again = if std::ptr::eq(own, rival) { a.tally.mean(b.tally) } else { a.tally };
            weight * (again.points().to_f64() - tally.points().to_f64() / seeds).powi(2)
        });
        // One match less the mean of `seeds` has 1 + 1/`seeds` times the variance of one.
        variance = squares.sum::<f64>() * seeds / (1.0 + 1.0 / seeds);
    }

    let name = |standing: &Standing| {
        format!("{} ({})", standing.player.function, standing.player.owner.as_deref().unwrap_or(""))
    };
    let (first, second, reach) = (name(first), name(second), (DEVIATIONS * variance.sqrt()).ceil());
    let message = message!(
        "the lead that decides the 10 is within chance: {first} is {lead} points ahead of {second}, and luck can move that by {reach}. --seeds N adds up N tournaments and shows each grade's range",
        "la ventaja que decide el 10 puede deberse al azar: {first} supera a {second} por {lead} puntos, y la suerte puede mover {reach}. --seeds N suma N torneos y muestra el rango de cada calificación"
    );
    Ok(is_close(variance).then(|| Warning::new(None, message)))
}
