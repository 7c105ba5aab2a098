//! What `test`, `judge` and `verify` share: their flags, and the way from problems to reports.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use clap::Args;

use super::flags::SettingFlags;
use crate::base::text::short_path;
use crate::base::{Cancel, system};
use crate::engine::{self, Event, Options, Plan, Selection};
use crate::load::cases::{Filter, Shard, store};
use crate::model::{FileError, Problem};
use crate::report::files::Destinations;
use crate::report::formats::{CSV, HTML, JSON, JUNIT};
use crate::report::{
    Live, Report, Rerun, Status, github, summarize, summarize_packages, summarize_solutions,
};

#[derive(Args, Clone, Default)]
pub struct GradingArgs {
    /// Grade only the cases whose name matches; may be repeated
    #[arg(long = "case", value_name = "GLOB")]
    filters: Vec<Filter>,
    /// Show every case with its stderr, and every failure in full
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    build: BuildArgs,
    /// Stop at the first case that fails
    #[arg(long)]
    fail_fast: bool,
    /// Write missing expected files from runs that end cleanly; never overwrites one
    #[arg(long)]
    pub bless: bool,
    /// Grade only the Kth of N equal shares of the work
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Write a self-contained HTML report
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    html: Option<PathBuf>,
    /// Write a JSON report; `-` is stdout, which then carries nothing else
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    json: Option<PathBuf>,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    junit: Option<PathBuf>,
    /// Write a table with a row for each solution
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    csv: Option<PathBuf>,
    /// Keep each case's stdout and stderr as DIR/PROBLEM/CASE.actual and CASE.stderr
    #[arg(long, value_name = "DIR", help_heading = "Reports")]
    save_output: Option<PathBuf>,
    #[command(flatten)]
    pub settings: SettingFlags,
}

#[derive(Args, Clone, Copy, Default)]
pub struct BuildArgs {
    /// How many cases to run at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl BuildArgs {
    pub fn options(self) -> Options {
        Options { jobs: self.jobs, ..Options::default() }
    }
}

/// Loads the problems. What is wrong with only some of them goes into the list.
pub type Loader<'a> = dyn Fn(&mut Vec<FileError>) -> Result<Vec<Problem>> + 'a;

/// Loads the package at a path. What is wrong with only a part of it goes into the list.
pub type PackageLoader<'a> = dyn Fn(&Path, &mut Vec<FileError>) -> Result<Problem> + 'a;

impl GradingArgs {
    pub fn destinations(&self) -> Result<Destinations<'_>> {
        let Self { json, junit, html, csv, .. } = self;
        let wanted = [(JSON, json), (JUNIT, junit), (HTML, html), (CSV, csv)];
        Destinations::new(wanted.map(|(format, path)| (format, path.as_deref())))
    }

    /// The files and folders that grading writes to.
    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        let Self { json, junit, html, csv, save_output, .. } = self;
        [json, junit, html, csv, save_output].into_iter().filter_map(|path| path.as_deref())
    }

    pub fn rerun(&self, command: &'static str) -> Rerun {
        Rerun::new(command, self.settings.0.words())
    }

    /// Grades what `load` gives. An error goes into the reports too, so that none is left stale.
    pub fn run(
        &self,
        load: &Loader,
        rerun: Rerun,
        cancel: &Cancel,
        observe: &(dyn Fn(&Event) + Sync),
    ) -> Result<Status> {
        let destinations = self.destinations()?;
        let report = self.grade(load, rerun, &destinations, cancel, observe)?;
        if !report.is_interrupted || !report.solutions.is_empty() {
            summarize(destinations.console(), &report);
        }
        publish(&report, &destinations, cancel)
    }

    /// Verifies one package after another, so that what is wrong with one costs the others nothing.
    pub fn run_packages(
        &self,
        paths: &[PathBuf],
        load: &PackageLoader,
        rerun: Rerun,
        cancel: &Cancel,
    ) -> Result<Status> {
        let destinations = self.destinations()?;
        let mut contest = Report::default();
        for path in paths {
            let load = |errors: &mut _| {
                let mut problem = load(path, errors)?;
                // Reports tell problems apart by name, so a second `sum` becomes `sum-2`.
                let is_free =
                    |name: &str| contest.solutions.iter().all(|s| s.problem().name != name);
                problem.name = store::first_free(&problem.name, is_free);
                Ok(vec![problem])
            };
            let rerun = Rerun { place: Some(path.to_string_lossy().into_owned()), ..rerun.clone() };
            let mut package = self.grade(&load, rerun, &destinations, cancel, &|_| ())?;
            for error in &mut package.errors {
                error.path.get_or_insert_with(|| path.clone());
            }
            summarize_solutions(destinations.console(), &package);
            contest.add_package(short_path(path), package);
            if contest.is_interrupted || (self.fail_fast && contest.status() != Status::Passed) {
                break;
            }
        }
        summarize_packages(destinations.console(), &contest, paths.len());
        publish(&contest, &destinations, cancel)
    }

    /// Shows the run as it goes, and returns what is known when it ends or Ctrl-C stops it.
    fn grade(
        &self,
        load: &Loader,
        rerun: Rerun,
        destinations: &Destinations,
        cancel: &Cancel,
        observe: &(dyn Fn(&Event) + Sync),
    ) -> Result<Report> {
        let started = Instant::now();
        let keeps_evidence = destinations.show_evidence();
        let mut report = Report { rerun, keeps_evidence, ..Report::default() };
        let loaded = load(&mut report.errors);
        if let Ok(problems) = &loaded {
            destinations.spare(problems)?;
        }
        let graded = loaded.and_then(|problems| {
            let plan = self.plan(problems, &mut report.errors);
            let is_one = matches!(&plan.problems[..], [only] if only.solutions.len() == 1);
            let mut live = Live::new(destinations.console(), self.verbose, is_one);
            engine::run(plan, cancel, &mut |event| {
                observe(&event);
                live.show(&event, &report);
                report.record(event);
            })
        });
        report.is_interrupted = system::was_interrupted();
        if !report.is_interrupted {
            // `--watch` cancels a round when a file is saved, and then has no use for its results.
            cancel.check()?;
            report.errors.extend(graded.err().map(|error| FileError::at(None, &error)));
        }
        report.elapsed = started.elapsed();
        Ok(report)
    }

    fn plan(&self, mut problems: Vec<Problem>, errors: &mut Vec<FileError>) -> Plan {
        Selection { filters: self.filters.clone(), shard: self.shard }
            .narrow(&mut problems, errors);
        let options = Options {
            fail_fast: self.fail_fast,
            bless: self.bless,
            save_output: self.save_output.clone(),
            shows_stderr: self.verbose,
            ..self.build.options()
        };
        Plan { problems, options }
    }
}

/// Writes the reports, unless the run was interrupted: a part must not pass for the whole.
fn publish(report: &Report, destinations: &Destinations, cancel: &Cancel) -> Result<Status> {
    let console = destinations.console();
    if report.is_interrupted {
        if !destinations.is_empty() {
            console.print("no report was written");
        }
        cancel.check()?;
    }
    destinations.write(report).and(github::publish(console, report))?;
    Ok(report.status())
}
