//! Carries out a plan: prepares the problems, builds their programs, and runs them on the cases.

use std::env::consts::OS;
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::event::{Event, Listener};
use super::plan::{Options, Plan};
use super::row::{self, Row};
use super::{build, prepare, sandbox, schedule};
use crate::base::Cancel;
use crate::execute::Worker;
use crate::model::{FileError, Problem};

const NO_INTERACTOR: &str =
    "it is interactive and has no interactor; set `interactor`, or talk to it with `runner run`";

/// An error means that nothing could be built, or that the run was cancelled.
pub fn run(plan: Plan, cancel: &Cancel, emit: &mut Listener) -> Result<()> {
    let Plan { problems, options } = plan;
    let problems = without_skipped(problems, emit)?;
    if let Some(warning) = sandbox::warning(&problems) {
        emit(Event::Warning(warning));
    }
    let problems = prepare_each(problems, &options, cancel, emit)?;

    let mut on_status = |status: &str| emit(Event::Building(status.to_owned()));
    let programs = build::build(&problems, build::FOR_GRADING, &options, cancel, &mut on_status)?;
    let mut rows = Vec::new();
    for (problem, programs) in problems.into_iter().map(Arc::new).zip(programs) {
        emit(Event::Inputs(Arc::clone(&problem), programs.inputs()));
        rows.extend(row::of_problem(&problem, &programs, &options, cancel, emit));
    }
    run_rows(&rows, &options, cancel, emit)
}

fn without_skipped(problems: Vec<Problem>, emit: &mut Listener) -> Result<Vec<Problem>> {
    if let [only] = &problems[..]
        && !only.is_not_started
    {
        ensure!(
            !only.settings.lacks_interactor(),
            "{} cannot be graded: {NO_INTERACTOR}",
            only.name
        );
    }
    let mut wanted = Vec::new();
    for problem in problems {
        if problem.is_not_started {
            emit(Event::NotStarted(problem.name));
        } else if let Some(reason) = reason_to_skip(&problem) {
            emit(Event::Skipped(problem.name, reason));
        } else {
            wanted.push(problem);
        }
    }
    Ok(wanted)
}

fn reason_to_skip(problem: &Problem) -> Option<String> {
    let platforms = &problem.settings.platforms;
    if !platforms.is_empty() && !platforms.iter().any(|platform| platform == OS) {
        Some(format!("it needs {}", platforms.join(" or ")))
    } else if problem.settings.lacks_interactor() {
        Some(NO_INTERACTOR.to_owned())
    } else {
        None
    }
}

/// One problem of several that cannot be prepared is reported, and the others go on.
fn prepare_each(
    problems: Vec<Problem>,
    options: &Options,
    cancel: &Cancel,
    emit: &mut Listener,
) -> Result<Vec<Problem>> {
    let is_alone = problems.len() == 1;
    let mut prepared = Vec::new();
    for problem in problems {
        let name = problem.name.clone();
        match prepare::problem(problem, options, cancel, emit) {
            Ok(problem) => prepared.push(problem),
            Err(error) if is_alone || cancel.check().is_err() => return Err(error),
            Err(error) => emit(Event::Error(FileError::at(Some(name.as_ref()), &error))),
        }
    }
    Ok(prepared)
}

/// Numbers the rows' tasks one after another, and spreads them over the workers.
fn run_rows(rows: &[Row], options: &Options, cancel: &Cancel, emit: &mut Listener) -> Result<()> {
    let mut first_tasks = Vec::new();
    let mut task_count = 0;
    for row in rows {
        first_tasks.push(task_count);
        task_count += row.task_count();
    }
    // From a task's number to its row, and its index in that row.
    let locate = |task: usize| {
        let row = first_tasks.partition_point(|&first| first <= task) - 1;
        (&rows[row], task - first_tasks[row])
    };
    emit(Event::Grading(task_count));

    // `--fail-fast` decides as results are delivered, in order, so that `-j` makes no difference.
    let stop = cancel.child();
    let work = |task: usize, worker: &mut Worker| {
        let (row, index) = locate(task);
        ControlFlow::Continue(row.work_on(index, options, &stop, worker))
    };
    let mut results = Vec::new();
    let mut deliver = |task, done| {
        if stop.check().is_ok() {
            let (row, index) = locate(task);
            let is_as_wanted = row.deliver(index, done, &mut results, emit);
            if options.fail_fast && !is_as_wanted {
                stop.cancel();
            }
        }
    };
    // Only the caller's own cancelling is an error.
    let _ = schedule::in_order(task_count, options.jobs(), &stop, &work, &mut deliver);
    Ok(cancel.check()?)
}
