//! Works out what a solution's results come to, once it has had its cases.

use super::build::Programs;
use super::event::{Entry, Event, Listener, Summary};
use super::score::{self, CaseResult};
use super::{declared, keep};
use crate::base::Cancel;
use crate::model::{FileError, Group};

pub struct Finisher;

impl Finisher {
    pub fn of(_programs: &Programs, _cancel: &Cancel) -> Self {
        Self
    }

    /// `results` has an item for each of the problem's cases: `None` if `lazy` left it out.
    pub fn solution(&self, entry: &Entry, results: Vec<Option<CaseResult>>, emit: &mut Listener) {
        let results: Vec<CaseResult> = results.into_iter().flatten().collect();
        let problem = &*entry.problem;
        let scores = score::add_up(problem, &results).unwrap_or_else(|error| {
            emit(Event::Error(FileError::at(None, &error.context(entry.solution().name.clone()))));
            None
        });
        let breach = declared::breach(entry, &results, scores.as_ref());
        let total = scores.as_ref().map(|scores| scores.total);
        let mut groups = scores.map_or(Vec::new(), |scores| scores.groups);
        let subtasks = problem.groups.as_ref().map_or(Vec::new(), Group::subtasks);
        groups.retain(|(name, _)| subtasks.iter().any(|subtask| subtask.name == *name));
        emit(Event::Finished(Summary { total, groups, breach }));
        if let Err(error) = keep::bests(problem, &results) {
            emit(Event::Error(FileError::at(None, &error)));
        }
    }
}
