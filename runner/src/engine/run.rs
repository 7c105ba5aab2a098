//! Carries out a plan.

use std::env::consts::OS;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::build::{self, Programs, Unbuilt};
use super::event::{Entry, Event, Listener, Summary};
use super::grade::{Graded, grade};
use super::judge::Judge;
use super::overtime::Overtime;
use super::plan::{Options, Plan};
use super::score::{self, CaseResult};
use super::tool_test::Tools;
use super::{declared, keep, prepare, sandbox, schedule, validate};
use crate::base::Cancel;
use crate::execute::Worker;
use crate::model::{Case, FileError, Group, Problem, Program, Ruling, ToolRole};

/// One program on each of a problem's cases.
struct Row {
    problem: Arc<Problem>,
    /// Its share of the plan's numbered tasks, one for each case.
    tasks: Range<usize>,
    work: Work,
}

enum Work {
    /// With the problem's validator at this index.
    Validate(usize, Program),
    /// On the problem's tests of its tools, in place of its cases.
    Test(Tools),
    /// Where a program did not build, every case gets the same ruling.
    Grade(Entry, Result<Judge, Ruling>, Overtime),
}

enum Done {
    Validated(Result<Option<FileError>, FileError>),
    Graded(Graded),
}

const NO_INTERACTOR: &str =
    "it is interactive and has no interactor; set `interactor`, or talk to it with `runner run`";

fn reason_to_skip(problem: &Problem) -> Option<String> {
    if problem.is_not_started {
        return Some("it is not started".to_owned());
    }
    let settings = &problem.settings;
    let platforms = &settings.platforms;
    if !platforms.is_empty() && !platforms.iter().any(|platform| platform == OS) {
        return Some(format!("it needs {}", platforms.join(" or ")));
    }
    settings.lacks_interactor().then(|| NO_INTERACTOR.to_owned())
}

/// An error means that nothing could be built, or that the run was cancelled.
pub fn run(Plan { problems, options }: Plan, cancel: &Cancel, emit: &mut Listener) -> Result<()> {
    if let [Problem { name, settings, is_not_started: false, .. }] = &problems[..] {
        ensure!(!settings.lacks_interactor(), "{name} cannot be graded: {NO_INTERACTOR}");
    }
    let mut wanted = Vec::new();
    for problem in problems {
        match reason_to_skip(&problem) {
            Some(reason) => emit(Event::Skipped(problem.name, reason)),
            None => wanted.push(problem),
        }
    }
    let problems = wanted;

    sandbox::warning(&problems).into_iter().for_each(|warning| emit(Event::Warning(warning)));
    let prepared =
        problems.into_iter().map(|problem| prepare::problem(problem, &options, cancel, emit));
    let problems = prepared.collect::<Result<Vec<_>>>()?;

    let mut on_status = |status: &str| emit(Event::Building(status.to_owned()));
    let programs = build::build(&problems, build::FOR_GRADING, &options, cancel, &mut on_status)?;
    let mut rows = Vec::new();
    for (problem, programs) in problems.into_iter().map(Arc::new).zip(programs) {
        emit(Event::Inputs(Arc::clone(&problem), programs.inputs()));
        for work in works(&problem, &programs, &options, emit) {
            let start = rows.last().map_or(0, |row: &Row| row.tasks.end);
            let tasks = match work {
                Work::Test(_) => start..start + problem.tool_tests.len(),
                _ => start..start + problem.cases.len(),
            };
            rows.push(Row { problem: Arc::clone(&problem), tasks, work });
        }
    }

    let count = rows.last().map_or(0, |row| row.tasks.end);
    let locate = |task: usize| {
        let row = &rows[rows.partition_point(|row| row.tasks.end <= task)];
        (row, task - row.tasks.start)
    };
    let work = |task: usize, worker: &mut Worker| {
        let (row, case) = locate(task);
        let (done, is_wanted) = row.work_on(case, &options, worker);
        match options.fail_fast && !is_wanted {
            true => ControlFlow::Break(done),
            false => ControlFlow::Continue(done),
        }
    };
    emit(Event::Grading(count));
    let mut results = Vec::new();
    schedule::in_order(count, options.jobs(), cancel, &work, &mut |task, done| {
        let (row, case) = locate(task);
        row.deliver(case, done, &mut results, emit);
    })?;
    Ok(())
}

