//! Takes one case through the stages: execute, check, verdict.

use std::borrow::Cow;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::evidence::{Evidence, Snippet};
use super::judge::Judge;
use super::{case_files, verdict};
use crate::base::text::{counted, one_line, short_path};
use crate::check::protocol::{Call, Files, Reply, saying};
use crate::check::{self, Finding};
use crate::execute::Worker;
use crate::model::{
    Case, End, Job, Output, Program, Protocol, Ruling, Run, Score, Tail, ToolRole, Usage, Verdict,
};

#[derive(Debug)]
pub struct Graded {
    pub ruling: Ruling,
    pub usage: Usage,
    pub score: Option<Score>,
    /// Kept for a case that failed, and for the stderr of one that passed if that is wanted.
    pub evidence: Option<Box<Evidence>>,
    pub wrote_to_stderr: bool,
    /// Its output has just been saved as the expected one.
    pub is_blessed: bool,
    /// It was given overtime and used all of it, so its time is only a lower bound.
    pub was_stopped: bool,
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
        let (usage, score, evidence, wrote_to_stderr, is_blessed, was_stopped) = Default::default();
        Self { ruling, usage, score, evidence, wrote_to_stderr, is_blessed, was_stopped }
    }
}

impl From<anyhow::Error> for Ruling {
    fn from(error: anyhow::Error) -> Self {
        Verdict::JudgeError.because(one_line(format!("{error:#}").as_bytes()))
    }
}

pub fn grade(judge: &Judge, case: &Case, worker: &mut Worker) -> (Graded, Written) {
    let mut trial = Trial::new(judge, case, worker);
    let ruling = trial.run().unwrap_or_else(Ruling::from);
    let Trial { usage, score, evidence, written, .. } = trial;
    let ruling = verdict::with_thread_crash(ruling, &written.stderr);
    let score =
        score.filter(|_| matches!(ruling.verdict, Verdict::Accepted | Verdict::WrongAnswer));
    let stderr = || Snippet::of_stderr(&written.stderr, judge.shows_stderr);
    let wrote_to_stderr = !written.stderr.bytes.is_empty();
    let evidence = match ruling.verdict {
        Verdict::Accepted => (judge.shows_stderr && wrote_to_stderr).then(Evidence::default),
        _ => Some(evidence),
    };
    let evidence = evidence.map(|evidence| Box::new(Evidence { stderr: stderr(), ..evidence }));
    (Graded { usage, score, evidence, wrote_to_stderr, ..ruling.into() }, written)
}

/// Rules on a file as on an output of the judge's solution, which is not run.
pub fn check_output(
    judge: &Judge,
    case: &Case,
    file: &Path,
    worker: &mut Worker,
) -> Result<Ruling> {
    let mut trial = Trial::new(judge, case, worker);
    let (input, copy) = (trial.start()?, trial.worker.scratch_file("output")?);
    fs::write(&copy, fs::read(file)?)?;
    trial.check(&input, &mut Output::Long(copy.into()))
}

/// One case on its way through, and what has been learnt of it so far.
struct Trial<'a> {
    judge: &'a Judge,
    case: &'a Case,
    worker: &'a mut Worker,
    /// A Kattis validator's folder. Other protocols have none.
    feedback: PathBuf,
    /// The most of any pass.
    usage: Usage,
    score: Option<Score>,
    next_input: Option<PathBuf>,
    evidence: Evidence,
    written: Written,
}

impl<'a> Trial<'a> {
    fn new(judge: &'a Judge, case: &'a Case, worker: &'a mut Worker) -> Self {
        let (feedback, usage, score, next_input, evidence, written) = Default::default();
        Self { judge, case, worker, feedback, usage, score, next_input, evidence, written }
    }

