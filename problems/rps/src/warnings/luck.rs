//! Whether chance decided who gets the 10.
//!
//! Each match has its own streams, so the variance of a lead is a sum over matches. A match's tally
//! gives its variance if its games are independent. They are not if an early throw settles the
//! rest, so a lead that looks safe is tried again by playing the leaders' matches with a new seed.

use anyhow::Result;

use super::Warning;
use crate::game::Tally;
use crate::language::message;
use crate::referee::{Pairing, Score};
use crate::round::Standing;
use crate::settings::{Series, Terms};

/// A lead of fewer standard deviations is within chance.
const DEVIATIONS: f64 = 3.0;

pub fn default_seed(series: Series) -> Option<Warning> {
    let message = message!(
        "the public default seed was used, so a student could foresee a rival's rand(); choose a secret --seed",
        "se usó la semilla predeterminada, que es pública, así que un estudiante podría predecir el rand() de su contrincante; elige una secreta con --seed"
    );
    (series.seed == Series::DEFAULT.seed).then(|| Warning::new(None, message))
}

/// A match of one of the two leaders in which somebody calls `rand()`.
struct ChanceMatch<'a> {
    pairing: Pairing<'a>,
    /// The leader's, summed over the seeds.
    tally: Tally,
    /// The match between the two counts double, since what one gains there the other loses.
    weight: f64,
}

/// `standings` are those that set the grades, and `replay` plays pairings with a seed not yet used.
pub fn close_lead(
    standings: &[Standing],
    terms: Terms,
    replay: impl FnOnce(&[Pairing]) -> Result<Vec<[Score; 2]>>,
) -> Result<Option<Warning>> {
    let Some((first, second)) = leaders(standings) else {
        return Ok(None);
    };
    let mut matches = chance_matches(first, second, standings);
    matches.extend(chance_matches(second, first, standings));
    let lead = first.points().to_f64() - second.points().to_f64();
    let is_close = |variance: f64| lead < DEVIATIONS * variance.sqrt();

    let mut variance = matches.iter().map(|one| one.weight * one.tally.variance()).sum();
    if !is_close(variance) && !matches.is_empty() {
        let pairings: Vec<_> = matches.iter().map(|one| one.pairing).collect();
        variance = replayed_variance(&matches, &replay(&pairings)?, terms);
    }
    if !is_close(variance) {
        return Ok(None);
    }

    let (first, second) = (name(first), name(second));
    let reach = (DEVIATIONS * variance.sqrt()).ceil();
    let message = message!(
        "the lead that decides the 10 is within chance: {first} is {lead} points ahead of {second}, and luck can move that by {reach}. --seeds N adds up N tournaments and shows each grade's range",
        "la ventaja que decide el 10 puede deberse al azar: {first} supera a {second} por {lead} puntos, y esa diferencia puede variar hasta {reach} por pura suerte. Con --seeds N se suman N torneos y se muestra el rango de cada calificación"
    );
    Ok(Some(Warning::new(None, message)))
}

/// The best function of a student, and the best of any other student.
fn leaders(standings: &[Standing]) -> Option<(&Standing, &Standing)> {
    let mut students = standings.iter().filter(|standing| standing.player.owner.is_some());
    let first = students.next()?;
    let second = students.find(|other| other.player.owner != first.player.owner)?;
    Some((first, second))
}

fn chance_matches<'a>(
    leader: &'a Standing,
    other_leader: &Standing,
    standings: &'a [Standing],
) -> Vec<ChanceMatch<'a>> {
    let mut matches = Vec::new();
    for (rival, &tally) in standings.iter().zip(&leader.against) {
        if leader.player.calls_rand || rival.player.calls_rand {
            let weight = if rival.index == other_leader.index { 2.0 } else { 1.0 };
            matches.push(ChanceMatch { pairing: [&leader.player, &rival.player], tally, weight });
        }
    }
    matches
}

/// The variance of the lead, from how far each match moved when it was played again.
fn replayed_variance(matches: &[ChanceMatch], replays: &[[Score; 2]], terms: Terms) -> f64 {
    let seeds = terms.each_series().len() as f64;
    let mut squares = 0.0;
    for (one, &[first, second]) in matches.iter().zip(replays) {
        let [own, rival] = one.pairing;
        let again = if std::ptr::eq(own, rival) { first.mean(second) } else { first };
        let change = again.tally.points().to_f64() - one.tally.points().to_f64() / seeds;
        squares += one.weight * change.powi(2);
    }
    // One match less the mean of `seeds` has 1 + 1/`seeds` times the variance of one.
    squares * seeds / (1.0 + 1.0 / seeds)
}

fn name(standing: &Standing) -> String {
    let owner = standing.player.owner.as_deref().unwrap_or_default();
    format!("{} ({owner})", standing.player.function)
}