/// What there is to do for a problem. What cannot be done is reported once.
fn works(
    problem: &Arc<Problem>,
    programs: &Programs,
    options: &Options,
    emit: &mut Listener,
) -> Vec<Work> {
    let (mut works, mut errors) = (Vec::new(), Vec::new());
    let validators = programs.tools.iter().filter(|tool| tool.0 == ToolRole::Validator);
    for (index, (_, result)) in validators.enumerate() {
        match result {
            Ok(compiled) => works.push(Work::Validate(index, compiled.program.clone())),
            Err(failure) => {
                let name = &problem.validators[index].name;
                errors.push(format!("{name} was not run: {}", failure.summary));
            }
        }
    }
    if !problem.tool_tests.is_empty() {
        match Tools::of(problem, programs) {
            Some(tools) => works.push(Work::Test(tools)),
            None => errors.push("the tests of the validators and the checker were not run".into()),
        }
    }
    for (index, compiled) in programs.solutions.iter().enumerate() {
        let warnings = compiled.as_ref().map(|c| c.warnings.clone()).unwrap_or_default();
        let mut entry = Entry { problem: Arc::clone(problem), index, build_log: None, warnings };
        let judge = match programs.judge(problem, index) {
            Ok(judge) => Ok(Judge {
                collects_stderr: options.shows_stderr || options.save_output.is_some(),
                shows_stderr: options.shows_stderr,
                ..judge
            }),
            Err(unbuilt @ Unbuilt(_, failure)) => match unbuilt.ruling() {
                Ok(ruling) => {
                    entry.build_log = Some(failure.log.clone());
                    Err(ruling)
                }
                Err(error) => {
                    errors.push(error.to_string());
                    continue;
                }
            },
        };
        let overtime = Overtime::of(entry.solution(), problem);
        works.push(Work::Grade(entry, judge, overtime));
    }
    errors.dedup();
    for message in errors {
        emit(Event::Error(FileError { path: problem.manifest.clone(), message }));
    }
    works
}

impl Row {
    /// Does one task, and says whether it ended as it should.
    fn work_on(&self, index: usize, options: &Options, worker: &mut Worker) -> (Done, bool) {
        let problem = &*self.problem;
        let validated = |case: &Case, found: Result<Option<FileError>>| {
            let is_valid = matches!(found, Ok(None));
            let shown = |error: FileError| match (&problem.package, &error.path) {
                (Some(package), Some(path)) => {
                    FileError { path: Some(package.shown(path)), ..error }
                }
                _ => error,
            };
            let found = found.map_err(|error| shown(FileError::at(Some(&case.input), &error)));
            (Done::Validated(found.map(|complaint| complaint.map(shown))), is_valid)
        };
        match &self.work {
            Work::Test(tools) => {
                let test = &problem.tool_tests[index];
                validated(&test.case, tools.run(test, problem, worker))
            }
            Work::Validate(validator, program) => {
                let (validator, case) = (&problem.validators[*validator], &problem.cases[index]);
                validated(case, validate::input(validator, program, problem, case, worker))
            }
            Work::Grade(_, Err(ruling), _) => (Done::Graded(ruling.clone().into()), false),
            Work::Grade(entry, Ok(judge), overtime) => {
                let case = &problem.cases[index];
                let graded = overtime.grade(&judge.for_case(case), |judge| {
                    let (graded, streams) = grade(judge, case, worker);
                    keep::streams(graded, streams, entry, case, options)
                });
                let is_wanted = entry.solution().permits(case, graded.verdict());
                (Done::Graded(graded), is_wanted)
            }
        }
    }

    /// Tells of one task. `results` holds those of the row's earlier cases.
    fn deliver(
        &self,
        index: usize,
        done: Done,
        results: &mut Vec<CaseResult>,
        emit: &mut Listener,
    ) {
        match (done, &self.work) {
            (Done::Validated(answer), _) => emit(Event::Validated(answer)),
            (Done::Graded(graded), Work::Grade(entry, ..)) => {
                if index == 0 {
                    results.clear();
                    emit(Event::Started(entry.clone()));
                }
                let (verdict, message) = (graded.verdict(), graded.ruling.message.clone());
                results.push(CaseResult { verdict, message, score: graded.score });
                emit(Event::Graded(index, graded));
                if results.len() == self.tasks.len() {
                    finish(entry, results, emit);
                }
            }
            (Done::Graded(_), _) => unreachable!("only a solution is graded"),
        }
    }
}

/// Tells what a solution's results come to.
fn finish(entry: &Entry, results: &[CaseResult], emit: &mut Listener) {
    let problem = &*entry.problem;
    let scores = score::add_up(problem, results).unwrap_or_else(|error| {
        emit(Event::Error(FileError::at(None, &error.context(entry.solution().name.clone()))));
        None
    });
    let breach = declared::breach(entry, results, scores.as_ref());
    let total = scores.as_ref().map(|scores| scores.total);
    let mut groups = scores.map_or(Vec::new(), |scores| scores.groups);
    let subtasks = problem.groups.as_ref().map_or(Vec::new(), Group::subtasks);
    groups.retain(|(name, _)| subtasks.iter().any(|subtask| subtask.name == *name));
    emit(Event::Finished(Summary { total, groups, breach }));
    if let Err(error) = keep::bests(problem, results) {
        emit(Event::Error(FileError::at(None, &error)));
    }
}
