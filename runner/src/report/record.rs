//! The sum of a run's events.

use std::time::Duration;

use super::rerun::Rerun;
use super::tally::Tally;
use crate::base::text::{counted, visible};
use crate::engine::{Entry, Event, Graded, Summary};
use crate::model::{Case, FileError, Problem, Solution, Verdict};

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
    /// Those of one problem are neighbours.
    pub solutions: Vec<SolutionReport>,
    pub errors: Vec<FileError>,
    pub invalid_inputs: Vec<FileError>,
    /// How many times a validator gave its answer.
    pub validations: usize,
    /// The problems that are not for this system, and why.
    pub skipped: Vec<(String, String)>,
    /// The cases that `--fail-fast` left out.
    pub not_run: usize,
    pub elapsed: Duration,
    pub rerun: Rerun,
    /// Only some files show the evidence again, and that of a whole class would fill the memory.
    pub keeps_evidence: bool,
}

/// How one solution of one problem did.
pub struct SolutionReport {
    pub entry: Entry,
    pub rerun: Rerun,
    /// For the problem's cases, from the first on.
    pub results: Vec<Graded>,
    pub summary: Summary,
}

impl Report {
    pub fn record(&mut self, event: Event) {
        match (event, self.solutions.last_mut()) {
            (Event::Grading(count), _) => self.not_run = count,
            (Event::Skipped(name, reason), _) => self.skipped.push((name, reason)),
            (Event::Error(error), _) => self.errors.push(error),
            (Event::Validated(answer), _) => {
                self.not_run -= 1;
                match answer {
                    Ok(complaint) => {
                        self.validations += 1;
                        self.invalid_inputs.extend(complaint);
                    }
                    Err(error) => self.errors.push(error),
                }
            }
            (Event::Started(entry), _) => {
                let rerun = self.rerun.of_solution(&entry.problem, entry.solution());
                let results = Vec::with_capacity(entry.problem.cases.len());
                self.solutions.push(SolutionReport {
                    entry,
                    rerun,
                    results,
                    summary: Summary::default(),
                });
            }
            (Event::Graded(_, mut graded), Some(solution)) => {
                self.not_run -= 1;
                graded.evidence.take_if(|_| !self.keeps_evidence);
                solution.results.push(graded);
            }
            (Event::Finished(summary), Some(solution)) => solution.summary = summary,
            _ => {}
        }
    }

    pub fn status(&self) -> Status {
        if !self.errors.is_empty() || self.tally().count(Verdict::JudgeError) > 0 {
            Status::Error
        } else if self.invalid_inputs.is_empty() && self.solutions.iter().all(|s| s.is_ok()) {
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
        self.solutions.iter().flat_map(|solution| &solution.results).collect()
    }

    /// `7 of 9 cases passed (1 WA, 1 TLE); 1 error`
    pub fn headline(&self) -> String {
        let of = |good: usize, all: usize, noun: &str| match good == all {
            true => counted(all, noun),
            false => format!("{good} of {}", counted(all, noun)),
        };
        let (tally, solutions) = (self.tally(), &self.solutions);
        let good =
            || of(solutions.iter().filter(|s| s.is_ok()).count(), solutions.len(), "solution");
        let cases = || of(tally.passed(), tally.total, "case");
        let mut parts = vec![match solutions.first() {
            None => "no case was graded".to_owned(),
            Some(first) if first.as_declared().is_some() => format!("{} did as declared", good()),
            Some(first) if !first.is_alone() => format!("{} passed every case", good()),
            Some(_) if tally.all_passed() => format!("{} passed", cases()),
            Some(_) => format!("{} passed ({})", cases(), tally.failures()),
        }];
        let mut add = |count: usize, words: &dyn Fn(usize) -> String| {
            parts.extend((count > 0).then(|| words(count)));
        };
        let is_valid = self.validations > 0 && self.invalid_inputs.is_empty();
        add(usize::from(is_valid), &|_| "no invalid input".to_owned());
        add(self.invalid_inputs.len(), &|count| counted(count, "invalid input"));
        add(self.not_run, &|count| format!("{count} not run"));
        add(self.skipped.len(), &|count| format!("{} skipped", counted(count, "problem")));
        add(self.errors.len(), &|count| counted(count, "error"));
        parts.join("; ")
    }
}

impl SolutionReport {
    pub fn problem(&self) -> &Problem {
        &self.entry.problem
    }

    pub fn solution(&self) -> &Solution {
        self.entry.solution()
    }

    /// The problem's name is enough to tell which solution is meant.
    pub fn is_alone(&self) -> bool {
        !self.problem().has_several_solutions() && self.solution().declared.is_none()
    }

    pub fn cases(&self) -> impl Iterator<Item = (&Case, &Graded)> + Clone {
        self.problem().cases.iter().zip(&self.results)
    }

    /// The cases with a verdict that it should not have got.
    pub fn failures(&self) -> impl Iterator<Item = (&Case, &Graded)> {
        self.cases().filter(|(case, graded)| !self.solution().permits(case, graded.verdict()))
    }

    pub fn first_not_passed(&self) -> Option<(&Case, &Graded)> {
        self.cases().find(|(_, graded)| !graded.passed())
    }

    pub fn verdict(&self) -> Verdict {
        self.first_not_passed().map_or(Verdict::Accepted, |(_, graded)| graded.verdict())
    }

    /// It passed every case or, if it is labelled, did as declared.
    pub fn is_ok(&self) -> bool {
        self.summary.breach.is_none() && self.failures().next().is_none()
    }

    pub fn as_declared(&self) -> Option<bool> {
        self.solution().declared.as_ref().map(|_| self.is_ok())
    }

    pub fn tally(&self) -> Tally {
        self.results.iter().collect()
    }

    /// `poquer`, or `poquer wrong_answer/ties.rs` where there are several; safe to show.
    pub fn title(&self) -> String {
        visible(format!("{}{}", self.problem().name, self.suffix()))
    }

    /// `poquer/sample-1`, and the solution where there are several; safe to show.
    pub fn title_of(&self, case: &Case) -> String {
        visible(format!("{}/{}{}", self.problem().name, case.name, self.suffix()))
    }

    fn suffix(&self) -> String {
        if self.is_alone() { String::new() } else { format!(" {}", self.solution().name) }
    }
}
