//! The score of every match, coloured by who won it.

use std::ops::Range;

use super::heading;
use super::markup::{Html, html};
use crate::game::Tally;
use crate::language::Language;
use crate::report::text::{clipped, full_name};
use crate::round::Standing;

/// Shades on each side of an even match; `page.css` has a class for each.
const SHADES: i64 = 4;

/// The digits that fit across A4 paper, beside the rows' names. A wider map is cut into blocks.
const DIGITS_ACROSS: usize = 108;

pub fn heat_map(title: &str, standings: &[Standing], games: u64, language: Language) -> Html {
    if standings.is_empty() {
        return Html::default();
    }
    let [explanation, won, even, lost] = language.pick(
        ["A cell holds a match’s score: its row’s points, over its column’s. The row", "won", "was about even", "lost"],
        ["Cada celda tiene el marcador de un encuentro: los puntos de la fila sobre los de la columna. La fila", "ganó", "quedó pareja", "perdió"],
    );
    html!(
        "{}<p>{} <span class=\"key won4\">{}</span>, <span class=\"key even\">{}</span> {} \
         <span class=\"key lost4\">{}</span>.</p>\n{}",
        heading(title),
        explanation,
        won,
        even,
        language.pick("or", "o"),
        lost,
        blocks(standings)
            .into_iter()
            .map(|columns| block(standings, columns, games, language))
            .collect::<Html>(),
    )
}

/// The columns of each block.
fn blocks(standings: &[Standing]) -> Vec<Range<usize>> {
    let (mut blocks, mut start, mut used) = (Vec::new(), 0, 0);
    for (column, standing) in standings.iter().enumerate() {
        let points =
            standings.iter().map(|row| row.against[column]).chain(standing.against.clone());
        let width = 1 + points.map(|tally| tally.points().to_string().len()).fold(4, usize::max);
        if used + width > DIGITS_ACROSS {
            blocks.push(start..column);
            (start, used) = (column, 0);
        }
        used += width;
    }
    blocks.push(start..standings.len());
    blocks
}

/// Rows and columns are numbered, since they have room for only the start of a name.
fn block(standings: &[Standing], columns: Range<usize>, games: u64, language: Language) -> Html {
    let name = |column: usize| {
        let function = clipped(&standings[column].player.function, 16);
        html!("<th scope=\"col\"><span>{}. {}</span></th>", column + 1, function)
    };
    let row = |(row, standing): (usize, &Standing)| {
        let cell = |column: usize| {
            let (own, rival) = (standing.against[column], standings[column].against[row]);
            html!(
                "<td class=\"{}\">{}<br><small>{}</small></td>",
                shade(own, rival, games),
                own.points(),
                rival.points()
            )
        };
        let cells: Html = columns.clone().map(cell).collect();
        html!(
            "<tr><th scope=\"row\">{}. {}</th>{}</tr>\n",
            row + 1,
            clipped(&full_name(&standing.player, language), 32),
            cells
        )
    };
    html!(
        "<div class=\"scroll\" tabindex=\"0\"><table class=\"heat\"><thead><tr><td></td>{}</tr></thead>\n\
         <tbody>{}</tbody></table></div>\n",
        columns.clone().map(name).collect::<Html>(),
        standings.iter().enumerate().map(row).collect::<Html>(),
    )
}

/// The class for a lead, which is at its darkest for 3 points a game. The scale is a square root:
/// between good players a small lead is the whole story.
fn shade(own: Tally, rival: Tally, games: u64) -> String {
    let lead = (own.points().to_f64() - rival.points().to_f64()) / (3.0 * games as f64);
    match ((lead.abs().sqrt() * (SHADES + 1) as f64) as i64).min(SHADES) {
        0 => "even".into(),
        depth if lead > 0.0 => format!("won{depth}"),
        depth => format!("lost{depth}"),
    }
}
