//! What `test` and `judge` share: narrowing the cases, grading them and writing every report.

use std::fs::{self, File};
use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::base::text::short_path;
use crate::base::{Cancel, Cancelled};
use crate::commands::cli::GradingArgs;
use crate::compile::{Failure, Judge};
use crate::engine::verdict;
use crate::engine::{Graded, grade, schedule};
use crate::execute::Worker;
use crate::load::cases::{FileRole, store};
use crate::model::{Case, FileError, Output, Settings, Verdict};
use crate::report::files::{Destinations, HTML, JSON, JUNIT};
use crate::report::terminal::{self, Live};
use crate::report::{Console, ProblemReport, Report, Rerun, Status, github};

/// One problem, ready to be graded.
pub struct Suite {
    pub name: String,
    pub settings: Settings,
    pub cases: Vec<Case>,
    pub judge: Result<Judge, Failure>,
    pub rerun: Rerun,
}

pub fn destinations(args: &GradingArgs) -> Result<Destinations<'_>> {
    let GradingArgs { json, junit, html, .. } = args;
    Destinations::new([(JSON, json.as_deref()), (JUNIT, junit.as_deref()), (HTML, html.as_deref())])
}

/// Grades what `prepare` gives. Its error goes into the reports too, so that none is left stale.
pub fn run(
    args: &GradingArgs,
    cancel: &Cancel,
    prepare: impl FnOnce(&mut Vec<FileError>) -> Result<Vec<Suite>>,
) -> Result<Status> {
    let started = Instant::now();
    let destinations = destinations(args)?;
    let console = destinations.console();
    let mut report = Report::default();
    let prepared = prepare(&mut report.errors);
    cancel.check()?;
    match prepared {
        Ok(suites) => grade_all(suites, args, console, cancel, &mut report)?,
        Err(error) => report.errors.push(FileError::new(Path::new("."), format!("{error:#}"))),
    }
    report.elapsed = started.elapsed();

    terminal::summarize(console, &report);
    destinations.write(&report).and(github::publish(console, &report))?;
    Ok(report.status())
}

/// Applies `--case` and `--shard` to the cases of several problems.
pub fn narrow(problems: &mut [Vec<Case>], args: &GradingArgs, errors: &mut Vec<FileError>) {
    for filter in &args.filters {
        if !problems.iter().flatten().any(|case| filter.matches(&case.name)) {
            // The filter may be a case's file, or its title with the problem's name in front.
            let typed = FileRole::split(&filter.text).map_or(&*filter.text, |(stem, _)| stem);
            let names = problems.iter().flatten().map(|case| case.name.as_str());
            let meant =
                names.filter(|name| Path::new(typed).ends_with(name)).max_by_key(|n| n.len());
            let advice = meant.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
            let message = format!("--case `{}` matches no case{advice}", filter.text);
            errors.push(FileError::new(Path::new("."), message));
        }
    }
    for cases in problems.iter_mut().filter(|_| !args.filters.is_empty()) {
        cases.retain(|case| args.filters.iter().any(|filter| filter.matches(&case.name)));
    }
    if let Some(shard) = args.shard {
        let (share, mut positions) = (shard.range(problems.iter().map(Vec::len).sum()), 0..);
        for cases in problems {
            cases.retain(|_| positions.next().is_some_and(|position| share.contains(&position)));
        }
    }
}

fn grade_all(
    suites: Vec<Suite>,
    args: &GradingArgs,
    console: Console,
    cancel: &Cancel,
    report: &mut Report,
) -> Result<(), Cancelled> {
    let (mut judges, mut tasks) = (Vec::new(), Vec::new());
    for (index, Suite { name, settings, cases, judge, rerun }) in suites.into_iter().enumerate() {
        tasks.extend(cases.into_iter().map(|case| (index, case)));
        let build_log = judge.as_ref().err().map(|failure| failure.log.clone());
        judges.push((name.clone(), judge));
        report.problems.push(ProblemReport { name, settings, build_log, rerun, cases: Vec::new() });
    }

    let work = |task: usize, worker: &mut Worker| {
        let (problem, case) = &tasks[task];
        let graded = match &judges[*problem] {
            (name, Ok(judge)) => grade_and_keep(judge, name, case, args, worker),
            (_, Err(failure)) => verdict::of_build(failure).into(),
        };
        match args.fail_fast && !graded.passed() {
            true => ControlFlow::Break(graded),
            false => ControlFlow::Continue(graded),
        }
    };
    let mut live = Live::new(console, args.verbose, tasks.len());
    report.not_run = tasks.len();
    schedule::in_order(tasks.len(), args.jobs.count(), cancel, work, |task, graded| {
        let (problem, case) = &tasks[task];
        live.show(&report.problems[*problem], case, &graded);
        report.problems[*problem].cases.push((case.clone(), graded));
        report.not_run -= 1;
    })?;
    report.problems.retain(|problem| !problem.cases.is_empty());
    Ok(())
}

/// Grades a case, and keeps its output where `--save-output` and `--bless` ask for it.
fn grade_and_keep(
    judge: &Judge,
    problem: &str,
    case: &Case,
    args: &GradingArgs,
    worker: &mut Worker,
) -> Graded {
    let (mut graded, output) = grade(judge, case, worker);
    let mut keep = |output: Output| -> Result<()> {
        if let Some(folder) = &args.save_output {
            let path = folder.join(problem).join(format!("{}.actual", case.name));
            save(&output, &path).with_context(|| format!("cannot write {}", short_path(&path)))?;
        }
        if args.bless && graded.verdict() == Verdict::Missing {
            let path = case.home_of_expected();
            store::write_new(&path, output.open()?)?;
            graded.ruling =
                Verdict::Accepted.because(format!("blessed: wrote {}", short_path(&path)));
            (graded.evidence, graded.is_blessed) = (None, true);
        }
        Ok(())
    };
    if let Some(Err(error)) = output.map(&mut keep) {
        graded.ruling = error.into();
    }
    graded
}

fn save(output: &Output, path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    io::copy(&mut output.open()?, &mut File::create(path)?).map(drop)
}
