//! The whole tournament, for the teacher.

use super::heat_map::heat_map;
use super::{grading_rule, page, paragraph, scoring_rule, table};
use crate::language::message;
use crate::outcome::Outcome;
use crate::report::text::count;
use crate::report::{Format, tables};

pub fn render(outcome: &Outcome) -> String {
    let Outcome { terms, language, ref results, .. } = *outcome;
    let students = count(
        results.grades.len(),
        language.pick(["student", "students"], ["estudiante", "estudiantes"]),
    );
    let functions = count(
        results.standings.len(),
        language.pick(["function", "functions"], ["función", "funciones"]),
    );
    let summary =
        message!("{students}, {functions}. {}", "{students}, {functions}. {}", scoring_rule(terms));
    let rule = match results.top() {
        Some(top) => message!(
            "{} A 10 took {top} points.",
            "{} El 10 se obtuvo con {top} puntos.",
            grading_rule(terms.scheme)
        ),
        None => grading_rule(terms.scheme),
    };
    let who_beat_whom =
        |title, standings| heat_map(title, standings, terms.games_in_all(), language);
    let body = [
        paragraph(&summary, language),
        paragraph(&rule, language),
        table(&tables::grades(outcome)),
        table(&tables::warnings(outcome)),
        table(&tables::rejected(&outcome.rejected, language)),
        table(&tables::ignored(outcome)),
        table(&tables::final_standings(outcome)),
        who_beat_whom(
            language.pick("Who beat whom in the final", "Quién le ganó a quién en la final"),
            results.finalists(),
        ),
        table(&tables::standings(outcome)),
        who_beat_whom(language.pick("Who beat whom", "Quién le ganó a quién"), &results.standings),
        table(&tables::forfeits(outcome)),
        table(&tables::functions(outcome.submissions, language)),
    ];
    page(Format::ResultsPage, language.pick("results", "resultados"), &body, language)
}
