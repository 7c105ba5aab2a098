//! What every page is made of. Each of these makes its text [`visible`], and maud escapes it.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::language::{Language, Message};
use crate::report::Format;
use crate::report::grid::{Column, Grid};
use crate::report::seal::sealed;
use crate::report::text::visible;

/// `subject` follows the game's name in the title.
pub fn page(format: Format, subject: &str, body: Markup, language: Language) -> String {
    let game = language.pick("Rock, paper, scissors", "Piedra, papel o tijera");
    let title = format!("{game}: {}", visible(subject));
    let page = html! {
        (DOCTYPE)
        html lang=(language.code()) {
            head {
                meta charset="utf-8";
                meta name="generator" content=(format.name());
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { h1 { (title) } (body) }
        }
    };
    sealed(&(page.into_string() + "\n"))
}

pub fn paragraph(text: &Message, language: Language) -> Markup {
    html! { p { (visible(text.get(language))) } }
}

/// A list under a title; nothing at all if it is empty.
pub fn list(title: &'static str, items: &[Message], language: Language) -> Markup {
    html! {
        @if !items.is_empty() {
            h2 { (title) }
            ul { @for item in items { li { (visible(item.get(language))) } } }
        }
    }
}

/// Nothing at all if there are no rows.
pub fn table(grid: &Grid) -> Markup {
    if grid.rows().is_empty() {
        return html! {};
    }
    let class = |column: &Column| match column {
        Column::Text(_) => "text",
        Column::Number(_) => "number",
    };
    html! {
        @if !grid.title.is_empty() { h2 { (grid.title) } }
        div.scroll tabindex="0" {
            table.list {
                thead {
                    tr {
                        @for column in &grid.columns {
                            th.(class(column)) scope="col" { (column.name()) }
                        }
                    }
                }
                tbody {
                    @for row in grid.rows() {
                        tr {
                            @for (cell, column) in row.iter().zip(&grid.columns) {
                                td.(class(column)) { (cell) }
                            }
                        }
                    }
                }
            }
        }
    }
}
