//! The tables that the terminal and the page share, and their layout as text.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::{Outcome, Rejected, Taken, count, full_name, printable};
use crate::budget::Forfeit;
use crate::game::Tally;
use crate::grades::Grade;
use crate::round::Standing;

pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

#[derive(Clone, Copy)]
pub enum Column {
    Text(&'static str),
    Number(&'static str),
}
use Column::{Number, Text};

pub const TALLY: [Column; 5] =
    [Number("points"), Number("wins"), Number("draws"), Number("losses"), Number("illegal")];

pub fn tally_cells(tally: Tally) -> [String; 5] {
    [tally.points(), tally.wins, tally.draws, tally.losses, tally.illegal].map(|n| n.to_string())
}

pub struct Grid {
    pub title: String,
    pub columns: Vec<Column>,
    /// Safe to print.
    pub rows: Vec<Vec<String>>,
}

impl Grid {
    pub fn new<R: IntoIterator<Item = String>>(
        title: &str,
        columns: &[Column],
        rows: impl IntoIterator<Item = R>,
    ) -> Self {
        let rows =
            rows.into_iter().map(|row| row.into_iter().map(|cell| printable(&cell)).collect());
        Self { title: printable(title), columns: columns.into(), rows: rows.collect() }
    }

    /// Aligned columns under the title; nothing at all if there are no rows.
    pub fn to_text(&self) -> String {
        if self.rows.is_empty() {
            return String::new();
        }
        let heading: Vec<_> =
            self.columns.iter().map(|&(Text(name) | Number(name))| name.to_owned()).collect();
        let lines = || [&heading].into_iter().chain(&self.rows);
        let widest = |index: usize| lines().map(|row| row[index].width()).max().unwrap_or(0);
        let widths: Vec<_> = (0..heading.len()).map(widest).collect();
        let mut text = if self.title.is_empty() {
            String::new()
        } else {
            format!("{BOLD}{}{BOLD:#}\n", self.title)
        };
        for row in lines() {
            let cells =
                row.iter().zip(&self.columns).zip(&widths).map(|((cell, column), &width)| {
                    let gap = " ".repeat(width - cell.width());
                    match column {
                        Text(_) => format!("{cell}{gap}"),
                        Number(_) => format!("{gap}{cell}"),
                    }
                });
            text += cells.collect::<Vec<_>>().join("  ").trim_end();
            text.push('\n');
        }
        text
    }
}

pub fn standings(title: &str, standings: &[Standing]) -> Grid {
    let row = |Standing { rank, player, total, .. }: &Standing| {
        let owner = player.owner.as_deref().unwrap_or("-");
        [rank.to_string(), player.function.clone(), owner.into()]
            .into_iter()
            .chain(tally_cells(*total))
    };
    let columns = [&[Number("#"), Text("function"), Text("owner")], &TALLY[..]].concat();
    Grid::new(title, &columns, standings.iter().map(row))
}

pub fn grades(grades: &[Grade]) -> Grid {
    let row = |Grade { owner, mark, basis }: &Grade| match basis {
        Some((function, points)) => {
            [owner.clone(), mark.to_string(), function.clone(), points.to_string()]
        }
        None => [owner.clone(), mark.to_string(), "(rejected)".into(), String::new()],
    };
    Grid::new(
        "Grades",
        &[Text("owner"), Number("grade"), Text("function"), Number("points")],
        grades.iter().map(row),
    )
}

pub fn functions(functions: &[Taken]) -> Grid {
    let row =
        |Taken { file, function, role }: &Taken| [file.clone(), function.clone(), role.to_string()];
    Grid::new(
        "Functions",
        &[Text("file"), Text("function"), Text("taken as")],
        functions.iter().map(row),
    )
}

pub fn rejected(rejected: &[Rejected]) -> Grid {
    let rows = rejected.iter().map(|Rejected { file, reason }| [file.clone(), reason.clone()]);
    Grid::new("Rejected", &[Text("file"), Text("reason")], rows)
}

pub fn ignored(names: &[String]) -> Grid {
    let rows = names.iter().map(|name| [name.clone(), "is not a file named LOGIN.c".into()]);
    Grid::new("Ignored", &[Text("name"), Text("reason")], rows)
}

/// A row for each function and kind of fault, in each round.
pub fn forfeits(outcome: &Outcome) -> Grid {
    let mut rows = Vec::new();
    for (round, note) in [(&outcome.standings, ""), (&outcome.final_standings, " in the final")] {
        for standing in round {
            let all = standing
                .forfeits
                .iter()
                .map(|&(rival, forfeit)| (full_name(&round[rival].player), forfeit));
            rows.extend(
                summarise(all).into_iter().map(|line| [full_name(&standing.player) + note, line]),
            );
        }
    }
    Grid::new("Forfeits", &[Text("function"), Text("reason")], rows)
}

/// Given one player's forfeits and their rivals, a line for each kind of fault.
pub fn summarise(forfeits: impl Iterator<Item = (String, Forfeit)>) -> Vec<String> {
    let mut forfeits: Vec<_> = forfeits.collect();
    forfeits.sort_by_cached_key(|(_, forfeit)| (forfeit.fault.to_string(), forfeit.game));
    let line = |alike: &[(String, Forfeit)]| {
        let (rival, Forfeit { game, fault }) = &alike[0];
        let others = match alike.len() - 1 {
            0 => String::new(),
            more => format!(", and in {}", count(more, "more match", "more matches")),
        };
        format!("{fault} at game {game} against {rival}{others}")
    };
    forfeits.chunk_by(|a, b| a.1.fault == b.1.fault).map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_after_a_combining_accent_or_a_wide_letter() {
        let rows = ["Pen\u{303}a", "李明"].map(|owner| [owner.to_owned(), "7".to_owned()]);
        let text = Grid::new("", &[Text("owner"), Number("n")], rows).to_text();
        assert_eq!(text, "owner  n\nPen\u{303}a   7\n李明   7\n");
    }
}
