//! The tables that the terminal and the pages share.

use super::grid::Column::{self, Number, Text};
use super::grid::Grid;
use super::text::{count, with_owner};
use crate::budget::Forfeit;
use crate::game::Tally;
use crate::grades::Grade;
use crate::language::{Language, Message, message};
use crate::outcome::{Outcome, Rejected};
use crate::round::Standing;
use crate::submission::Submission;

/// One of a player's forfeits, with its rival under the name that the reader may see.
pub struct ForfeitAgainst {
    pub rival: String,
    pub forfeit: Forfeit,
}

pub fn tally_columns(language: Language) -> [Column; 5] {
    let english = ["points", "wins", "draws", "losses", "illegal"];
    language.pick(english, ["puntos", "ganados", "empatados", "perdidos", "inválidos"]).map(Number)
}

pub fn tally_cells(tally: Tally) -> [String; 5] {
    [tally.points(), tally.wins, tally.draws, tally.losses, tally.illegal].map(|n| n.to_string())
}

pub fn function_column(language: Language) -> Column {
    Text(language.pick("function", "función"))
}

fn owner_column(language: Language) -> Column {
    Text(language.pick("owner", "login"))
}

pub fn rival_column(language: Language) -> Column {
    Text(language.pick("rival", "contrincante"))
}

fn file_column(language: Language) -> Column {
    Text(language.pick("file", "archivo"))
}

fn reason_column(language: Language) -> Column {
    Text(language.pick("reason", "motivo"))
}

/// The columns that say whose a row is: a login, and a full name if any student's is known.
struct Owners<'a> {
    outcome: &'a Outcome<'a>,
    has_names: bool,
}

impl<'a> Owners<'a> {
    fn of(outcome: &'a Outcome) -> Self {
        let mut grades = outcome.results.grades.iter();
        Self { outcome, has_names: grades.any(|grade| outcome.full_name(&grade.owner).is_some()) }
    }

    fn columns(&self) -> Vec<Column> {
        let language = self.outcome.language;
        let mut columns = vec![owner_column(language)];
        if self.has_names {
            columns.push(Text(language.pick("name", "nombre")));
        }
        columns
    }

    /// The house has no owner.
    fn cells(&self, owner: Option<&str>) -> Vec<String> {
        let mut cells = vec![owner.unwrap_or("-").to_owned()];
        if self.has_names {
            let name = owner.and_then(|owner| self.outcome.full_name(owner));
            cells.push(name.unwrap_or_default().to_owned());
        }
        cells
    }
}

/// A row for each name, which stands in the column `first`.
pub fn tallies(title: &str, first: Column, rows: &[(&str, Tally)], language: Language) -> Grid {
    let mut grid = Grid::new(title, [first].into_iter().chain(tally_columns(language)));
    for &(name, tally) in rows {
        grid.push([name.to_owned()].into_iter().chain(tally_cells(tally)));
    }
    grid
}

pub fn standings(outcome: &Outcome) -> Grid {
    let title = outcome.language.pick("Standings", "Tabla de posiciones");
    ranking(title, &outcome.results.standings, outcome)
}

pub fn final_standings(outcome: &Outcome) -> Grid {
    let title = outcome.language.pick("Final standings", "Posiciones de la final");
    ranking(title, outcome.results.finalists(), outcome)
}

fn ranking(title: &str, standings: &[Standing], outcome: &Outcome) -> Grid {
    let (language, owners) = (outcome.language, Owners::of(outcome));
    let mut columns = vec![Number("#"), function_column(language)];
    columns.extend(owners.columns());
    columns.extend(tally_columns(language));

    let mut grid = Grid::new(title, columns);
    for Standing { rank, player, total, .. } in standings {
        let mut row = vec![rank.to_string(), player.function.clone()];
        row.extend(owners.cells(player.owner.as_deref()));
        row.extend(tally_cells(*total));
        grid.push(row);
    }
    grid
}

