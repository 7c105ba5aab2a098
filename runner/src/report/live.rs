//! Shows the engine's events in the terminal as they come: progress, and each failure.

use super::console::{Console, DIM, WARNING};
use super::failure::{build_failure, failure, heading, log_lines, quoted};
use super::progress::Progress;
use super::record::Report;
use super::solution::SolutionReport;
use crate::base::text::visible;
use crate::engine::{Event, Graded};
use crate::model::{Case, Points};

/// A solution's further failures get one line each, unless the report is verbose.
const FAILURES_IN_FULL: usize = 10;

pub struct Live {
    console: Console,
    verbose: bool,
    /// Those of the compiler. For a whole workspace they would bury the verdicts.
    shows_warnings: bool,
    progress: Progress,
    /// How many cases the current solution has failed.
    failures: usize,
    /// What is to be shown of the current solution, unless its final verdict excuses it.
    held_back: Vec<String>,
}

impl Live {
    pub fn new(console: Console, verbose: bool, shows_warnings: bool) -> Self {
        let progress = Progress::spinning("building");
        Self { console, verbose, shows_warnings, progress, failures: 0, held_back: Vec::new() }
    }

    /// Shows the event that comes after those in `report`.
    pub fn show(&mut self, event: &Event, report: &Report) {
        match (event, report.solutions.last()) {
            (Event::Building(status), _) => self.progress.say(status),
            (Event::Note(text), _) => self.progress.above(|| self.console.print(&visible(text))),
            (Event::Warning(text), _) => {
                self.progress.above(|| self.console.labelled(WARNING, "warning:", text));
            }
            (Event::Grading(count), _) => self.progress = Progress::counting("grading", *count),
            (Event::Validated(_), _) => self.progress.advance(),
            (Event::Started(_), _) => self.failures = 0,
            (Event::Graded(index, graded), Some(solution)) => {
                self.progress.advance();
                let is_first = solution.cases().next().is_none();
                let mut lines = if is_first { self.build(solution, graded) } else { Vec::new() };
                lines.extend(self.case(solution, &solution.problem().cases[*index], graded));
                match solution.entry.may_be_excused && !self.verbose {
                    true => self.held_back.extend(lines),
                    false => self.print(&lines),
                }
            }
            (Event::Finished(summary), Some(solution)) => {
                self.progress.advance_by(solution.not_run());
                if !summary.is_excused {
                    self.print(&self.held_back);
                }
                self.held_back.clear();
            }
            _ => {}
        }
    }

    fn print(&self, lines: &[String]) {
        if !lines.is_empty() {
            self.progress.above(|| self.console.print(&lines.join("\n")));
        }
    }

    /// A class's failures are rows of its table, unless more was asked for.
    fn shows_failures(&self, solution: &SolutionReport) -> bool {
        self.verbose || solution.is_alone() || solution.is_labelled()
    }

    /// What the compiler said. `first` is the result of the solution's first case.
    fn build(&self, solution: &SolutionReport, first: &Graded) -> Vec<String> {
        let warnings = &solution.entry.warnings;
        match &solution.entry.build_log {
            Some(log) if self.shows_failures(solution) => {
                build_failure(&solution.title(), first.verdict(), log)
            }
            None if self.shows_warnings && !warnings.trim().is_empty() => {
                let title = solution.title();
                let mut lines = vec![format!("{WARNING}warnings{WARNING:#} from building {title}")];
                lines.extend(log_lines(warnings).iter().map(|line| quoted(line)));
                lines.push(String::new());
                lines
            }
            _ => Vec::new(),
        }
    }

    fn case(&mut self, solution: &SolutionReport, case: &Case, graded: &Graded) -> Vec<String> {
        if !solution.was_built() {
            let line = self.verbose.then(|| heading(&solution.title_of(case), graded, false));
            Vec::from_iter(line)
        } else if solution.solution().permits(case, graded.verdict()) {
            self.permitted_case(solution, case, graded)
        } else {
            self.failures += 1;
            self.failed_case(solution, case, graded)
        }
    }

    fn permitted_case(
        &self,
        solution: &SolutionReport,
        case: &Case,
        graded: &Graded,
    ) -> Vec<String> {
        let has_objective = solution.is_alone() && solution.problem().settings.objective.is_some();
        if self.verbose {
            failure(&solution.title_of(case), graded, true)
        } else if has_objective && let Some(score) = graded.score {
            vec![against_best(&solution.title_of(case), score.value(), case)]
        } else if graded.is_blessed {
            vec![heading(&solution.title_of(case), graded, false)]
        } else {
            Vec::new()
        }
    }

    fn failed_case(&self, solution: &SolutionReport, case: &Case, graded: &Graded) -> Vec<String> {
        let title = solution.title_of(case);
        let most_in_full = if solution.is_alone() { FAILURES_IN_FULL } else { 1 };
        let mut lines = Vec::new();
        if self.verbose || (self.shows_failures(solution) && self.failures <= most_in_full) {
            lines.extend(failure(&title, graded, self.verbose));
            lines.extend([format!("  rerun: {}", solution.rerun.of(case)), String::new()]);
        } else if solution.is_alone() {
            if self.failures == most_in_full + 1 {
                let note = "details of this problem's further failures are left out; -v shows them";
                lines.push(format!("{DIM}… ({note}){DIM:#}"));
            }
            lines.push(heading(&title, graded, false));
        }
        lines
    }
}

fn against_best(title: &str, score: f64, case: &Case) -> String {
    let comparison = match case.best {
        None => "the first score".to_owned(),
        Some(best) if best == score => "as good as the best".to_owned(),
        Some(best) => {
            let sign = if score > best { '+' } else { '-' };
            format!("{sign}{} on the best, {}", Points((score - best).abs()), Points(best))
        }
    };
    format!("    {title}  {}  {DIM}{comparison}{DIM:#}", Points(score))
}
