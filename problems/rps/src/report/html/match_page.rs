//! One match: who won, the lead over time, and what each side threw after what.

use std::cmp::Ordering;

use maud::{Markup, html};

use super::parts::{list, page, paragraph, table};
use crate::language::{Language, Message, message};
use crate::referee::{Pairing, Score};
use crate::report::history::{Followers, History, Lead};
use crate::report::text::{visible, with_owner};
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
    let names = match players.map(|player| with_owner(player, language)) {
        [first, second] if first == second => [format!("{first} 1"), format!("{second} 2")],
        names => names,
    };
    let [first, second] = &names;
    let lead = message!(
        "Points ahead after each game: {first} leads above the line, and {second} below it.",
        "Puntos de ventaja después de cada juego: arriba de la línea va ganando {first}, y abajo \
         {second}."
    );
    let habit = message!(
        "A row that is far from a third each is a habit that a rival can learn and beat.",
        "Una fila que se aleja de un tercio por tirada es un hábito que un contrincante puede \
         aprender y aprovechar."
    );
    let tallies = [(first.as_str(), scores[0].tally), (second.as_str(), scores[1].tally)];
    let body = html! {
        p.result { (visible(result(&names, scores).get(language))) }
        (table(&tables::tallies("", tables::function_column(language), &tallies, language)))
        (list(language.pick("Warnings", "Avisos"), warnings, language))
        h2 { (language.pick("The lead", "La ventaja")) }
        (paragraph(&lead, language))
        (chart(history, lead.get(language), language))
        h2 {
            (language.pick("What each side threw after what", "Qué tiró cada quien después de qué"))
        }
        (paragraph(&habit, language))
        @for (side, name) in names.iter().enumerate() { (habits(history, side, name, language)) }
    };
    let subject = message!("{first} against {second}", "{first} contra {second}");
    page(Format::MatchPage, subject.get(language), body, language)
}

fn result(names: &[String; 2], scores: [Score; 2]) -> Message {
    let [first, second] = scores.map(|score| score.tally.points());
    let winner = match first.cmp(&second) {
        Ordering::Greater => &names[0],
        Ordering::Less => &names[1],
        Ordering::Equal => {
            return message!("A draw, at {first} points each.", "Empate a {first} puntos.");
        }
    };
    let (more, fewer) = (first.max(second), first.min(second));
    message!(
        "{winner} won, by {more} points to {fewer}.",
        "Ganó {winner}, por {more} puntos a {fewer}."
    )
}

/// The labels are outside the drawing, so that they keep their size on any screen.
fn chart(history: &History, description: &str, language: Language) -> Markup {
    let reach = history.leads.iter().map(|lead| lead.points.abs()).max().unwrap_or(0).max(1);
    let point = |lead: &Lead| {
        let x = WIDTH * f64::from(lead.after_game) / f64::from(history.games);
        let y = HEIGHT / 2.0 * (1.0 - lead.points as f64 / reach as f64);
        format!("{x:.1},{y:.1}")
    };
    let points = Vec::from_iter(history.leads.iter().map(point)).join(" ");
    html! {
        div.chart {
            div.leads { span { "+" (reach) } span { "0" } span { "−" (reach) } }
            svg viewBox=(format!("0 0 {WIDTH} {HEIGHT}")) preserveAspectRatio="none"
                role="img" aria-label=(visible(description))
            {
                path d=(format!("M0 {}H{WIDTH}", HEIGHT / 2.0)) {}
                polyline points=(points) {}
            }
            div.games {
                span { "0" } span { (language.pick("games", "juegos")) } span { (history.games) }
            }
        }
    }
}

fn habits(history: &History, side: usize, name: &str, language: Language) -> Markup {
    let after_rivals =
        message!("{name}, after its rival threw", "{name}, después de que su contrincante tiró");
    let after_own = message!("{name}, after it threw", "{name}, después de tirar");
    html! {
        div.pair {
            (followers(&after_rivals, &history.after_rivals[side], language))
            (followers(&after_own, &history.after_own[side], language))
        }
    }
}

fn followers(caption: &Message, followers: &Followers, language: Language) -> Markup {
    let throws = language.pick(["rock", "paper", "scissors"], ["piedra", "papel", "tijera"]);
    html! {
        table.followers {
            caption { (visible(caption.get(language))) "…" }
            thead { tr { td {} @for throw in throws { th scope="col" { "→ " (throw) } } } }
            tbody {
                @for (throw, counts) in throws.iter().zip(followers) {
                    tr {
                        th scope="row" { (throw) }
                        @for &count in counts { (share_cell(count, counts.iter().sum())) }
                    }
                }
            }
        }
    }
}

/// The further a share lies above a third, the darker its cell.
fn share_cell(count: u32, total: u32) -> Markup {
    if total == 0 {
        return html! { td.even { "–" } };
    }
    let share = f64::from(count) / f64::from(total);
    let shade = match ((share - 1.0 / 3.0) * 6.0).round() as i64 {
        ..=0 => "even".into(),
        depth => format!("won{depth}"),
    };
    html! { td.(shade) { ((100.0 * share).round() as u32) "%" br; small { (count) } } }
}
