//! One student's compiled files, and what is known of whose they are.

use crate::input::layout::Place;
use crate::input::lists::FileDecision;
use crate::input::roster::{Clues, StudentRow};
use crate::login::fold;
use crate::submission::Submission;

pub struct Work {
    pub(super) place: Place,
    /// Whether it is a folder that may be the teacher's, such as `old/` beside loose files.
    pub(super) is_stray: bool,
    /// Never empty.
    pub(super) files: Vec<Submission>,
    pub(super) decision: Option<FileDecision>,
    pub(super) row: Option<StudentRow>,
}

impl Work {
    pub fn new(place: Place, is_stray: bool, files: Vec<Submission>) -> Self {
        Self { place, is_stray, files, decision: None, row: None }
    }

    /// Whether the roster or `--entries` says whose it is.
    pub(super) fn is_listed(&self) -> bool {
        self.row.is_some() || self.decision.is_some()
    }

    pub(super) fn is_known_only_by_its_file(&self) -> bool {
        matches!(self.place, Place::Loose) && !self.is_listed()
    }

    pub(super) fn row_index(&self) -> Option<usize> {
        self.row.as_ref().map(|row| row.index)
    }

    pub(super) fn clues(&self) -> Clues {
        // `old/ana.c` must not take Ana's row, so only a stray folder's own name counts.
        let files = if self.is_stray { &[] } else { &self.files[..] };
        let stems = files.iter().map(|file| file.source.stem.clone());
        Clues {
            decided: self.decision.as_ref().map(|decision| decision.login.clone()),
            participant: match &self.place {
                Place::Moodle(participant) => Some(participant.id.clone()),
                _ => None,
            },
            folder: self.place.name().map(str::to_owned),
            stems: stems.filter(|stem| !stem.is_empty()).collect(),
            functions: files.iter().flat_map(Submission::playable).map(fold).collect(),
        }
    }
}
