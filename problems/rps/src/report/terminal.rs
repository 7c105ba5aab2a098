//! What each command shows in a terminal.

use super::console::{BAD, GOOD, WARNING};
use super::grid::Grid;
use super::tables;
use super::text::{games, visible};
use crate::language::{Language, Message, message};
use crate::outcome::{Outcome, Rejected};
use crate::player::Player;
use crate::referee::{Pairing, Score};
use crate::submission::Submission;

/// What needs the teacher's attention comes last, where it stays on the screen.
pub fn tournament(outcome: &Outcome, with_warnings: bool) -> String {
    let mut grids = vec![
        tables::functions(outcome.submissions, outcome.language),
        tables::standings(outcome),
        tables::final_standings(outcome),
        tables::grades(outcome),
        tables::forfeits(outcome),
        tables::rejected(&outcome.rejected, outcome.language),
        tables::ignored(outcome),
    ];
    grids.extend(with_warnings.then(|| tables::warnings(outcome)));
    sections(&grids)
}

pub fn tournament_warnings(outcome: &Outcome) -> String {
    tables::warnings(outcome).to_text()
}

/// What must not pass unseen when a report has taken the tables' place.
pub fn attention(outcome: &Outcome) -> String {
    let rejected = tables::rejected(&outcome.rejected, outcome.language);
    sections(&[
        tables::forfeits(outcome),
        rejected,
        tables::ignored(outcome),
        tables::warnings(outcome),
    ])
}

fn sections(grids: &[Grid]) -> String {
    let sections = grids.iter().map(Grid::to_text).filter(|text| !text.is_empty());
    sections.collect::<Vec<_>>().join("\n")
}

pub fn rejections(rejected: &[Rejected], language: Language) -> String {
    tables::rejected(rejected, language).to_text()
}

pub fn verdict(submission: &Submission, language: Language) -> String {
    let (style, word, lines) = match submission.rejection() {
        Some(rejection) => (BAD, language.pick("rejected", "rechazado"), rejection.0),
        None => {
            let roles = submission.roles().into_iter().map(|(function, role)| {
                let name = &function.name;
                message!("{name}: {}", "{name}: {}", role.describe())
            });
            (GOOD, language.pick("accepted", "aceptado"), roles.collect())
        }
    };
    let lines: String =
        lines.iter().map(|line| format!("  {}\n", visible(line.get(language)))).collect();
    format!("{}: {style}{word}{style:#}\n{lines}", visible(&submission.source.file))
}

/// How `entry` did against each of `rivals`.
pub fn trial(
    entry: &Player,
    rivals: &[Player],
    scores: &[[Score; 2]],
    count: u32,
    language: Language,
) -> String {
    let own = || rivals.iter().zip(scores).map(|(rival, [own, _])| (rival.function.as_str(), own));
    let mut rows: Vec<_> = own().map(|(rival, score)| (rival, score.tally)).collect();
    rows.push(("total", own().map(|(_, score)| score.tally).sum()));
    let (name, games) = (&entry.function, games(count, language));
    let title = message!(
        "Trial of {name}, {games} against each house player",
        "Prueba de {name}, {games} contra cada jugador de la casa"
    );
    let table = tables::tallies(title.get(language), "rival", &rows, language).to_text();
    let forfeits = own().filter_map(|(rival, score)| Some((rival.into(), score.forfeit?)));
    let forfeits = tables::summarise(forfeits.collect());
    let forfeits: Vec<_> =
        forfeits.iter().map(|line| message!("{name} {}", "{name} {}", line)).collect();
    format!("\n{table}{}", warnings(&forfeits, language))
}

pub fn single_match(players: Pairing, scores: [Score; 2], language: Language) -> String {
    tables::single_match(players, scores, language).to_text()
}

pub fn warnings(messages: &[Message], language: Language) -> String {
    let word = language.pick("warning", "aviso");
    let line = |message: &Message| {
        format!("{WARNING}{word}:{WARNING:#} {}\n", visible(message.get(language)))
    };
    messages.iter().map(line).collect()
}
