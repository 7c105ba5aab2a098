//! One match: the lead over time, and what each side threw after what.

use super::markup::{Html, html};
use super::{heading, list, page, paragraph, table};
use crate::language::{Language, Message, message};
use crate::referee::{Pairing, Score};
use crate::report::history::{Followers, History};
use crate::report::{Format, tables};

/// The chart's plot, in the units of its `viewBox`.
const WIDTH: f64 = 600.0;
const HEIGHT: f64 = 240.0;

pub fn render(
    players: Pairing,
    scores: [Score; 2],
    history: &History,
    warnings: &[Message],
    language: Language,
) -> String {
    let [first, second] = match players.map(|player| &player.function) {
        [first, second] if first == second => [format!("{first} (1)"), format!("{second} (2)")],
        names => names.map(String::clone),
    };
    let above = message!(
        "Points ahead after each game: {first} leads above the line, and {second} below it.",
        "Puntos de ventaja tras cada juego: {first} va ganando arriba de la línea, y {second} abajo."
    );
    let habit = message!(
        "A row that is far from a third each is a habit that a rival can learn and beat.",
        "Una fila lejos de un tercio para cada tirada es un hábito que un rival puede aprender y vencer."
    );
    let habits = |(side, name): (usize, &String)| {
        let after_rivals =
            message!("{name}, after its rival threw", "{name}, después de que su rival tiró");
        let after_own = message!("{name}, after it threw", "{name}, después de que tiró");
        html!(
            "<div class=\"pair\">{}{}</div>\n",
            followers(&after_rivals, &history.after_rivals[side], language),
            followers(&after_own, &history.after_own[side], language),
        )
    };
    let body = [
        table(&tables::single_match(players, scores, language)),
        list(language.pick("Warnings", "Avisos"), warnings, language),
        heading(language.pick("The lead", "La ventaja")),
        paragraph(&above, language),
        chart(history, above.get(language), language),
        heading(
            language.pick("What each side threw after what", "Qué tiró cada lado después de qué"),
        ),
        paragraph(&habit, language),
        [&first, &second].into_iter().enumerate().map(habits).collect(),
    ];
    let subject = message!("{first} against {second}", "{first} contra {second}");
    page(Format::MatchPage, subject.get(language), &body, language)
}

/// The labels are outside the drawing, so that they keep their size on any screen.
fn chart(history: &History, description: &str, language: Language) -> Html {
    let reach = history.leads.iter().map(|(_, lead)| lead.abs()).max().unwrap_or(0).max(1);
    let point = |&(game, lead): &(u32, i64)| {
        let x = WIDTH * f64::from(game) / f64::from(history.games);
        format!("{x:.1},{:.1}", HEIGHT / 2.0 * (1.0 - lead as f64 / reach as f64))
    };
    let points: Vec<_> = history.leads.iter().map(point).collect();
    html!(
        "<div class=\"chart\"><div class=\"leads\"><span>+{}</span><span>0</span><span>−{}</span></div>\
         <svg viewBox=\"{}\" preserveAspectRatio=\"none\" role=\"img\" aria-label=\"{}\">\
         <path d=\"{}\"/><polyline points=\"{}\"/></svg>\
         <div class=\"games\"><span>0</span><span>{}</span><span>{}</span></div></div>\n",
        reach,
        reach,
        format!("0 0 {WIDTH} {HEIGHT}"),
        description,
        format!("M0 {}H{WIDTH}", HEIGHT / 2.0),
        points.join(" "),
        language.pick("games", "juegos"),
        history.games,
    )
}

fn followers(caption: &Message, counts: &Followers, language: Language) -> Html {
    let names = language.pick(["rock", "paper", "scissors"], ["piedra", "papel", "tijeras"]);
    let row = |(name, counts): (&&str, &[u32; 3])| {
        let total: u32 = counts.iter().sum();
        let cell = |&count: &u32| {
            if total == 0 {
                return html!("<td class=\"even\">–</td>");
            }
            let share = f64::from(count) / f64::from(total);
            let shade = match ((share - 1.0 / 3.0) * 6.0).round() as i64 {
                ..=0 => "even".into(),
                depth => format!("won{depth}"),
            };
            html!(
                "<td class=\"{}\">{}%<br><small>{}</small></td>",
                shade,
                (100.0 * share).round() as u32,
                count
            )
        };
        html!(
            "<tr><th scope=\"row\">{}</th>{}</tr>\n",
            name,
            counts.iter().map(cell).collect::<Html>()
        )
    };
    html!(
        "<table class=\"followers\"><caption>{}…</caption><thead><tr><td></td>{}</tr></thead>\n<tbody>{}</tbody></table>",
        caption.get(language),
        names.iter().map(|name| html!("<th scope=\"col\">→ {}</th>", name)).collect::<Html>(),
        names.iter().zip(counts).map(row).collect::<Html>(),
    )
}