    /// Gives the input of the first pass.
    fn start(&mut self) -> Result<Cow<'a, Path>> {
        if self.judge.settings.protocol == Protocol::Kattis {
            self.feedback = self.worker.scratch_folder("feedback")?;
        }
        case_files::cleaned(&self.case.input, "input", self.judge, self.worker)
    }

    fn run(&mut self) -> Result<Ruling> {
        let settings = &self.judge.settings;
        let mut input = self.start()?;
        let mut pass = 1;
        let mut ruling = self.run_pass(&input)?;
        while let Some(next) =
            self.next_input.take().filter(|_| ruling.verdict == Verdict::Accepted)
        {
            if pass == settings.passes {
                let more = counted(pass, "run");
                let message = format!("the validator asked for more than {more}; see `passes`");
                ruling = Verdict::JudgeError.because(message);
                break;
            }
            input = self.worker.scratch_file("input")?.into();
            fs::rename(next, &input).context("cannot take the next pass's input")?;
            (pass, self.evidence) = (pass + 1, Evidence::default());
            ruling = self.run_pass(&input)?;
            if ruling.verdict != Verdict::Accepted {
                ruling.message = format!("pass {pass}: {}", ruling.message);
            }
        }
        if ruling.verdict == Verdict::Accepted
            && settings.objective.is_some()
            && self.score.is_none()
        {
            let fault = "the output got no score, which an objective needs".to_owned();
            ruling = Verdict::JudgeError.because(saying(fault, &ruling.message));
        }
        if ruling.verdict != Verdict::Accepted {
            // A generated case has no name, and no file that outlasts it.
            let home = (!self.case.name.is_empty() && pass == 1).then_some(&*self.case.input);
            self.evidence.input = File::open(input).ok().map(|file| Snippet::start_of(file, home));
        }
        Ok(ruling)
    }

    fn run_pass(&mut self, input: &Path) -> Result<Ruling> {
        match &self.judge.interactor {
            Some(interactor) => self.converse(interactor, input),
            None => self.run_batch(input),
        }
    }

    fn run_batch(&mut self, input: &Path) -> Result<Ruling> {
        let settings = &self.judge.settings;
        let job = Job {
            stdin: settings.input_file.is_none().then(|| input.into()),
            input_file: settings.input_file.clone().map(|name| (name, input.into())),
            output_file: settings.output_file.clone(),
            ..self.judge.solution_job()
        };
        let run = self.worker.run(&job)?;
        self.note(&run);

        let unwritten = job.output_file.filter(|_| !run.wrote_output_file);
        let unwritten = unwritten.map(|name| match run.output.is_empty() {
            true => Finding::Rejected(format!("never wrote {name}")),
            false => Finding::Rejected(format!("never wrote {name}, but printed to stdout")),
        });
        let fault = verdict::fault(&run).or(unwritten.map(Ruling::from));
        let mut output = run.output;
        let ruling = fault.map_or_else(|| self.check(input, &mut output), Ok)?;
        if ruling.verdict != Verdict::Accepted && self.evidence.diff.is_none() && !output.is_empty()
        {
            self.evidence.output = output.open().ok().map(|text| Snippet::start_of(text, None));
        }
        self.written.output = Some(output);
        Ok(ruling)
    }

    fn check(&mut self, input: &Path, output: &mut Output) -> Result<Ruling> {
        let Judge { settings, checker, .. } = self.judge;
        let finding = match (&self.case.expected, checker) {
            (Some(expected), None) => self.compare(expected, output)?,
            (expected, Some(checker)) if expected.is_some() || !settings.needs_answers() => {
                let path = self.worker.scratch_file("output")?;
                output.move_to(&path).context("cannot keep the output for the checker")?;
                self.ask_checker(checker, input, &path)?
            }
            _ => Finding::NoExpectedOutput,
        };
        Ok(finding.into())
    }

    fn converse(&mut self, interactor: &Program, input: &Path) -> Result<Ruling> {
        let Judge { settings, checker, .. } = self.judge;
        let (result, answer) = (self.worker.scratch_file("output")?, self.answer()?);
        File::create(&result).context("cannot make the interactor's result file")?;
        let feedback = &self.feedback;
        let files = Files { input, output: &result, answer: answer.as_deref(), feedback };
        let call = Call { role: ToolRole::Interactor, settings, files };
        let (solution, codes) = (self.judge.solution_job(), call.accepting_codes());
        let dialogue = self.worker.converse(&solution, &call.job(interactor), codes)?;

        let reply = call.interpret(&dialogue.interactor);
        // Points are earned only by a solution that ends well, if it was left to end by itself.
        let ran_on = codes.iter().any(|&code| dialogue.interactor.end == End::Exit(code));
        let has_earned = ran_on && reply.score.is_some_and(|score| score.value() > 0.0);
        let fault = verdict::fault(&dialogue.solution).filter(|_| has_earned);
        let finding = self.take(reply);
        let ruling = fault.unwrap_or_else(|| verdict::of_dialogue(&dialogue, finding));
        self.note(&dialogue.solution);
        self.evidence.transcript = Some(Snippet::of_transcript(&dialogue.transcript));

        let wrote_result = result.metadata().is_ok_and(|file| file.len() > 0);
        self.written.output = wrote_result.then(|| Output::Long(result.clone().into()));
        match (checker, &self.case.expected) {
            _ if ruling.verdict != Verdict::Accepted => Ok(ruling),
            (Some(checker), _) => Ok(self.ask_checker(checker, input, &result)?.into()),
            (None, Some(expected)) if wrote_result => {
                match self.compare(expected, &Output::Long(result.into()))? {
                    Finding::Rejected(how) => {
                        self.score = None;
                        Ok(Verdict::WrongAnswer.because(format!("the interactor's result, {how}")))
                    }
                    _ => Ok(ruling),
                }
            }
            (None, _) => Ok(ruling),
        }
    }

    fn compare(&mut self, expected: &Path, output: &Output) -> Result<Finding> {
        let source = case_files::to_compare(expected, self.judge, self.worker)?;
        let rules = &self.judge.settings.comparison;
        let (finding, diff) =
            check::compare(rules, &|| Ok((Box::new(File::open(&source)?), output.open()?)))
                .with_context(|| format!("cannot compare with {}", short_path(expected)))?;
        self.evidence.diff = diff;
        Ok(finding)
    }

    fn ask_checker(&mut self, checker: &Program, input: &Path, output: &Path) -> Result<Finding> {
        let (settings, answer) = (&self.judge.settings, self.answer()?);
        let files = Files { input, output, answer: answer.as_deref(), feedback: &self.feedback };
        let call = Call { role: ToolRole::Checker, settings, files };
        let reply = call.interpret(&self.worker.run(&call.job(checker))?);
        Ok(self.take(reply))
    }

    /// A checker that accepts with no score leaves the interactor's standing.
    fn take(&mut self, reply: Reply) -> Finding {
        let earlier = self.score.filter(|_| matches!(reply.finding, Finding::Accepted(_)));
        (self.score, self.next_input) = (reply.score.or(earlier), reply.next_input);
        reply.finding
    }

    fn note(&mut self, solution: &Run) {
        let (most, this) = (&mut self.usage, solution.usage);
        (most.cpu, most.wall) = (most.cpu.max(this.cpu), most.wall.max(this.wall));
        most.memory = most.memory.max(this.memory);
        self.written.stderr.bytes.extend_from_slice(&solution.stderr.bytes);
        self.written.stderr.is_cut |= solution.stderr.is_cut;
    }

    fn answer(&mut self) -> Result<Option<Cow<'a, Path>>> {
        let cleaned = |path| case_files::cleaned(path, "answer", self.judge, self.worker);
        self.case.expected.as_deref().map(cleaned).transpose()
    }
}
