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
    /// How many times its CPU limit the solution may use, to show how slow it is.
    pub overtime: u32,
    /// Collect stderr whole, rather than its end.
    pub collects_stderr: bool,
    /// Put all that was collected in the evidence, and keep that and the dialogue of a pass too.
    pub shows_stderr: bool,
}

impl Judge {
    /// The same judge, under the case's own settings, arguments and files if it has any.
    pub fn for_case(&self, case: &Case) -> Cow<'_, Self> {
        if case.settings.is_none() && case.args.is_empty() && case.files.is_empty() {
            return Cow::Borrowed(self);
        }
        let mut judge = self.clone();
        judge.settings = case.settings.clone().unwrap_or(judge.settings);
        judge.solution = judge.solution.with_args(&case.args).with_files(case.files.clone());
        Cow::Owned(judge)
    }

    pub fn solution_job(&self) -> Job {
        let mut limits = Limits::of_solution(&self.settings);
        // The wall limit stays. CPU time can be held to its limit afterwards, but a run that was
        // let sleep for longer would pass.
        limits.cpu *= self.overtime;
        let mut job = Job::new(self.solution.clone(), limits);
        if self.collects_stderr {
            job.stderr_limit = WHOLE_STDERR;
        }
        job
    }

    pub fn tool_job(&self, program: Program) -> Job {
        Job::new(program, Limits::of_tool(&self.settings))
    }
}
