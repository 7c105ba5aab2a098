//! One self-contained page, with no scripts.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::grid::{self, Column, Grid};
use super::{Outcome, count, full_name, printable};
use crate::game::Tally;
use crate::round::Standing;
use crate::settings::Scheme;

/// Shades on each side of an even match; `page.css` has a class for each.
const SHADES: i64 = 4;

/// A heat map of more functions than this fits a screen only without its numbers.
const MOST_NUMBERED: usize = 30;

pub fn render(outcome: &Outcome) -> String {
    let Outcome { series, standings, final_standings, .. } = outcome;
    let rule = match outcome.scheme {
        Scheme::Worst => {
            "Scheme 1: the owner of the top function gets 10, and each other student 10 × their worst function’s points ÷ the top points."
        }
        Scheme::Picked => {
            "Scheme 2: each student’s pick plays a final. Its winner gets 10, and the others in proportion to their points."
        }
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Rock, paper, scissors: results" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "Rock, paper, scissors" }
                p {
                    (count(outcome.grades.len(), "student", "students")) ", "
                    (count(standings.len(), "function", "functions")) ", "
                    (count(series.games as usize, "game", "games")) " a match, seed " (series.seed) ". "
                    (rule)
                }
                (table(&grid::grades(&outcome.grades)))
                (table(&grid::rejected(&outcome.rejected)))
                (table(&grid::ignored(&outcome.ignored)))
                (table(&grid::standings("Final standings", final_standings)))
                (heat_map("Who beat whom in the final", final_standings, series.games))
                (table(&grid::standings("Standings", standings)))
                (heat_map("Who beat whom", standings, series.games))
                (table(&grid::forfeits(outcome)))
                (table(&grid::functions(&outcome.functions)))
            }
        }
    };
    page.into_string() + "\n"
}

fn table(grid: &Grid) -> Markup {
    let class = |column: &Column| matches!(column, Column::Number(_)).then_some("number");
    html! {
        @if !grid.rows.is_empty() {
            h2 { (grid.title) }
            div.scroll tabindex="0" {
                table.list {
                    thead { tr {
                        @for column @ (Column::Text(name) | Column::Number(name)) in &grid.columns {
                            th scope="col" class=[class(column)] { (name) }
                        }
                    } }
                    tbody {
                        @for row in &grid.rows {
                            tr { @for (cell, column) in row.iter().zip(&grid.columns) { td class=[class(column)] { (cell) } } }
                        }
                    }
                }
            }
        }
    }
}

fn heat_map(title: &str, standings: &[Standing], games: u32) -> Markup {
    let names: Vec<_> =
        standings.iter().map(|standing| printable(&full_name(&standing.player))).collect();
    let is_dense = standings.len() > MOST_NUMBERED;
    html! {
        @if !standings.is_empty() {
            h2 { (title) }
            p {
                @if is_dense {
                    "Point at a cell for the score of its row against its column."
                } @else {
                    "A cell holds the points a game that its row took from its column."
                }
                " The row "
                span.key.won4 { "won" } ", " span.key.even { "was about even" } " or " span.key.lost4 { "lost" } "."
            }
            div.scroll tabindex="0" {
                table.heat.dense[is_dense] {
                    thead { tr { td {} @for standing in standings { th scope="col" { span { (printable(&standing.player.function)) } } } } }
                    tbody {
                        @for (row, standing) in standings.iter().enumerate() {
                            tr {
                                th scope="row" title=(names[row]) { (names[row]) }
                                @for (column, &own) in standing.against.iter().enumerate() {
                                    @let rival = standings[column].against[row];
                                    td class=(shade(own, rival, games))
                                        title={ (names[row]) " " (own.points()) ", " (names[column]) " " (rival.points()) } {
                                        @if !is_dense { (points_a_game(own, games)) }
                                    }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn points_a_game(tally: Tally, games: u32) -> String {
    format!("{:.1}", tally.points().to_f64() / f64::from(games)).replace("-0.0", "0.0")
}

/// The class for a lead, which is at its darkest for 3 points a game. The scale is a square root:
/// between good players a small lead is the whole story.
fn shade(own: Tally, rival: Tally, games: u32) -> String {
    let lead = (own.points().to_f64() - rival.points().to_f64()) / (3.0 * f64::from(games));
    match ((lead.abs().sqrt() * (SHADES + 1) as f64) as i64).min(SHADES) {
        0 => "even".into(),
        depth if lead > 0.0 => format!("won{depth}"),
        depth => format!("lost{depth}"),
    }
}
