//! Everything that it takes to grade one solution's cases.

use std::borrow::Cow;
use std::sync::Arc;

use crate::base::units::Bytes;
use crate::model::{Case, Job, Limits, Program, Settings};

/// The most that is kept of a stderr that is wanted whole.
const WHOLE_STDERR: Bytes = Bytes::mib(1);

#[derive(Clone)]
pub struct Judge {
    pub settings: Arc<Settings>,
    pub solution: Program,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
    /// How many times its time limit the solution may run for, to show how slow it is.
    pub overtime: u32,
    /// Collect stderr whole, rather than its end.
    pub collects_stderr: bool,
    /// Put all that was collected in the evidence, for passing cases too.
    pub shows_stderr: bool,
}

impl Judge {
    /// The same judge, under the case's own settings and arguments if it has any.
    pub fn for_case(&self, case: &Case) -> Cow<'_, Self> {
        if case.settings.is_none() && case.args.is_empty() {
            return Cow::Borrowed(self);
        }
        let mut judge = self.clone();
        judge.settings = case.settings.clone().unwrap_or(judge.settings);
        judge.solution = judge.solution.with_args(&case.args);
        Cow::Owned(judge)
    }

    pub fn solution_job(&self) -> Job {
        let limits = Limits::of_solution(&self.settings);
        let extra = limits.cpu * (self.overtime - 1);
        let limits = Limits { cpu: limits.cpu + extra, wall: limits.wall + extra, ..limits };
        let job = Job::new(self.solution.clone(), limits);
        if self.collects_stderr { Job { stderr_limit: WHOLE_STDERR, ..job } } else { job }
    }
}