pub fn grades(outcome: &Outcome) -> Grid {
    let (language, owners) = (outcome.language, Owners::of(outcome));
    let mut columns = owners.columns();
    columns.push(Number(language.pick("grade", "calificación")));
    if outcome.terms.seeds.is_some() {
        columns.extend(language.pick(["low", "high"], ["mínima", "máxima"]).map(Number));
    }
    columns.extend([function_column(language), Number(language.pick("points", "puntos"))]);

    let mut grid = Grid::new(language.pick("Grades", "Calificaciones"), columns);
    for Grade { owner, mark, basis, range } in &outcome.results.grades {
        let mut row = owners.cells(Some(owner));
        row.push(mark.to_string());
        row.extend(range.iter().flatten().map(ToString::to_string));
        row.extend(match basis {
            Some((function, points)) => [function.clone(), points.to_string()],
            None => [language.pick("(rejected)", "(rechazado)").into(), String::new()],
        });
        grid.push(row);
    }
    grid
}

pub fn functions(submissions: &[Submission], language: Language) -> Grid {
    let taken_as = Text(language.pick("taken as", "se considera"));
    let columns = [file_column(language), function_column(language), taken_as];
    let mut grid = Grid::new(language.pick("Functions", "Funciones"), columns);
    for submission in submissions {
        for (function, role) in submission.roles() {
            let role = submission.describe(role);
            grid.push([&submission.source.file, &function.name, role.get(language)]);
        }
    }
    grid
}

pub fn rejected(rejected: &[Rejected], language: Language) -> Grid {
    let columns = [file_column(language), reason_column(language)];
    let mut grid = Grid::new(language.pick("Rejected", "Rechazados"), columns);
    for Rejected { file, rejection } in rejected {
        grid.push([file, rejection.summary().get(language)]);
    }
    grid
}

pub fn ignored(outcome: &Outcome) -> Grid {
    let language = outcome.language;
    let columns = [Text(language.pick("name", "nombre")), reason_column(language)];
    let mut grid = Grid::new(language.pick("Ignored", "Archivos no leídos"), columns);
    for file in &outcome.ignored {
        grid.push([&file.name, file.reason.get(language)]);
    }
    grid
}

pub fn warnings(outcome: &Outcome) -> Grid {
    let (language, owners) = (outcome.language, Owners::of(outcome));
    let mut columns = owners.columns();
    columns.push(Text(language.pick("warning", "aviso")));

    let mut grid = Grid::new(language.pick("Warnings", "Avisos"), columns);
    for warning in &outcome.warnings {
        let mut row = owners.cells(warning.owner.as_deref());
        row.push(warning.message.get(language).into());
        grid.push(row);
    }
    grid
}

/// A row for each function and kind of fault, in each round.
pub fn forfeits(outcome: &Outcome) -> Grid {
    let (language, results) = (outcome.language, &outcome.results);
    let columns = [function_column(language), reason_column(language)];
    let mut grid = Grid::new(language.pick("Forfeits", "Partidos abandonados"), columns);
    let in_the_final = language.pick(" in the final", " en la final");
    for (round, note) in [(&results.standings[..], ""), (results.finalists(), in_the_final)] {
        for standing in round {
            let forfeits = standing.forfeits.iter().map(|lost| ForfeitAgainst {
                rival: with_owner(&round[lost.rival].player, language),
                forfeit: lost.forfeit,
            });
            let own = with_owner(&standing.player, language) + note;
            for line in summarise(forfeits.collect()) {
                grid.push([&own, line.get(language)]);
            }
        }
    }
    grid
}

/// Given one player's forfeits, a line for each kind of fault, which names its earliest match.
pub fn summarise(mut forfeits: Vec<ForfeitAgainst>) -> Vec<Message> {
    forfeits.sort_by_key(|lost| (lost.forfeit.fault, lost.forfeit.game));
    let line = |alike: &[ForfeitAgainst]| {
        let ForfeitAgainst { rival, forfeit: Forfeit { game, fault } } = &alike[0];
        let first = message!(
            "{} at game {game} against {rival}",
            "{} en el juego {game} contra {rival}",
            fault.describe()
        );
        let more = alike.len() - 1;
        let en = count(more, ["more match", "more matches"]);
        let es = count(more, ["partido más", "partidos más"]);
        if more == 0 { first } else { message!("{}, and in {en}", "{}, y en {es}", first) }
    };
    forfeits.chunk_by(|a, b| a.forfeit.fault == b.forfeit.fault).map(line).collect()
}
