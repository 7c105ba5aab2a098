//! What each command shows in a terminal.

use super::console::{BAD, GOOD, WARNING};
use super::grid::{Column, Grid};
use super::tables::{self, ForfeitAgainst};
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

/// Whether a file is accepted, with its functions or the reasons why not.
pub fn verdict(submission: &Submission, language: Language) -> String {
    let (style, word, lines) = match submission.rejection() {
        Some(rejection) => (BAD, language.pick("rejected", "rechazado"), rejection.0),
        None => {
            let roles = submission.roles().into_iter();
            let lines =
                roles.map(|(function, role)| submission.describe(role).about(&function.name));
            (GOOD, language.pick("accepted", "aceptado"), lines.collect())
        }
    };
    let mut text = format!("{}: {style}{word}{style:#}\n", visible(&submission.source.file));
    for line in lines {
        text += &format!("  {}\n", visible(line.get(language)));
    }
    text
}

/// How `entry` did against each of `rivals`, in matches of `count` games.
pub fn trial(
    entry: &Player,
    rivals: &[Player],
    scores: &[[Score; 2]],
    count: u32,
    language: Language,
) -> String {
    let mut rows = Vec::new();
    let mut forfeits = Vec::new();
    for (rival, [own, _]) in rivals.iter().zip(scores) {
        rows.push((rival.function.as_str(), own.tally));
        if let Some(forfeit) = own.forfeit {
            forfeits.push(ForfeitAgainst { rival: rival.function.clone(), forfeit });
        }
    }
    rows.push(("total", scores.iter().map(|[own, _]| own.tally).sum()));

    let (name, games) = (&entry.function, games(count, language));
    let title = message!(
        "Trial of {name}, {games} against each house player",
        "Prueba de {name}, {games} contra cada jugador de la casa"
    );
    let table =
        tables::tallies(title.get(language), tables::rival_column(language), &rows, language);
    let forfeits = tables::summarise(forfeits).into_iter();
    let forfeits: Vec<_> = forfeits.map(|line| message!("{name} {}", "{name} {}", line)).collect();
    format!("\n{}{}", table.to_text(), warnings(&forfeits, language))
}

pub fn single_match(players: Pairing, scores: [Score; 2], language: Language) -> String {
    let rows = [0, 1].map(|side| (players[side].function.as_str(), scores[side].tally));
    let player = Column::Text(language.pick("player", "jugador"));
    tables::tallies("", player, &rows, language).to_text()
}

pub fn warnings(messages: &[Message], language: Language) -> String {
    let word = language.pick("warning", "aviso");
    let line = |message: &Message| {
        format!("{WARNING}{word}:{WARNING:#} {}\n", visible(message.get(language)))
    };
    messages.iter().map(line).collect()
}
