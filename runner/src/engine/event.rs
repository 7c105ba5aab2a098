//! What the engine tells whoever listens.

use std::path::PathBuf;
use std::sync::Arc;

use super::grade::Graded;
use crate::model::{FileError, Problem, Solution, Total};

pub type Listener<'a> = dyn FnMut(Event) + Send + 'a;

pub enum Event {
    /// What was taken from a package, or was worked out for it.
    Note(String),
    /// A line of progress from a compiler.
    Building(String),
    /// The files and folders that went into a problem's programs.
    Inputs(Arc<Problem>, Vec<PathBuf>),
    /// Everything is built, and this many runs follow.
    Grading(usize),
    /// The problem of that name is not for this system, for that reason.
    Skipped(String, String),
    /// The problem of that name is skipped, since its solution is still the template's.
    NotStarted(String),
    Warning(String),
    Error(FileError),
    /// A validator has run on an input, and says this against it, or has given no answer.
    Validated(Result<Option<FileError>, FileError>),
    /// A solution's turn has come. Its cases follow, in their order.
    Started(Entry),
    /// The index of one of the problem's cases, and how the solution did on it.
    Graded(usize, Graded),
    /// The solution has had all of its cases.
    Finished(Summary),
}

/// One solution of one problem.
#[derive(Clone)]
pub struct Entry {
    pub problem: Arc<Problem>,
    /// An index into the problem's solutions.
    pub index: usize,
    /// What the compiler said, if a program did not build. Then no case is run.
    pub build_log: Option<String>,
    pub warnings: String,
    /// A case that breaks its label may yet be excused by its final verdict, so no case decides.
    pub may_be_excused: bool,
}

impl Entry {
    pub fn solution(&self) -> &Solution {
        &self.problem.solutions[self.index]
    }
}

#[derive(Default)]
pub struct Summary {
    pub total: Option<Total>,
    /// The points of each group that holds cases.
    pub groups: Vec<(String, Total)>,
    /// How a labelled solution did not do as declared.
    pub breach: Option<String>,
    /// Its judge's final verdict is the declared one, so no single case counts against its label.
    pub is_excused: bool,
}
