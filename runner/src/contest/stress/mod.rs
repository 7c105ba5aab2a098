//! Searches generated inputs for one on which a solution fails.

mod draws;
mod shrink;
mod variety;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::{fmt, fs};

use anyhow::{Context, Result, bail};

pub use self::variety::{InputHash, Variety};
use crate::base::{Cancel, Cancelled};
use crate::compile::crash_report;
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

/// What came of one input.
struct Attempt {
    input: InputHash,
    failure: Option<Counterexample>,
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
        mut on_run: impl FnMut(InputHash) + Send,
    ) -> Result<Option<Counterexample>, Cancelled> {
        let work = |run, worker: &mut Worker| {
            let attempt = self.attempt(&self.generator, origin(run), worker);
            match attempt.failure {
                Some(_) => ControlFlow::Break(attempt),
                None => ControlFlow::Continue(attempt),
            }
        };
        let mut failure = None;
        schedule::in_order(runs, self.jobs, &self.cancel, &work, &mut |_, attempt| {
            on_run(attempt.input);
            failure = attempt.failure;
        })?;
        Ok(failure)
    }

    /// Generates an input and grades the solution on it. A tool's failure counts as one too.
    fn attempt(&self, generator: &Program, origin: Origin, worker: &mut Worker) -> Attempt {
        let mut evidence = Evidence::default();
        self.try_attempt(generator, origin, worker, &mut evidence).unwrap_or_else(|error| {
            let graded = Graded { evidence: Some(evidence.into()), ..Ruling::from(error).into() };
            let failure = Counterexample { origin, input: Vec::new(), answer: None, graded };
            Attempt { input: InputHash::of(&[]), failure: Some(failure) }
        })
    }

    /// An error is a failure of the generator or the reference, which `evidence` then shows.
    fn try_attempt(
        &self,
        generator: &Program,
        origin: Origin,
        worker: &mut Worker,
        evidence: &mut Evidence,
    ) -> Result<Attempt> {
        let settings = &self.judge.settings;
        let arguments = [origin.seed.to_string(), origin.size.to_string()];
        let job = Job::new(generator.clone().with_args(arguments), Limits::of_tool(settings));
        let input_file = output_of(ToolRole::Generator, job, "generated.in", worker, evidence)?;
        let input = fs::read(&input_file)?;

        let mut expected = None;
        if let Some(reference) = &self.reference {
            // A reference may use the problem's named files or not, as its author likes.
            let job = Job {
                stdin: Some(input_file.clone()),
                input_file: settings.input_file.clone().map(|name| (name, input_file.clone())),
                output_file: settings.output_file.clone(),
                ..Job::new(reference.clone(), Limits::of_tool(settings))
            };
            expected =
                Some(output_of(ToolRole::Reference, job, "generated.out", worker, evidence)?);
        }

        let case = Case::new(String::new(), input_file, expected);
        let (graded, _) = grade(&self.judge, &case, worker);
        let mut attempt = Attempt { input: InputHash::of(&input), failure: None };
        if !graded.passed() {
            let answer = case.expected.as_deref().map(fs::read).transpose()?;
            attempt.failure = Some(Counterexample { origin, input, answer, graded });
        }
        Ok(attempt)
    }
}

/// Runs a tool, and keeps its output in the worker's scratch file of that name.
fn output_of(
    role: ToolRole,
    job: Job,
    file_name: &str,
    worker: &mut Worker,
    evidence: &mut Evidence,
) -> Result<PathBuf> {
    let mut run = worker.run(&job)?;
    if !run.ended_cleanly() {
        let input = job.stdin.and_then(|path| fs::File::open(path).ok());
        evidence.input = input.map(|file| Snippet::start_of(file, None));
        evidence.stderr = Snippet::of_stderr(&run.stderr, false);
        bail!("the {role} {}", crash_report::ending(&run));
    }
    let path = worker.scratch_file(file_name)?;
    run.output.move_to(&path).with_context(|| format!("cannot keep the {role}'s output"))?;
    Ok(path)
}
