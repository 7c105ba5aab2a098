//! Grades one case: has a [`Trial`] take it through the stages, and keeps what reports need.

mod trial;

use std::path::Path;

use anyhow::Result;

use super::evidence::{Evidence, Snippet};
use super::judge::Judge;
use super::verdict;
use crate::base::text::one_line;
use crate::execute::{UnfitHandIn, Worker};
use crate::model::{Case, Output, Ruling, Score, Tail, Usage, Verdict};
use trial::{Observed, Trial};

#[derive(Debug)]
pub struct Graded {
    pub ruling: Ruling,
    pub usage: Usage,
    pub score: Option<Score>,
    /// Kept for a case that failed. For one that passed, its stderr and its dialogue if wanted.
    pub evidence: Option<Box<Evidence>>,
    pub wrote_to_stderr: bool,
    /// Its output has just been saved as the expected one.
    pub is_blessed: bool,
    /// It ran out of time, and of any overtime, so its time is only a lower bound.
    pub was_stopped: bool,
    /// `lazy` would have left it out.
    pub was_needless: bool,
}

/// What the solution wrote. The output lasts until the worker's next job.
#[derive(Default)]
pub struct Written {
    /// In a dialogue, the result that the interactor wrote, if any.
    pub output: Option<Output>,
    pub stderr: Tail,
}

impl Graded {
    pub fn verdict(&self) -> Verdict {
        self.ruling.verdict
    }

    pub fn passed(&self) -> bool {
        self.verdict() == Verdict::Accepted
    }
}

impl From<Ruling> for Graded {
    fn from(ruling: Ruling) -> Self {
        Self {
            ruling,
            usage: Usage::default(),
            score: None,
            evidence: None,
            wrote_to_stderr: false,
            is_blessed: false,
            was_stopped: false,
            was_needless: false,
        }
    }
}

impl From<anyhow::Error> for Ruling {
    fn from(error: anyhow::Error) -> Self {
        let verdict =
            if error.is::<UnfitHandIn>() { Verdict::CompileError } else { Verdict::JudgeError };
        verdict.because(one_line(format!("{error:#}").as_bytes()))
    }
}

pub fn grade(judge: &Judge, case: &Case, worker: &mut Worker) -> (Graded, Written) {
    let mut trial = Trial::new(judge, case, worker);
    let ruling = trial.run().unwrap_or_else(Ruling::from);
    let Observed { usage, score, evidence, output, stderr } = trial.observed;

    let ruling = verdict::with_thread_crash(ruling, judge.solution.runtime, &stderr);
    let was_checked = matches!(ruling.verdict, Verdict::Accepted | Verdict::WrongAnswer);
    let graded = Graded {
        usage,
        score: score.filter(|_| was_checked),
        evidence: evidence_to_keep(evidence, &stderr, ruling.verdict, judge.shows_stderr),
        wrote_to_stderr: !stderr.bytes.is_empty(),
        ..ruling.into()
    };
    (graded, Written { output, stderr })
}

fn evidence_to_keep(
    mut evidence: Evidence,
    stderr: &Tail,
    verdict: Verdict,
    is_verbose: bool,
) -> Option<Box<Evidence>> {
    let has_more_to_show = !stderr.bytes.is_empty() || evidence.transcript.is_some();
    if verdict == Verdict::Accepted && !(is_verbose && has_more_to_show) {
        return None;
    }
    evidence.stderr = Snippet::of_stderr(stderr, is_verbose);
    Some(Box::new(evidence))
}

/// Rules on a file as on an output of the judge's solution, which is not run.
pub fn check_output(
    judge: &Judge,
    case: &Case,
    file: &Path,
    worker: &mut Worker,
) -> Result<Ruling> {
    Trial::new(judge, case, worker).check_file(file)
}
