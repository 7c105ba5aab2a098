//! All that a tournament found, for the reports to show.

use crate::grades::Results;
use crate::input::class::Ignored;
use crate::input::roster::Roster;
use crate::language::Language;
use crate::rejection::Rejection;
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

#[derive(PartialEq)]
pub struct Rejected {
    pub file: String,
    pub rejection: Rejection,
}

impl Rejected {
    /// The submission's file and its twins, if it is rejected.
    pub fn of(submission: &Submission) -> Vec<Self> {
        let files = [&submission.source.file].into_iter().chain(&submission.source.twins);
        files
            .filter_map(|file| {
                Some(Self { file: file.clone(), rejection: submission.rejection()? })
            })
            .collect()
    }
}
