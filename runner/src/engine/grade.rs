//! Takes one case through the stages: execute, check, verdict.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use anyhow::{Context, Result};

use super::evidence::{Evidence, Snippet};
use super::judge::Judge;
use super::verdict;
use crate::base::text::{one_line, short_path};
use crate::check::protocol::{Call, Files, ToolRole};
use crate::check::{self, Finding};
use crate::execute::Worker;
use crate::load::cases::clean;
use crate::model::{Case, Job, Limits, Mode, Output, Program, Ruling, Score, Tail, Usage, Verdict};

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
    let (usage, evidence, written) = Default::default();
    let mut trial = Trial { judge, case, worker, usage, evidence, written };
    let ruling = trial.run().unwrap_or_else(Ruling::from);
    let Trial { usage, evidence, written, .. } = trial;
    let stderr = || Snippet::of_stderr(&written.stderr, judge.shows_stderr);
    let wrote_to_stderr = !written.stderr.bytes.is_empty();
    let evidence = match ruling.verdict {
        Verdict::Accepted => (judge.shows_stderr && wrote_to_stderr).then(Evidence::default),
        _ => Some(evidence),
    };
    let evidence = evidence.map(|evidence| Box::new(Evidence { stderr: stderr(), ..evidence }));
    (Graded { usage, evidence, wrote_to_stderr, ..ruling.into() }, written)
}

/// One case on its way through, and what has been learnt of it so far.
struct Trial<'a> {
    judge: &'a Judge,
    case: &'a Case,
    worker: &'a mut Worker,
    usage: Usage,
    evidence: Evidence,
    written: Written,
}

impl<'a> Trial<'a> {
    fn run(&mut self) -> Result<Ruling> {
        let input = self.cleaned(&self.case.input, "input")?;
        let ruling = match &self.judge.interactor {
            Some(interactor) => self.converse(interactor, &input)?,
            None => self.run_batch(&input)?,
        };
        if ruling.verdict != Verdict::Accepted {
            // A generated case has no name, and no file that outlasts it.
            let home = (!self.case.name.is_empty()).then_some(&*self.case.input);
            self.evidence.input = File::open(input).ok().map(|file| Snippet::start_of(file, home));
        }
        Ok(ruling)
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
        self.usage = run.usage;

        let unwritten = job.output_file.filter(|_| !run.wrote_output_file);
        let unwritten = unwritten.map(|name| match run.output.is_empty() {
            true => Finding::Rejected(format!("never wrote {name}")),
            false => Finding::Rejected(format!("never wrote {name}, but printed to stdout")),
        });
        let fault = verdict::fault(&run).or(unwritten.map(Ruling::from));
        self.written.stderr = run.stderr;
        let mut output = run.output;
        let ruling = match (fault, &self.case.expected, &self.judge.checker) {
            (Some(fault), ..) => fault,
            (None, None, _) => Finding::NoExpectedOutput.into(),
            (None, Some(expected), None) => self.compare(expected, &output)?.into(),
            (None, Some(_), Some(checker)) => {
                let path = self.worker.scratch_file("output")?;
                output.move_to(&path).context("cannot keep the output for the checker")?;
                self.ask_checker(checker, input, &path)?.into()
            }
        };
        if ruling.verdict != Verdict::Accepted && self.evidence.diff.is_none() && !output.is_empty()
        {
            self.evidence.output = output.open().ok().map(|text| Snippet::start_of(text, None));
        }
        self.written.output = Some(output);
        Ok(ruling)
    }

    fn converse(&mut self, interactor: &Program, input: &Path) -> Result<Ruling> {
        let Judge { settings, checker, .. } = self.judge;
        let (output, answer) = (self.worker.scratch_file("output")?, self.answer()?);
        File::create(&output).context("cannot make the interactor's result file")?;
        let files = Files { input, output: &output, answer: answer.as_deref() };
        let call = Call::new(ToolRole::Interactor, interactor, files, settings, self.worker)?;
        let dialogue = self.worker.converse(
            &self.judge.solution_job(),
            &Job::new(call.program.clone(), Limits::of_tool(settings)),
            call.accepting_code(),
        )?;

        let ruling = verdict::of_dialogue(&dialogue, call.interpret(&dialogue.interactor));
        self.usage = dialogue.solution.usage;
        self.written.stderr = dialogue.solution.stderr;
        self.evidence.transcript = Some(Snippet::of_transcript(&dialogue.transcript));
        match checker {
            Some(checker) if ruling.verdict == Verdict::Accepted => {
                Ok(self.ask_checker(checker, input, &output)?.into())
            }
            _ => Ok(ruling),
        }
    }

    fn compare(&mut self, expected: &'a Path, output: &Output) -> Result<Finding> {
        // The comparison copes with any line ends itself, so only a marked file needs a copy.
        let open = |path: &Path| File::open(path).map(|file| BufReader::with_capacity(512, file));
        let marked = open(expected).and_then(|mut file| clean::is_marked(&mut file));
        let source = match marked.with_context(|| unreadable(expected))? {
            true => self.cleaned(expected, "answer")?,
            false => expected.into(),
        };
        let both = || Ok((File::open(&source)?, output.open()?));
        let (finding, diff) = check::compare(self.judge.settings.comparison, both)
            .with_context(|| format!("cannot compare with {}", short_path(expected)))?;
        self.evidence.diff = diff;
        Ok(finding)
    }

    fn ask_checker(&mut self, checker: &Program, input: &Path, output: &Path) -> Result<Finding> {
        let (settings, answer) = (&self.judge.settings, self.answer()?);
        let files = Files { input, output, answer: answer.as_deref() };
        let call = Call::new(ToolRole::Checker, checker, files, settings, self.worker)?;
        let job = Job::new(call.program.clone(), Limits::of_tool(settings));
        let run = self.worker.run(&Job { stdin: call.stdin.map(Into::into), ..job })?;
        Ok(call.interpret(&run))
    }

    fn answer(&mut self) -> Result<Option<Cow<'a, Path>>> {
        self.case.expected.as_deref().map(|path| self.cleaned(path, "answer")).transpose()
    }

    /// A case file as a judge would hold it: itself, or a copy named `name`. A checker or an
    /// interactor always gets a copy, since one in the wrong protocol writes to its arguments.
    fn cleaned(&mut self, path: &'a Path, name: &str) -> Result<Cow<'a, Path>> {
        let Judge { settings, checker, interactor, .. } = self.judge;
        let is_clean = settings.comparison.mode == Mode::Exact
            || clean::is_clean(path).with_context(|| unreadable(path))?;
        if is_clean && checker.is_none() && interactor.is_none() {
            return Ok(path.into());
        }
        let copy = self.worker.scratch_file(name)?;
        let write = || {
            let (mut from, mut to) = (File::open(path)?, File::create(&copy)?);
            if is_clean { io::copy(&mut from, &mut to).map(drop) } else { clean::copy(from, to) }
        };
        write().with_context(|| format!("cannot make a clean copy of {}", short_path(path)))?;
        Ok(copy.into())
    }
}

fn unreadable(path: &Path) -> String {
    format!("cannot read {}", short_path(path))
}
