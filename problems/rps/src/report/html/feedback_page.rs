//! One student's grade and how it came about. A classmate appears only as a numbered rival, whose
//! number says nothing of their place.

use std::slice;

use super::markup::{Html, html};
use super::{grading_rule, heading, list, page, paragraph, scoring_rule, table};
use crate::grades::Grade;
use crate::language::{Language, Message, message};
use crate::outcome::Outcome;
use crate::report::grid::{Column, Grid};
use crate::report::{Format, tables};
use crate::round::Standing;
use crate::submission::Submission;

pub fn render(outcome: &Outcome, submission: &Submission) -> String {
    let Outcome { terms, language, ref results, .. } = *outcome;
    let owner = &submission.source.owner;
    let grade = results.grades.iter().find(|grade| grade.owner == *owner);
    let grade = grade.expect("every student has a grade");

    let own = outcome.warnings.iter().filter(|warning| warning.owner.as_ref() == Some(owner));
    let mut warnings: Vec<_> = own.map(|warning| warning.message.clone()).collect();
    warnings.extend(submission.build.iter().flat_map(|compiled| compiled.warnings.clone()));
    let mut matches = Vec::new();
    for (standings, is_final) in [(results.finalists(), true), (&results.standings, false)] {
        for own in
            (0..standings.len()).filter(|&own| standings[own].player.owner.as_ref() == Some(owner))
        {
            let rivals = rivals(standings, own, language);
            matches.push(table(&against_each(standings, own, &rivals, is_final, language)));
            if !is_final {
                warnings.extend(forfeits(&standings[own], &rivals));
            }
        }
    }

    let reasons = submission.rejection().map(|rejection| rejection.0).unwrap_or_default();
    let body = [
        html!(
            "<p class=\"grade\">{} <strong>{}</strong></p>\n",
            language.pick("Grade:", "Calificación:"),
            grade.mark
        ),
        list(
            language.pick("Why your file did not play", "Por qué no jugó tu archivo"),
            &reasons,
            language,
        ),
        heading(language.pick("How it was worked out", "Cómo se calculó")),
        paragraph(&working(grade, outcome), language),
        paragraph(&grading_rule(terms.scheme), language),
        paragraph(&scoring_rule(terms), language),
        list(language.pick("Warnings", "Avisos"), &warnings, language),
        table(&tables::functions(slice::from_ref(submission), language)),
        matches.into_iter().collect::<Html>(),
    ];
    page(Format::FeedbackPage, owner, &body, language)
}

fn working(Grade { mark, basis, range, .. }: &Grade, outcome: &Outcome) -> Message {
    let Some(((function, points), top)) = basis.as_ref().zip(outcome.results.top()) else {
        return message!("A file that does not play gets 0.", "Un archivo que no juega obtiene 0.");
    };
    let counted = message!(
        "Your function {function} counts, with {points} points.",
        "Cuenta tu función {function}, con {points} puntos."
    );
    let sum = if *points == top {
        message!(
            "No student’s function has more, so you get 10.",
            "Ninguna función de un estudiante tiene más, así que obtienes 10."
        )
    } else if points.halves() <= 0 {
        message!("No grade is below 0.", "Ninguna calificación es menor que 0.")
    } else {
        message!(
            "The best function of a student has {top}, so 10 × {points} ÷ {top} = {mark}.",
            "La mejor función de un estudiante tiene {top}, así que 10 × {points} ÷ {top} = {mark}."
        )
    };
    let mut sentences = vec![counted, sum];
    sentences.extend(range.map(|[low, high]| {
        message!(
            "One tournament alone would have given you from {low} to {high}.",
            "Un solo torneo te habría dado entre {low} y {high}."
        )
    }));
    Message::join(&sentences, " ")
}

/// Each position in the standings with the name that the student sees, their best match first.
fn rivals(standings: &[Standing], own: usize, language: Language) -> Vec<(usize, String)> {
    let mut order: Vec<_> = (0..standings.len()).collect();
    order.sort_by_key(|&rival| {
        let Standing { player, against, .. } = &standings[rival];
        (
            std::cmp::Reverse(standings[own].against[rival].points()),
            against[own].points(),
            player.owner.is_some(),
        )
    });
    let mut number = 0;
    let name = |rival: usize| {
        let (player, function) = (&standings[rival].player, &standings[rival].player.function);
        let name = match &player.owner {
            None => message!("{function} (house)", "{function} (casa)"),
            _ if rival == own => message!("itself", "sí misma"),
            owner if *owner == standings[own].player.owner => {
                message!("{function} (yours)", "{function} (tuya)")
            }
            _ => {
                number += 1;
                message!("rival {number}", "rival {number}")
            }
        };
        (rival, name.get(language).to_owned())
    };
    order.into_iter().map(name).collect()
}

fn against_each(
    standings: &[Standing],
    own: usize,
    rivals: &[(usize, String)],
    is_final: bool,
    language: Language,
) -> Grid {
    let Standing { player, against, total, .. } = &standings[own];
    let name = &player.function;
    let title = match is_final {
        true => message!("{name} in the final", "{name} en la final"),
        false => message!("{name} against each rival", "{name} contra cada rival"),
    };
    let mut rows: Vec<_> =
        rivals.iter().map(|(rival, name)| (name.as_str(), against[*rival])).collect();
    rows.push(("total", *total));
    let mut grid = tables::tallies(title.get(language), "rival", &rows, language);
    grid.columns.push(Column::Number(language.pick("rival’s points", "puntos del rival")));
    let theirs =
        rivals.iter().map(|(rival, _)| standings[*rival].against[own].points().to_string());
    grid.rows
        .iter_mut()
        .zip(theirs.chain([String::new()]))
        .for_each(|(row, points)| row.push(points));
    grid
}

fn forfeits(own: &Standing, rivals: &[(usize, String)]) -> Vec<Message> {
    let mut all = Vec::new();
    for (rival, name) in rivals {
        let lost = own.forfeits.iter().filter(|lost| lost.rival == *rival);
        all.extend(lost.map(|lost| (name.clone(), lost.forfeit)));
    }
    let name = &own.player.function;
    tables::summarise(all).iter().map(|line| message!("{name} {}", "{name} {}", line)).collect()
}
