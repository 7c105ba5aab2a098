//! The end of the report in the terminal: a line for each solution, and a total.

mod cells;
mod lazy_hint;
mod list;
mod matrix;

use self::cells::{CAUSE_WIDTH, widest};
pub(super) use self::matrix::shared_folder;
use super::console::{BAD, Console, DIM, GOOD, WARNING};
use super::record::{Report, SkippedProblem, Status, share};
use super::solution::SolutionReport;
use crate::base::text::{clipped, listed, visible};
use crate::base::units::Time;

pub fn summarize(console: Console, report: &Report) {
    summarize_solutions(console, report);
    // Where nothing was graded, an error is the whole story.
    if !report.solutions.is_empty() || report.errors.is_empty() {
        print_total(console, report, &report.headline());
    }
}

/// All of the summary but its total.
pub fn summarize_solutions(console: Console, report: &Report) {
    let mut lines = match report.solutions.iter().any(SolutionReport::is_labelled) {
        true => report.problems().flat_map(matrix::lines).collect(),
        false => list::lines(&report.solutions),
    };
    if !report.not_started.is_empty() {
        lines.push(format!("{DIM}not started: {}{DIM:#}", visible(listed(&report.not_started))));
    }
    for SkippedProblem { name, reason } in &report.skipped {
        lines.push(format!("{WARNING}skip{WARNING:#} {}: {reason}", visible(name)));
    }
    for input in &report.invalid_inputs {
        lines.push(format!("{BAD}invalid{BAD:#} {}", visible(input.to_string())));
    }
    for line in &lines {
        console.print(line);
    }
    for error in &report.errors {
        Console::error(error);
    }
}

/// A line for each package, and a total. `planned` counts those that were not reached too.
pub fn summarize_packages(console: Console, report: &Report, planned: usize) {
    let width = widest(report.packages.iter().map(|package| &package.path));
    for package in &report.packages {
        let (style, word) = match package.status {
            Status::Passed => (GOOD, "ok"),
            Status::Failed => (BAD, "FAIL"),
            Status::Error => (BAD, "ERROR"),
            Status::Interrupted => (WARNING, "part"),
        };
        let first_line = package.headline.lines().next().unwrap_or_default();
        let headline = clipped(&visible(first_line), CAUSE_WIDTH);
        console.print(&format!("{style}{word:5}{style:#} {:width$}  {headline}", package.path));
    }
    let passed = report.packages.iter().filter(|package| package.status == Status::Passed);
    let mut total = format!("{} verified", share(passed.count(), planned, "package"));
    if planned > report.packages.len() {
        total += &format!("; {} not reached", planned - report.packages.len());
    }
    print_total(console, report, &total);
}

fn print_total(console: Console, report: &Report, total: &str) {
    if let Some(hint) = lazy_hint::of(report) {
        console.print(&format!("{DIM}{hint}{DIM:#}"));
    }
    let (style, prefix) = match report.status() {
        Status::Passed => (GOOD, ""),
        Status::Failed | Status::Error => (BAD, ""),
        Status::Interrupted => (WARNING, "interrupted; so far "),
    };
    console.print(&format!("{style}{prefix}{total}{style:#} in {}", Time(report.elapsed)));
}
