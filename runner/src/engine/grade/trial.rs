//! Takes one case through the stages: execute, check, verdict.

use std::borrow::Cow;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::base::text::{counted, short_path};
use crate::check::protocol::{Call, CallFiles, Reply, saying};
use crate::check::{self, Finding};
use crate::compile::crash_report::{self, CrashReport};
use crate::engine::evidence::{Evidence, Snippet};
use crate::engine::judge::Judge;
use crate::engine::{case_files, verdict};
use crate::execute::Worker;
use crate::model::{
    Case, Dialogue, End, Output, Program, Protocol, Ruling, Run, Score, Tail, ToolRole, Usage,
    Verdict,
};

pub struct Trial<'a> {
    judge: &'a Judge,
    case: &'a Case,
    worker: &'a mut Worker,
    /// A Kattis validator's folder. Other protocols have none.
    feedback: PathBuf,
    /// The input that the validator has written for another pass.
    next_input: Option<PathBuf>,
    pub observed: Observed,
}

/// What a trial has learnt so far. It outlasts an error.
#[derive(Default)]
pub struct Observed {
    /// The most of any pass.
    pub usage: Usage,
    pub score: Option<Score>,
    /// Of the last pass.
    pub evidence: Evidence,
    /// Of the last pass. In a dialogue, the result that the interactor wrote, if any.
    pub output: Option<Output>,
    /// Of all passes.
    pub stderr: Tail,
}

impl<'a> Trial<'a> {
    pub fn new(judge: &'a Judge, case: &'a Case, worker: &'a mut Worker) -> Self {
        let observed = Observed::default();
        Self { judge, case, worker, feedback: PathBuf::new(), next_input: None, observed }
    }

    /// Runs the solution, as often as the validator asks.
    pub fn run(&mut self) -> Result<Ruling> {
        let settings = &self.judge.settings;
        let mut input = self.start()?;
        let mut pass = 1;
        let mut ruling = self.run_pass(&input)?;
        while ruling.verdict == Verdict::Accepted
            && let Some(next) = self.next_input.take()
        {
            if pass == settings.passes {
                let more = counted(pass, "run");
                let message = format!("the validator asked for more than {more}; see `passes`");
                ruling = Verdict::JudgeError.because(message);
                break;
            }
            input = self.worker.scratch_file("input")?.into();
            fs::rename(next, &input).context("cannot take the next pass's input")?;
            pass += 1;
            self.observed.evidence = Evidence::default();
            ruling = self.run_pass(&input)?;
            if ruling.verdict != Verdict::Accepted {
                ruling.message = format!("pass {pass}: {}", ruling.message);
            }
        }

        let lacks_score = settings.objective.is_some() && self.observed.score.is_none();
        if ruling.verdict == Verdict::Accepted && lacks_score {
            let fault = "the output got no score, which an objective needs".to_owned();
            ruling = Verdict::JudgeError.because(saying(fault, &ruling.message));
        }
        if ruling.verdict != Verdict::Accepted
            && let Ok(file) = File::open(input)
        {
            // A generated case has no name, and no file that outlasts it.
            let home = (!self.case.name.is_empty() && pass == 1).then_some(&*self.case.input);
            self.observed.evidence.input = Some(Snippet::start_of(file, home));
        }
        Ok(ruling)
    }

    /// Checks a file in place of the solution's output.
    pub fn check_file(&mut self, file: &Path) -> Result<Ruling> {
        let input = self.start()?;
        let text = fs::read(file).with_context(|| format!("cannot read {}", short_path(file)))?;
        self.check(&input, &mut Output::Short(text))
    }

