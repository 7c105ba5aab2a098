//! Self-contained pages, with no scripts. Students may see any of them, so none shows the seed.

pub mod feedback_page;
mod heat_map;
mod markup;
pub mod match_page;
pub mod results_page;

use super::Format;
use super::grid::{Column, Grid};
use crate::language::{Language, Message, message};
use crate::settings::{Scheme, Terms};
use markup::{Html, html};

/// `subject` follows the game's name in the title.
fn page(format: Format, subject: &str, body: &[Html], language: Language) -> String {
    let game = language.pick("Rock, paper, scissors", "Piedra, papel o tijeras");
    let page = html!(
        "<!DOCTYPE html>\n<html lang=\"{}\"><head><meta charset=\"utf-8\">\
         <meta name=\"generator\" content=\"{}\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <title>{}: {}</title>\n<style>\n{}</style></head>\n<body><h1>{}: {}</h1>\n{}</body></html>\n",
        language.code(),
        format.generator(),
        game,
        subject,
        Html(include_str!("page.css").into()),
        game,
        subject,
        body.iter().map(|part| html!("{}", part)).collect::<Html>(),
    );
    page.to_string()
}

fn heading(text: &str) -> Html {
    html!("<h2>{}</h2>\n", text)
}

fn paragraph(text: &Message, language: Language) -> Html {
    html!("<p>{}</p>\n", text.get(language))
}

/// A list under a title; nothing at all if it is empty.
fn list(title: &str, items: &[Message], language: Language) -> Html {
    let lines: Html = items.iter().map(|item| html!("<li>{}</li>\n", item.get(language))).collect();
    if items.is_empty() { lines } else { html!("{}<ul>{}</ul>\n", heading(title), lines) }
}

/// Nothing at all if there are no rows.
fn table(grid: &Grid) -> Html {
    if grid.rows.is_empty() {
        return Html::default();
    }
    let class =
        |column: &Column| if matches!(column, Column::Number(_)) { "number" } else { "text" };
    let name = |column: &Column| {
        html!("<th scope=\"col\" class=\"{}\">{}</th>", class(column), column.name())
    };
    let row = |row: &Vec<String>| {
        let cells = row.iter().zip(&grid.columns);
        let cells =
            cells.map(|(cell, column)| html!("<td class=\"{}\">{}</td>", class(column), cell));
        html!("<tr>{}</tr>\n", cells.collect::<Html>())
    };
    html!(
        "{}<div class=\"scroll\" tabindex=\"0\"><table class=\"list\"><thead><tr>{}</tr></thead>\n\
         <tbody>{}</tbody></table></div>\n",
        if grid.title.is_empty() { Html::default() } else { heading(&grid.title) },
        grid.columns.iter().map(name).collect::<Html>(),
        grid.rows.iter().map(row).collect::<Html>(),
    )
}

fn grading_rule(scheme: Scheme) -> Message {
    match scheme {
        Scheme::Worst => message!(
            "Scheme 1: the student whose function has the most points among the students’ gets 10. Each other student gets 10 × their worst function’s points ÷ those points. House players get no grade and do not set the scale, even when they lead.",
            "Esquema 1: obtiene 10 el estudiante cuya función tenga más puntos entre las de los estudiantes. Cada uno de los demás obtiene 10 × los puntos de su peor función ÷ esos puntos. Los jugadores de la casa no reciben calificación ni fijan la escala, aunque vayan en primer lugar."
        ),
        Scheme::Picked => message!(
            "Scheme 2: each student’s pick plays a final, without the house. Its winner gets 10, and the others in proportion to their points in it.",
            "Esquema 2: la función elegida de cada estudiante juega una final, sin la casa. Quien la gana obtiene 10, y los demás en proporción a sus puntos en ella."
        ),
    }
}

fn scoring_rule(terms: Terms) -> Message {
    let games = terms.series.games;
    let mut rule = vec![message!(
        "Every function plays every other, and itself. Games in a match: {games}. A win scores 3, a draw 1, a loss 0 and an illegal value −1. A function’s match against itself counts once, as the mean of its two sides, so points may end in a half (.5).",
        "Cada función juega contra todas las demás y contra sí misma. Juegos por encuentro: {games}. Ganar da 3 puntos, empatar 1, perder 0 y un valor ilegal −1. El encuentro de una función contra sí misma cuenta una vez, como el promedio de sus dos lados, así que puede haber medios puntos (.5)."
    )];
    rule.extend(terms.seeds.filter(|&seeds| seeds > 1).map(|seeds| {
        message!(
            "All figures are the sum of {seeds} such tournaments.",
            "Todas las cifras son la suma de {seeds} torneos así."
        )
    }));
    Message::join(&rule, " ")
}
