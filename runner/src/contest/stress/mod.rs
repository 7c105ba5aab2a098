//! Searches generated inputs for one on which a solution fails.

mod draws;
mod shrink;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::{fmt, fs};

use anyhow::{Context, Result, ensure};

use crate::base::{Cancel, Cancelled};
use crate::engine::{Evidence, Graded, Judge, Snippet, grade, schedule};
use crate::execute::Worker;
use crate::model::{Case, Job, Limits, Program, Ruling, ToolRole};

/// The arguments that a generator makes an input from.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub seed: u64,
    pub size: u64,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seed {}, size {}", self.seed, self.size)
    }
}

pub struct Schedule {
    pub first_seed: u64,
    pub runs: usize,
    pub max_size: u64,
}

impl Schedule {
    /// Sizes grow evenly from 1 over this many runs, or all if there are fewer, and start again.
    const CYCLE: usize = 1000;

    pub fn origin(&self, run: usize) -> Origin {
        let cycle = self.runs.min(Self::CYCLE);
        let size = 1 + (run % cycle) as u128 * u128::from(self.max_size) / cycle as u128;
        Origin { seed: self.first_seed.wrapping_add(run as u64), size: size as u64 }
    }
}

/// An input that the solution was not accepted on. If the verdict is JE, a tool failed on it.
pub struct Counterexample {
    pub origin: Origin,
    pub input: Vec<u8>,
    /// The reference's output.
    pub answer: Option<Vec<u8>>,
    pub graded: Graded,
}

#[derive(Clone)]
pub struct Search {
    pub judge: Judge,
    pub generator: Program,
    /// An interactor needs none, nor does a checker that needs no answer.
    pub reference: Option<Program>,
    pub jobs: NonZeroUsize,
    pub cancel: Cancel,
}

impl Search {
    /// Tries `runs` inputs in parallel, and returns the first in their order that fails.
    pub fn first_failure(
        &self,
        runs: usize,
        origin: impl Fn(usize) -> Origin + Sync,
        mut on_run: impl FnMut() + Send,
    ) -> Result<Option<Counterexample>, Cancelled> {
        let work =
            |run, worker: &mut Worker| match self.attempt(&self.generator, origin(run), worker) {
                None => ControlFlow::Continue(None),
                found => ControlFlow::Break(found),
            };
        let mut last = None;
        schedule::in_order(runs, self.jobs, &self.cancel, &work, &mut |_, found| {
            on_run();
            last = found;
        })?;
        Ok(last)
    }

    fn attempt(
        &self,
        generator: &Program,
        origin: Origin,
        worker: &mut Worker,
    ) -> Option<Counterexample> {
        let mut evidence = Evidence::default();
        self.try_attempt(generator, origin, worker, &mut evidence).unwrap_or_else(|error| {
            let graded = Graded { evidence: Some(evidence.into()), ..Ruling::from(error).into() };
            Some(Counterexample { origin, input: Vec::new(), answer: None, graded })
        })
    }

    /// An error is a failure of the generator or the reference, which `evidence` then shows.
    fn try_attempt(
        &self,
        generator: &Program,
        origin: Origin,
        worker: &mut Worker,
        evidence: &mut Evidence,
    ) -> Result<Option<Counterexample>> {
        let settings = &self.judge.settings;
        let mut produce = |role, job: Job, file: &str| -> Result<_> {
            let mut run = worker.run(&job)?;
            if !run.ended_cleanly() {
                let input = job.stdin.and_then(|path| fs::File::open(path).ok());
                evidence.input = input.map(|file| Snippet::start_of(file, None));
                evidence.stderr = Snippet::of_stderr(&run.stderr, false);
            }
            ensure!(run.ended_cleanly(), "the {role} {}", run.ending());
            let path = worker.scratch_file(file)?;
            run.output
                .move_to(&path)
                .with_context(|| format!("cannot keep the {role}'s output"))?;
            Ok(path)
        };

        let arguments = [origin.seed, origin.size].map(|number| number.to_string());
        let generator = generator.clone().with_args(arguments);
        let input = produce(
            ToolRole::Generator,
            Job::new(generator, Limits::of_tool(settings)),
            "generated.in",
        )?;
        // A reference may use the problem's named files or not, as its author likes.
        let job = |reference: &Program| Job {
            stdin: Some(input.clone()),
            input_file: settings.input_file.clone().map(|name| (name, input.clone())),
            output_file: settings.output_file.clone(),
            ..Job::new(reference.clone(), Limits::of_tool(settings))
        };
        let answer = |reference| produce(ToolRole::Reference, job(reference), "generated.out");
        let expected = self.reference.as_ref().map(answer).transpose()?;

        let case = Case::new(String::new(), input, expected);
        let (graded, _) = grade(&self.judge, &case, worker);
        if graded.passed() {
            return Ok(None);
        }
        let answer = case.expected.as_deref().map(fs::read).transpose()?;
        Ok(Some(Counterexample { origin, input: fs::read(&case.input)?, answer, graded }))
    }
}
