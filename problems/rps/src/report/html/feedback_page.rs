//! One student's grade and how it came about. A classmate appears only as a numbered rival, whose
//! number says nothing of their place.

use std::cmp::Reverse;
use std::slice;

use maud::html;

use super::parts::{list, page, paragraph, table};
use super::rules;
use crate::grades::{Grade, why_outside_range};
use crate::language::{Language, Message, message};
use crate::outcome::Outcome;
use crate::report::Format;
use crate::report::grid::{Column, Grid};
use crate::report::tables::{self, ForfeitAgainst};
use crate::round::Standing;
use crate::submission::Submission;

/// One of the student's functions in one round.
struct Contender<'a> {
    standings: &'a [Standing],
    /// Its position in the standings.
    position: usize,
    /// Its best match first.
    rivals: Vec<Rival>,
}

struct Rival {
    position: usize,
    /// As the student sees it.
    name: String,
}

pub fn render(outcome: &Outcome, submission: &Submission) -> String {
    let Outcome { terms, language, ref results, .. } = *outcome;
    let owner = &submission.source.owner;
    let grade = results.grades.iter().find(|grade| grade.owner == *owner);
    let grade = grade.expect("every student has a grade");
    let reasons = submission.rejection().map(|rejection| rejection.0).unwrap_or_default();
    let in_the_round = Contender::all_of(owner, &results.standings, language);

    let own = outcome.warnings.iter().filter(|warning| warning.owner.as_ref() == Some(owner));
    let mut warnings: Vec<_> = own.map(|warning| warning.message.clone()).collect();
    warnings.extend(submission.build.iter().flat_map(|compiled| compiled.warnings.clone()));
    warnings.extend(in_the_round.iter().flat_map(Contender::forfeits));

    let why_not = language.pick("Why your file did not play", "Por qué no jugó tu archivo");
    let body = html! {
        p.grade { (language.pick("Grade: ", "Calificación: ")) strong { (grade.mark) } }
        (list(why_not, &reasons, language))
        h2 { (language.pick("How it was worked out", "Cómo se calculó")) }
        (paragraph(&working(grade, outcome), language))
        (paragraph(&rules::grading(terms.scheme), language))
        (paragraph(&rules::scoring(terms), language))
        (list(language.pick("Warnings", "Avisos"), &warnings, language))
        (table(&tables::functions(slice::from_ref(submission), language)))
        @for finalist in Contender::all_of(owner, results.finalists(), language) {
            (table(&finalist.matches(language.pick("in the final", "en la final"), language)))
        }
        @for contender in &in_the_round {
            @let title = language.pick("against each rival", "contra cada contrincante");
            (table(&contender.matches(title, language)))
        }
    };
    let subject = match outcome.full_name(owner) {
        Some(name) => format!("{name} ({owner})"),
        None => owner.clone(),
    };
    page(Format::FeedbackPage, &subject, body, language)
}

fn working(grade: &Grade, outcome: &Outcome) -> Message {
    let (Some((function, points)), Some(top)) = (&grade.basis, outcome.results.top()) else {
        return message!(
            "A file that does not play gets 0.",
            "Si el archivo no juega, la calificación es 0."
        );
    };
    let mark = grade.mark;
    let mut sentences = vec![message!(
        "Your function {function} counts, with {points} points.",
        "Cuenta tu función {function}, con {points} puntos."
    )];
    sentences.push(if *points == top {
        message!(
            "No student’s function has more, so you get 10.",
            "Ninguna función del grupo hizo más, así que sacas 10."
        )
    } else if points.halves() <= 0 {
        message!("No grade is below 0.", "Ninguna calificación es menor que 0.")
    } else {
        message!(
            "The best function of a student has {top}, so 10 × {points} ÷ {top} = {mark}.",
            "La mejor función del grupo hizo {top}, así que 10 × {points} ÷ {top} = {mark}."
        )
    });
    if let Some([low, high]) = grade.range {
        sentences.push(message!(
            "One tournament alone would have given you from {low} to {high}.",
            "Con un solo torneo habrías sacado entre {low} y {high}."
        ));
    }
    if grade.is_outside_range() {
        sentences.push(why_outside_range());
    }
    Message::join(&sentences, " ")
}

impl<'a> Contender<'a> {
    fn all_of(owner: &str, standings: &'a [Standing], language: Language) -> Vec<Self> {
        let is_own = |&position: &usize| standings[position].player.owner.as_deref() == Some(owner);
        let contender =
            |position| Self { standings, position, rivals: rivals(standings, position, language) };
        (0..standings.len()).filter(is_own).map(contender).collect()
    }

    /// A row for each of its matches. `title` follows the function's name.
    fn matches(&self, title: &str, language: Language) -> Grid {
        let Standing { player, against, total, .. } = &self.standings[self.position];
        let mut columns = vec![tables::rival_column(language)];
        columns.extend(tables::tally_columns(language));
        columns.push(Column::Number(language.pick("rival’s points", "puntos del contrincante")));

        let mut grid = Grid::new(&format!("{} {title}", player.function), columns);
        let mut add_row = |name: &str, tally, rivals_points: String| {
            let cells = [name.to_owned()].into_iter().chain(tables::tally_cells(tally));
            grid.push(cells.chain([rivals_points]));
        };
        for rival in &self.rivals {
            let rivals_points = self.standings[rival.position].against[self.position].points();
            add_row(&rival.name, against[rival.position], rivals_points.to_string());
        }
        add_row("total", *total, String::new());
        grid
    }

    fn forfeits(&self) -> Vec<Message> {
        let own = &self.standings[self.position];
        let mut all = Vec::new();
        for rival in &self.rivals {
            for lost in own.forfeits.iter().filter(|lost| lost.rival == rival.position) {
                all.push(ForfeitAgainst { rival: rival.name.clone(), forfeit: lost.forfeit });
            }
        }
        let name = &own.player.function;
        tables::summarise(all).iter().map(|line| message!("{name} {}", "{name} {}", line)).collect()
    }
}

/// Everyone whom the function at `own` played, its best match first.
fn rivals(standings: &[Standing], own: usize, language: Language) -> Vec<Rival> {
    let mut order: Vec<_> = (0..standings.len()).collect();
    order.sort_by_key(|&rival| {
        let own_points = standings[own].against[rival].points();
        let Standing { player, against, .. } = &standings[rival];
        (Reverse(own_points), against[own].points(), player.owner.is_some())
    });
    let mut rivals = Vec::new();
    let mut classmates = 0;
    for position in order {
        let player = &standings[position].player;
        let function = &player.function;
        let name = if player.owner.is_none() {
            message!("{function} (house)", "{function} (casa)")
        } else if position == own {
            message!("itself", "sí misma")
        } else if player.owner == standings[own].player.owner {
            message!("{function} (yours)", "{function} (tuya)")
        } else {
            classmates += 1;
            message!("rival {classmates}", "contrincante {classmates}")
        };
        rivals.push(Rival { position, name: name.get(language).to_owned() });
    }
    rivals
}
