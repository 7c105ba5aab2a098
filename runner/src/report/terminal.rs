//! The report for people: each failure as it comes, then a line per problem and a total.

use anstyle::Style;

use super::console::{BAD, DIM, GOOD, WARNING};
use super::failure::{evidence_lines, log_lines, quoted};
use super::{Console, ProblemReport, Progress, Report, Status};
use crate::base::text::visible;
use crate::base::units::Time;
use crate::engine::Graded;
use crate::model::{Case, Verdict};

/// A problem's further failures get one line each, unless the report is verbose.
const FAILURES_IN_FULL: usize = 10;

/// Shows cases while they are graded.
pub struct Live {
    console: Console,
    verbose: bool,
    progress: Progress,
    /// Of the current problem.
    failures: usize,
}

impl Live {
    pub fn new(console: Console, verbose: bool, total: usize) -> Self {
        Self { console, verbose, progress: Progress::counting("grading", total), failures: 0 }
    }

    /// Shows the case that comes after those in `problem.cases`.
    pub fn show(&mut self, problem: &ProblemReport, case: &Case, graded: &Graded) {
        self.progress.advance();
        if problem.cases.is_empty() {
            self.failures = 0;
        }
        self.failures += usize::from(!graded.passed());

        let mut lines = Vec::new();
        if let Some(log) = problem.build_log.as_ref().filter(|_| problem.cases.is_empty()) {
            lines.extend(build_failure(&problem.name, graded.verdict(), log));
        }
        let in_full = self.verbose || self.failures <= FAILURES_IN_FULL;
        let title = || problem.title_of(case);
        if problem.build_log.is_some() {
            lines.extend(self.verbose.then(|| heading(&title(), graded, false)));
        } else if graded.passed() {
            let blessed = graded.is_blessed;
            lines
                .extend((self.verbose || blessed).then(|| heading(&title(), graded, self.verbose)));
        } else if in_full {
            lines.extend(failure(&title(), graded, self.verbose));
            lines.extend([format!("  rerun: {}", problem.rerun.of(case)), String::new()]);
        } else {
            if self.failures == FAILURES_IN_FULL + 1 {
                let note = "details of this problem's further failures are left out; -v shows them";
                lines.push(format!("{DIM}… ({note}){DIM:#}"));
            }
            lines.push(heading(&title(), graded, false));
        }
        if !lines.is_empty() {
            self.progress.above(|| self.console.print(&lines.join("\n")));
        }
    }
}

pub(super) fn build_failure(name: &str, verdict: Verdict, log: &str) -> Vec<String> {
    let style = style_of(verdict);
    let mut lines = vec![format!("{style}{verdict:3}{style:#} {} did not build", visible(name))];
    lines.extend(log_lines(log).iter().map(|line| quoted(line)));
    lines.push(String::new());
    lines
}

pub(super) fn failure(title: &str, graded: &Graded, with_usage: bool) -> Vec<String> {
    let evidence = graded.evidence.as_deref().map(evidence_lines).unwrap_or_default();
    [heading(title, graded, with_usage)].into_iter().chain(evidence).collect()
}

fn heading(title: &str, graded: &Graded, with_usage: bool) -> String {
    let (verdict, style) = (graded.verdict(), style_of(graded.verdict()));
    let mut line = format!("{style}{verdict:3}{style:#} {title}");
    if with_usage {
        line += &format!(" {DIM}({}, {}){DIM:#}", Time(graded.usage.cpu), graded.usage.memory);
    }
    match graded.ruling.message.as_str() {
        "" => line,
        message => format!("{line}: {}", visible(message)),
    }
}

fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::JudgeError | Verdict::Missing => WARNING,
        _ => BAD,
    }
}

pub fn summarize(console: Console, report: &Report) {
    let rows: Vec<_> = report.problems.iter().map(|p| (visible(&p.name), p.tally(), p)).collect();
    let name_width = rows.iter().map(|row| row.0.chars().count()).max().unwrap_or(0);
    let digits = rows.iter().map(|row| row.1.total.to_string().len()).max().unwrap_or(0);
    for (name, tally, problem) in &rows {
        let (style, word) = if tally.all_passed() { (GOOD, "ok") } else { (BAD, "FAIL") };
        let passed = format!("{}/{}", tally.passed(), tally.total);
        let passed = format!("{passed:>0$} passed", 2 * digits + 1);
        let mut line = format!("{style}{word:4}{style:#} {name:name_width$}  {passed}");
        if problem.build_log.is_none() {
            line += &format!("  slowest {:>6}  peak {:>8}", Time(tally.slowest), tally.peak);
        }
        if !tally.all_passed() {
            line += &format!("  {BAD}{}{BAD:#}", tally.failures());
        }
        console.print(&line);
    }
    report.errors.iter().for_each(Console::error);
    if !report.problems.is_empty() || report.errors.is_empty() {
        let style = if report.status() == Status::Passed { GOOD } else { BAD };
        console.print(&format!(
            "{style}{}{style:#} in {}",
            report.headline(),
            Time(report.elapsed)
        ));
    }
}
