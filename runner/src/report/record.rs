//! The sum of a run's events.

use std::time::Duration;

use super::rerun::Rerun;
use super::solution::SolutionReport;
use super::tally::Tally;
use crate::base::text::counted;
use crate::engine::Event;
use crate::model::{FileError, Verdict};

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    /// Wrong usage, or the judging itself failed.
    Error = 2,
    Interrupted = 130,
}

#[derive(Default)]
pub struct Report {
    /// The solutions of one problem stand together.
    pub solutions: Vec<SolutionReport>,
    pub errors: Vec<FileError>,
    pub warnings: Vec<String>,
    /// What was taken from a package, or was worked out for it.
    pub notes: Vec<String>,
    pub invalid_inputs: Vec<FileError>,
    /// How many times a validator gave its answer.
    pub validations: usize,
    pub skipped: Vec<SkippedProblem>,
    /// The names of the problems whose solution is still the template.
    pub not_started: Vec<String>,
    /// The runs that `--fail-fast`, `lazy` or Ctrl-C left out.
    pub not_run: usize,
    /// Where several packages are verified, how each one ended.
    pub packages: Vec<PackageSummary>,
    pub is_interrupted: bool,
    pub elapsed: Duration,
    pub rerun: Rerun,
    /// Only some formats show the evidence again, and that of a whole class would fill the memory.
    pub keeps_evidence: bool,
}

/// A problem that cannot be graded here.
pub struct SkippedProblem {
    pub name: String,
    pub reason: String,
}

pub struct PackageSummary {
    pub path: String,
    pub status: Status,
    pub headline: String,
}

impl Report {
    pub fn record(&mut self, event: Event) {
        match (event, self.solutions.last_mut()) {
            (Event::Grading(count), _) => self.not_run = count,
            (Event::Skipped(name, reason), _) => self.skipped.push(SkippedProblem { name, reason }),
            (Event::NotStarted(name), _) => self.not_started.push(name),
            (Event::Note(text), _) => self.notes.push(text),
            (Event::Warning(text), _) => self.warnings.push(text),
            (Event::Error(error), _) => self.errors.push(error),
            (Event::Validated(Ok(complaint)), _) => {
                self.not_run -= 1;
                self.validations += 1;
                self.invalid_inputs.extend(complaint);
            }
            (Event::Validated(Err(error)), _) => {
                self.not_run -= 1;
                self.errors.push(error);
            }
            (Event::Started(entry), _) => {
                let rerun = self.rerun.of_solution(&entry.problem, entry.solution());
                self.solutions.push(SolutionReport::new(entry, rerun));
            }
            (Event::Graded(index, mut graded), Some(solution)) => {
                self.not_run -= 1;
                if !self.keeps_evidence {
                    graded.evidence = None;
                }
                solution.add(index, graded);
            }
            (Event::Finished(summary), Some(solution)) => solution.finish(summary),
            _ => {}
        }
    }

    /// Takes in the report of one of several packages.
    pub fn add_package(&mut self, path: String, package: Self) {
        let headline = match package.errors.first() {
            Some(error) if package.solutions.is_empty() => error.message.clone(),
            _ if package.warnings.is_empty() => package.headline(),
            _ => format!("{}; {}", package.headline(), counted(package.warnings.len(), "warning")),
        };
        self.packages.push(PackageSummary { path, status: package.status(), headline });
        self.solutions.extend(package.solutions);
        self.errors.extend(package.errors);
        self.warnings.extend(package.warnings);
        self.notes.extend(package.notes);
        self.invalid_inputs.extend(package.invalid_inputs);
        self.validations += package.validations;
        self.skipped.extend(package.skipped);
        self.not_run += package.not_run;
        self.elapsed += package.elapsed;
        self.is_interrupted |= package.is_interrupted;
    }

    pub fn status(&self) -> Status {
        let all_are_ok = self.solutions.iter().all(SolutionReport::is_ok);
        if self.is_interrupted {
            Status::Interrupted
        } else if !self.errors.is_empty() || self.tally().count(Verdict::JudgeError) > 0 {
            Status::Error
        } else if all_are_ok && self.invalid_inputs.is_empty() {
            Status::Passed
        } else {
            Status::Failed
        }
    }

    /// The solutions of each problem.
    pub fn problems(&self) -> impl Iterator<Item = &[SolutionReport]> {
        self.solutions.chunk_by(|a, b| a.problem().name == b.problem().name)
    }

    pub fn tally(&self) -> Tally {
        self.solutions.iter().flat_map(SolutionReport::cases).map(|(_, graded)| graded).collect()
    }

    /// `7 of 9 cases passed (1 WA, 1 TLE); 1 error`
    pub fn headline(&self) -> String {
        let mut parts = vec![self.main_result()];
        if !self.invalid_inputs.is_empty() {
            parts.push(counted(self.invalid_inputs.len(), "invalid input"));
        } else if self.validations > 0 && !self.is_interrupted {
            parts.push("no invalid input".to_owned());
        }
        if self.not_run > 0 {
            parts.push(format!("{} not run", self.not_run));
        }
        if !self.not_started.is_empty() {
            parts.push(format!("{} not started", counted(self.not_started.len(), "problem")));
        }
        if !self.skipped.is_empty() {
            parts.push(format!("{} skipped", counted(self.skipped.len(), "problem")));
        }
        if !self.errors.is_empty() {
            parts.push(counted(self.errors.len(), "error"));
        }
        parts.join("; ")
    }

    /// Counts solutions where a problem has several, and cases where it has one.
    fn main_result(&self) -> String {
        let Some(first) = self.solutions.first() else { return "no case was graded".to_owned() };
        if first.is_alone() {
            let tally = self.tally();
            let cases = share(tally.passed(), tally.total, "case");
            return match tally.all_passed() {
                true => format!("{cases} passed"),
                false => format!("{cases} passed ({})", tally.failures()),
            };
        }
        let good = self.solutions.iter().filter(|s| s.is_ok() && s.is_decided()).count();
        let solutions = share(good, self.solutions.len(), "solution");
        match first.is_labelled() {
            true => format!("{solutions} did as declared"),
            false => format!("{solutions} passed every case"),
        }
    }
}

/// `7 of 9 cases`, or `9 cases` if that is all of them.
pub fn share(part: usize, all: usize, noun: &str) -> String {
    if part == all { counted(all, noun) } else { format!("{part} of {}", counted(all, noun)) }
}
