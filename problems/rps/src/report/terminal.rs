//! What each command shows in a terminal.

use super::grid::{self, BAD, Column, GOOD, Grid, TALLY, WARNING, tally_cells};
use super::{Outcome, Rejected, printable};
use crate::budget::Forfeit;
use crate::game::{Halves, Tally};
use crate::referee::{Player, Score};
use crate::submission::Submission;

/// What needs the teacher's attention comes last, where it stays on the screen.
pub fn tournament(outcome: &Outcome) -> String {
    let grids = [
        grid::functions(&outcome.functions),
        grid::standings("Standings", &outcome.standings),
        grid::standings("Final standings", &outcome.final_standings),
        grid::grades(&outcome.grades),
        grid::forfeits(outcome),
        grid::rejected(&outcome.rejected),
        grid::ignored(&outcome.ignored),
    ];
    let sections = grids.iter().map(Grid::to_text).filter(|text| !text.is_empty());
    sections.collect::<Vec<_>>().join("\n")
}

pub fn rejections(rejected: &[Rejected]) -> String {
    grid::rejected(rejected).to_text()
}

pub fn verdict(submission: &Submission) -> String {
    let file = printable(&submission.source.file);
    let mut text = String::new();
    if let Some(rejection) = submission.rejection() {
        text += &format!("{file}: {BAD}rejected{BAD:#}\n");
        text.extend(rejection.0.iter().map(|reason| format!("  {}\n", printable(reason))));
    } else {
        text += &format!("{file}: {GOOD}accepted{GOOD:#}\n");
        let roles = submission.roles().map(|(function, role)| format!("{}: {role}", function.name));
        text.extend(roles.map(|line| format!("  {}\n", printable(&line))));
        text.extend(submission.build.iter().flat_map(|build| &build.warnings).map(|w| warning(w)));
    }
    text
}

/// How `entry` did against each of `rivals`.
pub fn trial(entry: &Player, rivals: &[Player], scores: &[[Score; 2]], games: u32) -> String {
    let own = || rivals.iter().zip(scores).map(|(rival, [own, _])| (rival.function.as_str(), own));
    let total: Tally = own().map(|(_, score)| score.tally).sum();
    let rows = own().map(|(rival, score)| (rival, score.tally)).chain([("total", total)]);
    let title = format!("Trial of {}, {games} games against each house player", entry.function);
    let mut text = format!("\n{}", tallies(&title, "rival", rows));
    let forfeits =
        grid::summarise(own().filter_map(|(rival, score)| Some((rival.into(), score.forfeit?))));
    text.extend(forfeits.iter().map(|line| warning(&format!("{} {line}", entry.function))));
    if forfeits.is_empty() && total.illegal != Halves::default() {
        text += &warning(&format!(
            "{} returned illegal values; only 1, 2 and 3 are throws",
            entry.function
        ));
    }
    text
}

pub fn duel(players: [&Player; 2], scores: [Score; 2]) -> String {
    let seats = || players.iter().map(|player| player.function.as_str()).zip(scores);
    let mut text = tallies("", "player", seats().map(|(name, score)| (name, score.tally)));
    for (name, score) in seats() {
        if let Some(Forfeit { game, fault }) = score.forfeit {
            text += &warning(&format!("{name} {fault} at game {game}, and forfeits the rest"));
        }
    }
    text
}

fn tallies<'a>(
    title: &str,
    heading: &'static str,
    rows: impl Iterator<Item = (&'a str, Tally)>,
) -> String {
    let rows = rows.map(|(name, tally)| [name.to_owned()].into_iter().chain(tally_cells(tally)));
    Grid::new(title, &[&[Column::Text(heading)], &TALLY[..]].concat(), rows).to_text()
}

fn warning(text: &str) -> String {
    format!("{WARNING}warning:{WARNING:#} {}\n", printable(text))
}
