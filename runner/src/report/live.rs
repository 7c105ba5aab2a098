//! Shows the engine's events in the terminal as they come: progress, and each failure.

use super::console::{Console, DIM, WARNING};
use super::failure::{build_failure, failure, heading, log_lines, quoted};
use super::progress::Progress;
use super::record::{Report, SolutionReport};
use crate::base::text::visible;
use crate::engine::{Event, Graded};
use crate::model::{Case, Points};

/// A solution's further failures get one line each, unless the report is verbose.
const FAILURES_IN_FULL: usize = 10;

pub struct Live {
    console: Console,
    verbose: bool,
    /// A whole workspace's warnings would bury its verdicts.
    shows_warnings: bool,
    progress: Progress,
    /// Of the current solution.
    failures: usize,
}

impl Live {
    pub fn new(console: Console, verbose: bool, shows_warnings: bool) -> Self {
        let progress = Progress::spinning("building");
        Self { console, verbose, shows_warnings, progress, failures: 0 }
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
                let mut lines = if *index == 0 { self.build(solution, graded) } else { Vec::new() };
                lines.extend(self.case(solution, &solution.problem().cases[*index], graded));
                if !lines.is_empty() {
                    self.progress.above(|| self.console.print(&lines.join("\n")));
                }
            }
            _ => {}
        }
    }

    /// A class's failures are rows of its table, unless more was asked for.
    fn shows_failures(&self, solution: &SolutionReport) -> bool {
        self.verbose || solution.is_alone() || solution.as_declared().is_some()
    }

    fn build(&self, solution: &SolutionReport, first: &Graded) -> Vec<String> {
        let (log, warnings) = (&solution.entry.build_log, &solution.entry.warnings);
        match log {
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
        let title = || solution.title_of(case);
        if solution.entry.build_log.is_some() {
            return Vec::from_iter(self.verbose.then(|| heading(&title(), graded, false)));
        }
        if solution.solution().permits(case, graded.verdict()) {
            let is_scored = solution.is_alone() && solution.problem().settings.objective.is_some();
            return match graded.score.filter(|_| is_scored) {
                Some(score) if !self.verbose => vec![against_best(&title(), score.value(), case)],
                _ if self.verbose => failure(&title(), graded, true),
                _ if graded.is_blessed => vec![heading(&title(), graded, false)],
                _ => Vec::new(),
            };
        }

        self.failures += 1;
        let most = if solution.is_alone() { FAILURES_IN_FULL } else { 1 };
        if self.verbose || (self.shows_failures(solution) && self.failures <= most) {
            let rerun = format!("  rerun: {}", solution.rerun.of(case));
            return [failure(&title(), graded, self.verbose), vec![rerun, String::new()]].concat();
        }
        let note = "details of this problem's further failures are left out; -v shows them";
        let note = (self.failures == most + 1).then(|| format!("{DIM}… ({note}){DIM:#}"));
        let lines = note.into_iter().chain([heading(&title(), graded, false)]);
        lines.filter(|_| solution.is_alone()).collect()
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
