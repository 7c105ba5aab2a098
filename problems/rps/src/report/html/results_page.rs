//! The whole tournament, for the teacher.

use maud::html;

use super::heat_map::heat_map;
use super::parts::{page, paragraph, table};
use super::rules;
use crate::language::{Message, message};
use crate::outcome::Outcome;
use crate::report::text::count;
use crate::report::{Format, tables};

pub fn render(outcome: &Outcome) -> String {
    let Outcome { terms, language, ref results, .. } = *outcome;
    let who_beat_whom = language.pick("Who beat whom", "Quién le ganó a quién");
    let in_the_final = format!("{who_beat_whom} {}", language.pick("in the final", "en la final"));
    let body = html! {
        (paragraph(&summary(outcome), language))
        (paragraph(&scale(outcome), language))
        (table(&tables::grades(outcome)))
        (table(&tables::warnings(outcome)))
        (table(&tables::rejected(&outcome.rejected, language)))
        (table(&tables::ignored(outcome)))
        (table(&tables::final_standings(outcome)))
        (heat_map(&in_the_final, results.finalists(), terms.games_in_all(), language))
        (table(&tables::standings(outcome)))
        (heat_map(who_beat_whom, &results.standings, terms.games_in_all(), language))
        (table(&tables::forfeits(outcome)))
        (table(&tables::functions(outcome.submissions, language)))
    };
    page(Format::ResultsPage, language.pick("results", "resultados"), body, language)
}

/// Who played, and how points are scored.
fn summary(Outcome { terms, language, results, .. }: &Outcome) -> Message {
    let student = language.pick(["student", "students"], ["estudiante", "estudiantes"]);
    let function = language.pick(["function", "functions"], ["función", "funciones"]);
    let students = count(results.grades.len(), student);
    let functions = count(results.standings.len(), function);
    message!("{students}, {functions}. {}", "{students}, {functions}. {}", rules::scoring(*terms))
}

/// How points became grades.
fn scale(outcome: &Outcome) -> Message {
    let rule = rules::grading(outcome.terms.scheme);
    match outcome.results.top() {
        Some(top) => {
            message!("{} A 10 took {top} points.", "{} El 10 se sacó con {top} puntos.", rule)
        }
        None => rule,
    }
}
