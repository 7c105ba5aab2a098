//! Makes the inputs and the expected outputs that a package leaves to its own programs.

use std::fs::File;
use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};

use super::build::{self, Programs};
use super::event::{Event, Listener};
use super::grade::grade;
use super::judge::Judge;
use super::plan::Options;
use super::{equal_inputs, schedule, time_limit, verdict};
use crate::base::Cancel;
use crate::base::text::counted;
use crate::execute::Worker;
use crate::model::{
    Case, GeneratorCall, Job, Limits, Output, Package, Problem, Settings, Solution, ToolRole,
    Verdict,
};

/// Says what was taken from the problem's package, if it has one, and works out what that lacks.
pub fn problem(
    mut problem: Problem,
    options: &Options,
    cancel: &Cancel,
    emit: &mut Listener,
) -> Result<Problem> {
    let package = problem.package.clone();
    if let Some(summary) = package.as_ref().and_then(|package| package.summary.clone()) {
        emit(Event::Note(summary));
    }
    for warning in &problem.warnings {
        emit(Event::Warning(warning.clone()));
    }

    let mut work = Preparation { problem: &problem, options, cancel, emit };
    if let Some(package) = &package {
        work.inputs(package)?;
        work.answers(package)?;
    }
    work.warn_of_equal_inputs();
    if let Some(rule) = package.as_ref().and_then(|package| package.time_rule.as_ref()) {
        let solutions = time_limit::contenders(rule);
        let (timed, programs) =
            work.build(solutions, &[ToolRole::Checker, ToolRole::Interactor])?;
        time_limit::derive(rule, &timed, &programs, options, cancel)?.apply(&mut problem, emit);
    }
    Ok(problem)
}

struct Preparation<'a, 'b> {
    problem: &'a Problem,
    options: &'a Options,
    cancel: &'a Cancel,
    emit: &'a mut Listener<'b>,
}

impl Preparation<'_, '_> {
    fn inputs(&mut self, package: &Package) -> Result<()> {
        let Problem { cases, settings, .. } = self.problem;
        for generator in &package.generators {
            let calls: Vec<(&Case, &GeneratorCall)> = cases
                .iter()
                .filter_map(|case| Some((case, generator.calls.get(&case.name)?)))
                .collect();
            if calls.is_empty() {
                continue;
            }
            let name = &generator.name;
            let (_, programs) =
                self.build(vec![Solution::new(name, generator.source.clone())], &[])?;
            let compiled = programs.solutions[0].as_ref();
            let compiled = compiled.map_err(|e| anyhow!("{name} did not build: {}", e.summary))?;
            self.each(calls.len(), &|index, worker| {
                let (case, call) = calls[index];
                let program = compiled.program.clone().with_args(&call.args);
                let job = Job::new(program, Limits::of_tool(settings));
                let run = worker.run(&Job { output_file: call.written.clone(), ..job })?;
                match verdict::fault(&run) {
                    Some(fault) => bail!("{name} failed to make {}: {}", case.name, fault.message),
                    None if call.written.is_some() && !run.wrote_output_file => {
                        bail!("{name} wrote no file for {}", case.name)
                    }
                    None => save(&run.output, &case.input),
                }
            })?;
            self.note(&format!("made {} with {name}", counted(calls.len(), "input")));
        }
        Ok(())
    }

    fn answers(&mut self, package: &Package) -> Result<()> {
        let mut lacking = Vec::new();
        for case in &self.problem.cases {
            if let Some(answer) = case.expected.as_ref().filter(|answer| !answer.exists()) {
                lacking.push((case, answer));
            }
        }
        let Some(author) = package.author.as_ref().filter(|_| !lacking.is_empty()) else {
            return Ok(());
        };
        let name = &author.name;
        let (alone, programs) = self.build(vec![author.clone()], &[ToolRole::Interactor])?;
        let judge = programs.judge(&alone, 0).map_err(|unbuilt| {
            anyhow!("{name} cannot give the answers: {}", unbuilt.failure().summary)
        })?;
        self.each(lacking.len(), &|index, worker| {
            let (case, answer) = lacking[index];
            let judge = judge.for_case(case).into_owned();
            // A limit that the user lowered, or a slow machine, must not cost the answers.
            let limits = Limits::of_tool(&judge.settings);
            let settings = Arc::new(Settings {
                time_limit: limits.cpu.max(judge.settings.time_limit),
                memory_limit: limits.memory,
                output_limit: limits.output,
                ..Settings::clone(&judge.settings)
            });
            let case = Case { expected: None, ..case.clone() };
            let (graded, written) = grade(&Judge { settings, ..judge }, &case, worker);
            match (graded.verdict(), &written.output) {
                (Verdict::Missing | Verdict::Accepted, Some(output)) => save(output, answer),
                (Verdict::Accepted, None) => save(&Output::Short(Vec::new()), answer),
                _ => bail!("{name} gave no answer for {}: {}", case.name, graded.ruling.message),
            }
        })?;
        self.note(&format!("made {} with {name}", counted(lacking.len(), "answer")));
        Ok(())
    }

    /// Only whoever verifies a problem can do something about them.
    fn warn_of_equal_inputs(&mut self) {
        let Problem { solutions, validators, .. } = self.problem;
        let is_labelled = solutions.iter().any(|solution| solution.declared.is_some());
        if is_labelled || !validators.is_empty() {
            for warning in equal_inputs::warnings(self.problem) {
                (self.emit)(Event::Warning(warning));
            }
        }
    }

    /// The problem with these solutions in place of its own, and its programs.
    fn build(
        &mut self,
        solutions: Vec<Solution>,
        roles: &[ToolRole],
    ) -> Result<(Problem, Programs)> {
        // Checks would slow the programs that are timed, and may stop those that make files.
        let settings = Settings { checked: false, ..self.problem.settings.clone() };
        let problems = [Problem { solutions, settings, ..self.problem.clone() }];
        let mut on_status = |status: &str| (self.emit)(Event::Building(status.to_owned()));
        let mut programs =
            build::build(&problems, roles, self.options, self.cancel, &mut on_status)?;
        let [problem] = problems;
        Ok((problem, programs.remove(0)))
    }

    /// Does the numbered tasks, up to the first that fails.
    fn each(
        &self,
        count: usize,
        task: &(dyn Fn(usize, &mut Worker) -> Result<()> + Sync),
    ) -> Result<()> {
        let work = |index, worker: &mut Worker| match task(index, worker) {
            Ok(()) => ControlFlow::Continue(Ok(())),
            failed => ControlFlow::Break(failed),
        };
        let mut last = Ok(());
        schedule::in_order(count, self.options.jobs(), self.cancel, &work, &mut |_, done| {
            last = done
        })?;
        last
    }

    fn note(&mut self, text: &str) {
        (self.emit)(Event::Note(format!("{}: {text}", self.problem.name)));
    }
}

fn save(output: &Output, path: &Path) -> Result<()> {
    let unwritten = || format!("cannot write {}", path.display());
    let mut file = File::create(path).with_context(unwritten)?;
    io::copy(&mut output.open()?, &mut file).with_context(unwritten)?;
    Ok(())
}
