//! The tables that the terminal and the pages share.

use super::grid::Column::{self, Number, Text};
use super::grid::Grid;
use super::text::{count, full_name};
use crate::budget::Forfeit;
use crate::game::Tally;
use crate::grades::Grade;
use crate::input::class::Ignored;
use crate::language::{Language, Message, message};
use crate::outcome::{Outcome, Rejected};
use crate::referee::{Pairing, Score};
use crate::round::Standing;
use crate::submission::Submission;

pub fn tally_columns(language: Language) -> [Column; 5] {
    let english = ["points", "wins", "draws", "losses", "illegal"];
    language.pick(english, ["puntos", "ganados", "empates", "perdidos", "ilegales"]).map(Number)
}

pub fn tally_cells(tally: Tally) -> [String; 5] {
    [tally.points(), tally.wins, tally.draws, tally.losses, tally.illegal].map(|n| n.to_string())
}

fn function(language: Language) -> Column {
    Text(language.pick("function", "función"))
}

fn owner(language: Language) -> Column {
    Text(language.pick("owner", "usuario"))
}

fn file(language: Language) -> Column {
    Text(language.pick("file", "archivo"))
}

fn reason(language: Language) -> Column {
    Text(language.pick("reason", "motivo"))
}

/// A row for each name, under `heading`.
pub fn tallies(
    title: &str,
    heading: &'static str,
    rows: &[(&str, Tally)],
    language: Language,
) -> Grid {
    let rows =
        rows.iter().map(|&(name, tally)| [vec![name.into()], tally_cells(tally).into()].concat());
    Grid::new(title, &[&[Text(heading)], &tally_columns(language)[..]].concat(), rows.collect())
}

pub fn standings(outcome: &Outcome) -> Grid {
    let title = outcome.language.pick("Standings", "Clasificación");
    ranking(title, &outcome.results.standings, outcome.language)
}

pub fn final_standings(outcome: &Outcome) -> Grid {
    let title = outcome.language.pick("Final standings", "Clasificación de la final");
    ranking(title, outcome.results.finalists(), outcome.language)
}

fn ranking(title: &str, standings: &[Standing], language: Language) -> Grid {
    let row = |Standing { rank, player, total, .. }: &Standing| {
        let owner = player.owner.as_deref().unwrap_or("-");
        [vec![rank.to_string(), player.function.clone(), owner.into()], tally_cells(*total).into()]
            .concat()
    };
    let columns =
        [&[Number("#"), function(language), owner(language)], &tally_columns(language)[..]];
    Grid::new(title, &columns.concat(), standings.iter().map(row).collect())
}

pub fn grades(outcome: &Outcome) -> Grid {
    let language = outcome.language;
    let row = |Grade { owner, mark, basis, range }: &Grade| {
        let mut row = vec![owner.clone(), mark.to_string()];
        row.extend(range.iter().flatten().map(ToString::to_string));
        row.extend(match basis {
            Some((function, points)) => [function.clone(), points.to_string()],
            None => [language.pick("(rejected)", "(rechazado)").into(), String::new()],
        });
        row
    };
    let mut columns = vec![owner(language), Number(language.pick("grade", "calificación"))];
    if outcome.terms.seeds.is_some() {
        columns.extend(language.pick(["low", "high"], ["mínima", "máxima"]).map(Number));
    }
    columns.extend([function(language), tally_columns(language)[0]]);
    let rows = outcome.results.grades.iter().map(row).collect();
    Grid::new(language.pick("Grades", "Calificaciones"), &columns, rows)
}

pub fn functions(submissions: &[Submission], language: Language) -> Grid {
    let mut rows = Vec::new();
    for submission in submissions {
        for (function, role) in submission.roles() {
            let role = role.describe().get(language).into();
            rows.push(vec![submission.source.file.clone(), function.name.clone(), role]);
        }
    }
    let columns =
        [file(language), function(language), Text(language.pick("taken as", "se toma como"))];
    Grid::new(language.pick("Functions", "Funciones"), &columns, rows)
}

pub fn rejected(rejected: &[Rejected], language: Language) -> Grid {
    let row = |Rejected { file, rejection }: &Rejected| {
        vec![file.clone(), rejection.summary().get(language).into()]
    };
    let rows = rejected.iter().map(row).collect();
    Grid::new(language.pick("Rejected", "Rechazados"), &[file(language), reason(language)], rows)
}

pub fn ignored(outcome: &Outcome) -> Grid {
    let language = outcome.language;
    let row = |Ignored { name, reason }: &Ignored| vec![name.clone(), reason.get(language).into()];
    let columns = [Text(language.pick("name", "nombre")), reason(language)];
    Grid::new(
        language.pick("Ignored", "Ignorados"),
        &columns,
        outcome.ignored.iter().map(row).collect(),
    )
}

pub fn warnings(outcome: &Outcome) -> Grid {
    let language = outcome.language;
    let rows = outcome.warnings.iter().map(|warning| {
        vec![warning.owner.as_deref().unwrap_or("-").into(), warning.message.get(language).into()]
    });
    let columns = [owner(language), Text(language.pick("warning", "aviso"))];
    Grid::new(language.pick("Warnings", "Avisos"), &columns, rows.collect())
}

/// A row for each function and kind of fault, in each round.
pub fn forfeits(outcome: &Outcome) -> Grid {
    let (language, results, mut rows) = (outcome.language, &outcome.results, Vec::new());
    let in_the_final = language.pick(" in the final", " en la final");
    for (round, note) in [(&results.standings[..], ""), (results.finalists(), in_the_final)] {
        for standing in round {
            let name = |position: usize| full_name(&round[position].player, language);
            let all = standing.forfeits.iter().map(|lost| (name(lost.rival), lost.forfeit));
            let own = full_name(&standing.player, language) + note;
            rows.extend(
                summarise(all.collect())
                    .iter()
                    .map(|line| vec![own.clone(), line.get(language).into()]),
            );
        }
    }
    Grid::new(language.pick("Forfeits", "Abandonos"), &[function(language), reason(language)], rows)
}

/// Given one player's forfeits and their rivals, a line for each kind of fault.
pub fn summarise(mut forfeits: Vec<(String, Forfeit)>) -> Vec<Message> {
    forfeits.sort_by_key(|(_, forfeit)| (forfeit.fault, forfeit.game));
    let line = |alike: &[(String, Forfeit)]| {
        let (rival, Forfeit { game, fault }) = &alike[0];
        let first = message!(
            "{} at game {game} against {rival}",
            "{} en el juego {game} contra {rival}",
            fault.describe()
        );
        let more = alike.len() - 1;
        let en = count(more, ["more match", "more matches"]);
        let es = count(more, ["encuentro más", "encuentros más"]);
        if more == 0 { first } else { message!("{}, and in {en}", "{}, y en {es}", first) }
    };
    forfeits.chunk_by(|a, b| a.1.fault == b.1.fault).map(line).collect()
}

pub fn single_match(players: Pairing, scores: [Score; 2], language: Language) -> Grid {
    let rows = [0, 1].map(|side| (players[side].function.as_str(), scores[side].tally));
    tallies("", language.pick("player", "jugador"), &rows, language)
}
