//! All that a tournament found, for the reports to show.

use crate::grades::{Mark, Results};
use crate::input::class::Ignored;
use crate::input::roster::Roster;
use crate::language::{Language, Message, message};
use crate::rejection::Rejection;
use crate::round::Standing;
use crate::settings::Terms;
use crate::submission::Submission;
use crate::warnings::Warning;

pub struct Outcome<'a> {
    pub terms: Terms,
    pub language: Language,
    pub results: Results,
    /// The students' files, and then the teacher's.
    pub submissions: &'a [Submission],
    pub rejected: Vec<Rejected>,
    pub ignored: Vec<Ignored>,
    pub warnings: Vec<Warning>,
    pub roster: Option<Roster>,
}

impl Outcome<'_> {
    /// A student's name in the roster, or else in Moodle.
    pub fn full_name(&self, owner: &str) -> Option<&str> {
        self.submission_of(owner)?.source.enrolment.full_name.as_deref()
    }

    /// Why a student got 0 or forfeited a match. The student may read it, so it names no classmate.
    pub fn remark(&self, owner: &str) -> Option<Message> {
        if let Some(rejection) = self.submission_of(owner)?.rejection() {
            return Some(rejection.summary());
        }
        let mut sentences = Vec::new();
        let grade = self.results.grades.iter().find(|grade| grade.owner == owner)?;
        if let Some((function, points)) = &grade.basis
            && grade.mark == Mark::default()
        {
            sentences.push(message!(
                "{function} counts, and scored {points} points; an illegal throw costs 1",
                "cuenta {function}, que hizo {points} puntos; cada tirada inválida resta 1"
            ));
        }
        let standings = self.results.standings.iter();
        let own = standings.filter(|standing| standing.player.owner.as_deref() == Some(owner));
        sentences.extend(own.filter_map(describe_forfeits));
        (!sentences.is_empty()).then(|| Message::join(&sentences, ". "))
    }

    fn submission_of(&self, owner: &str) -> Option<&Submission> {
        self.submissions.iter().find(|submission| submission.source.student() == Some(owner))
    }
}

/// How many matches a function forfeited, and the fault that came earliest in any of them.
fn describe_forfeits(standing: &Standing) -> Option<Message> {
    let forfeits = standing.forfeits.iter().map(|forfeited| forfeited.forfeit);
    let earliest = forfeits.min_by_key(|forfeit| forfeit.game)?;
    let (function, game) = (&standing.player.function, earliest.game);
    let count = standing.forfeits.len();
    let (matches, partidos) =
        if count == 1 { ("match", "partido") } else { ("matches", "partidos") };
    Some(message!(
        "{function} {} at game {game}, and forfeited {count} {matches}",
        "{function} {} en el juego {game}, y abandonó {count} {partidos}",
        earliest.fault.describe()
    ))
}

#[derive(PartialEq)]
pub struct Rejected {
    pub file: String,
    pub rejection: Rejection,
}

impl Rejected {
    /// The submission's file and its twins, if it is rejected.
    pub fn of(submission: &Submission) -> Vec<Self> {
        let Some(rejection) = submission.rejection() else {
            return Vec::new();
        };
        let source = &submission.source;
        let files = [&source.file].into_iter().chain(&source.enrolment.twins);
        files.map(|file| Self { file: file.clone(), rejection: rejection.clone() }).collect()
    }
}
