//! The score of every match, coloured by who won it.

use std::ops::Range;

use maud::{Markup, html};

use crate::game::Tally;
use crate::language::Language;
use crate::report::text::{owner_of, visible, with_owner};
use crate::round::Standing;

/// Shades on each side of an even match; `page.css` has a class for each.
const SHADES: i64 = 4;

/// The digits that fit across A4 paper, beside the rows' names. A wider map is cut into blocks.
const DIGITS_ACROSS: usize = 108;
const NARROWEST_CELL: usize = 4;
/// A column's name stands upright, and wraps rather than be cut. Each of its lines holds about this
/// many letters, and is as wide as two digits.
const LETTERS_IN_A_LINE: usize = 24;

pub fn heat_map(title: &str, standings: &[Standing], games: u64, language: Language) -> Markup {
    if standings.is_empty() {
        return html! {};
    }
    let explanation = language.pick(
        "A cell holds a match’s score: its row’s points, over its column’s. The row",
        "Cada celda tiene el marcador de un partido: arriba los puntos de la fila, y abajo los de \
         la columna. La fila",
    );
    html! {
        h2 { (title) }
        p {
            (explanation) " "
            span.key.won4 { (language.pick("won", "ganó")) } ", "
            span.key.even { (language.pick("was about even", "quedó pareja")) }
            (language.pick(" or ", " o "))
            span.key.lost4 { (language.pick("lost", "perdió")) } "."
        }
        @for columns in blocks(standings) { (block(standings, columns, games, language)) }
    }
}

/// The columns of each block.
fn blocks(standings: &[Standing]) -> Vec<Range<usize>> {
    let mut blocks = Vec::new();
    let (mut start, mut used) = (0, 0);
    for column in 0..standings.len() {
        let width = column_width(standings, column);
        if used + width > DIGITS_ACROSS {
            blocks.push(start..column);
            (start, used) = (column, 0);
        }
        used += width;
    }
    blocks.push(start..standings.len());
    blocks
}

/// In digits, with the gap to the next column.
fn column_width(standings: &[Standing], column: usize) -> usize {
    let Standing { player, against, .. } = &standings[column];
    let tallies = standings.iter().map(|row| &row.against[column]).chain(against);
    let digits = tallies.map(|tally| tally.points().to_string().len()).max().unwrap_or(0);
    let lines_of = |text: &str| ("00. ".len() + text.chars().count()).div_ceil(LETTERS_IN_A_LINE);
    let lines = lines_of(&player.function) + lines_of(player.owner.as_deref().unwrap_or_default());
    1 + digits.max(2 * lines).max(NARROWEST_CELL)
}

fn block(standings: &[Standing], columns: Range<usize>, games: u64, language: Language) -> Markup {
    html! {
        div.scroll.map tabindex="0" {
            table.heat {
                thead {
                    tr {
                        td {}
                        @for column in columns.clone() {
                            @let player = &standings[column].player;
                            th scope="col" {
                                span {
                                    (column + 1) ". " (visible(&player.function))
                                    br;
                                    small { (visible(owner_of(player, language))) }
                                }
                            }
                        }
                    }
                }
                tbody {
                    @for (row, own) in standings.iter().enumerate() {
                        tr {
                            th scope="row" {
                                (row + 1) ". " (visible(&with_owner(&own.player, language)))
                            }
                            @for column in columns.clone() {
                                (cell(own.against[column], standings[column].against[row], games))
                            }
                        }
                    }
                }
            }
        }
    }
}

fn cell(own: Tally, rival: Tally, games: u64) -> Markup {
    html! { td.(shade(own, rival, games)) { (own.points()) br; small { (rival.points()) } } }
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
