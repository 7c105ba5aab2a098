//! What `test`, `judge` and `verify` share: their flags, and the way from problems to reports.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use clap::Args;

use super::flags::SettingFlags;
use crate::base::Cancel;
use crate::engine::{self, Event, Options, Plan, Selection};
use crate::load::cases::{Filter, Shard};
use crate::model::{FileError, Problem};
use crate::report::files::{CSV, Destinations, HTML, JSON, JUNIT};
use crate::report::{Live, Report, Rerun, Status, github, summarize};

#[derive(Args, Clone)]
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

#[derive(Args, Clone, Copy)]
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
        let (started, destinations) = (Instant::now(), self.destinations()?);
        let console = destinations.console();
        let keeps_evidence = destinations.show_evidence();
        let mut report = Report { rerun, keeps_evidence, ..Report::default() };
        let graded = load(&mut report.errors).and_then(|problems| {
            let plan = self.plan(problems, &mut report.errors);
            let is_one = matches!(&plan.problems[..], [only] if only.solutions.len() == 1);
            let mut live = Live::new(console, self.verbose, is_one);
            engine::run(plan, cancel, &mut |event| {
                observe(&event);
                live.show(&event, &report);
                report.record(event);
            })
        });
        cancel.check()?;
        report.errors.extend(graded.err().map(|error| FileError::at(None, &error)));
        report.elapsed = started.elapsed();

        summarize(console, &report);
        destinations.write(&report).and(github::publish(console, &report))?;
        Ok(report.status())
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