    /// Gives the input of the first pass.
    fn start(&mut self) -> Result<Cow<'a, Path>> {
        if self.judge.settings.protocol == Protocol::Kattis {
            self.feedback = self.worker.scratch_folder("feedback")?;
        }
        case_files::cleaned(&self.case.input, "input", self.judge, self.worker)
    }

    fn run_pass(&mut self, input: &Path) -> Result<Ruling> {
        match &self.judge.interactor {
            Some(interactor) => self.run_dialogue(interactor, input),
            None => self.run_batch(input),
        }
    }

    fn run_batch(&mut self, input: &Path) -> Result<Ruling> {
        let job = self.judge.solution_job().on_input(input, &self.judge.settings);
        let run = self.worker.run(&job)?;
        self.record(&run);
        let fault = match verdict::fault(&run) {
            Some(fault) => Some(self.unless_never_started(fault, &run)?),
            None => verdict::unwritten_output_file(&job, &run),
        };

        let mut output = run.output;
        let ruling = match fault {
            Some(fault) => fault,
            None => self.check(input, &mut output)?,
        };
        let evidence = &mut self.observed.evidence;
        if ruling.verdict != Verdict::Accepted && evidence.diff.is_none() && !output.is_empty() {
            evidence.output = output.open().ok().map(|text| Snippet::start_of(text, None));
        }
        self.observed.output = Some(output);
        Ok(ruling)
    }

    fn run_dialogue(&mut self, interactor: &Program, input: &Path) -> Result<Ruling> {
        let settings = &self.judge.settings;
        let result = self.worker.scratch_file("output")?;
        File::create(&result).context("cannot make the interactor's result file")?;
        let answer = self.answer()?;
        let files = CallFiles {
            input,
            output: &result,
            answer: answer.as_deref(),
            feedback: &self.feedback,
        };
        let call = Call { role: ToolRole::Interactor, settings, files };
        let mut job = call.job(interactor);
        if settings.protocol == Protocol::AtCoder {
            job.program = self.worker.tester_as_interactor(job.program, input, &result)?;
        }
        let accepting_codes = call.accepting_codes();
        let dialogue = self.worker.converse(&self.judge.solution_job(), &job, accepting_codes)?;
        let reply = call.interpret(&dialogue.interactor);

        self.record(&dialogue.solution);
        self.observed.evidence.transcript = Some(Snippet::of_transcript(&dialogue.transcript));
        if result.metadata().is_ok_and(|file| file.len() > 0) {
            self.observed.output = Some(Output::Long(result.clone().into()));
        } else {
            self.observed.output = None;
        }
        let ruling = self.rule_on_dialogue(&dialogue, reply, accepting_codes)?;
        if ruling.verdict != Verdict::Accepted {
            return Ok(ruling);
        }
        Ok(self.check_result(input, &result)?.unwrap_or(ruling))
    }

    fn rule_on_dialogue(
        &mut self,
        dialogue: &Dialogue,
        reply: Reply,
        accepting_codes: &[i32],
    ) -> Result<Ruling> {
        // After an accepting exit code the solution is left to end by itself, so a fault is its
        // own and costs it the points. After any other code it is stopped.
        let was_left_to_end =
            matches!(dialogue.interactor.end, End::Exit(code) if accepting_codes.contains(&code));
        let has_points = reply.score.is_some_and(|score| score.value() > 0.0);
        let finding = self.take(reply);
        let ruling = match verdict::fault(&dialogue.solution) {
            Some(fault) if was_left_to_end && has_points => fault,
            _ => verdict::of_dialogue(dialogue, finding),
        };
        self.unless_never_started(ruling, &dialogue.solution)
    }

    /// Checks what an interactor wrote before it accepted. `None` lets its own ruling stand.
    fn check_result(&mut self, input: &Path, result: &Path) -> Result<Option<Ruling>> {
        if let Some(checker) = &self.judge.checker {
            return Ok(Some(self.ask_checker(checker, input, result)?.into()));
        }
        // An AtCoder tester writes a record for the visualiser, not an answer.
        let is_answer =
            self.observed.output.is_some() && self.judge.settings.protocol == Protocol::Testlib;
        if is_answer
            && let Some(expected) = &self.case.expected
            && let Finding::Rejected(how) = self.compare(expected, &Output::Long(result.into()))?
        {
            self.observed.score = None;
            return Ok(Some(
                Verdict::WrongAnswer.because(format!("the interactor's result, {how}")),
            ));
        }
        Ok(None)
    }

    /// Replaces RE by JE or CE if the solution's launcher could not start it.
    fn unless_never_started(&mut self, ruling: Ruling, solution: &Run) -> Result<Ruling> {
        if ruling.verdict != Verdict::RuntimeError || solution.overrun.is_some() {
            return Ok(ruling);
        }
        let Some(report) = CrashReport::of(solution) else { return Ok(ruling) };
        // With a worker of its own, since a job on this one would replace the solution's output.
        let run = |program| self.worker.sibling().run(&self.judge.tool_job(program));
        match crash_report::is_borne_out(&report, &self.judge.solution, run)? {
            true => Ok(verdict::never_started(report)),
            false => Ok(ruling),
        }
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

    fn compare(&mut self, expected: &Path, output: &Output) -> Result<Finding> {
        let source = case_files::to_compare(expected, self.judge, self.worker)?;
        let rules = &self.judge.settings.comparison;
        let (finding, diff) =
            check::compare(rules, &|| Ok((Box::new(File::open(&source)?), output.open()?)))
                .with_context(|| format!("cannot compare with {}", short_path(expected)))?;
        self.observed.evidence.diff = diff;
        Ok(finding)
    }

    fn ask_checker(&mut self, checker: &Program, input: &Path, output: &Path) -> Result<Finding> {
        let answer = self.answer()?;
        let files =
            CallFiles { input, output, answer: answer.as_deref(), feedback: &self.feedback };
        let call = Call { role: ToolRole::Checker, settings: &self.judge.settings, files };
        let run = self.worker.run(&call.job(checker))?;
        let reply = call.interpret(&run);
        Ok(self.take(reply))
    }

    /// Records a tool's score and its wish for another pass, and gives its finding.
    fn take(&mut self, reply: Reply) -> Finding {
        // A checker that accepts with no score leaves the interactor's standing.
        let keeps_score = reply.score.is_none() && matches!(reply.finding, Finding::Accepted(_));
        if !keeps_score {
            self.observed.score = reply.score;
        }
        self.next_input = reply.next_input;
        reply.finding
    }

    fn record(&mut self, solution: &Run) {
        let Observed { usage, stderr, .. } = &mut self.observed;
        usage.cpu = usage.cpu.max(solution.usage.cpu);
        usage.wall = usage.wall.max(solution.usage.wall);
        usage.memory = usage.memory.max(solution.usage.memory);
        stderr.bytes.extend_from_slice(&solution.stderr.bytes);
        stderr.is_cut |= solution.stderr.is_cut;
    }

    fn answer(&mut self) -> Result<Option<Cow<'a, Path>>> {
        let Some(expected) = &self.case.expected else { return Ok(None) };
        case_files::cleaned(expected, "answer", self.judge, self.worker).map(Some)
    }
}
