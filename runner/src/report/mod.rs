//! Everything that the runner prints or writes for its user, from one [`Report`].

mod console;
mod failure;
pub mod files;
pub mod github;
mod html;
mod json;
mod junit;
pub mod notices;
mod progress;
mod rerun;
pub mod terminal;

use std::collections::BTreeMap;
use std::time::Duration;

pub use console::Console;
pub use progress::Progress;
pub use rerun::Rerun;

use crate::base::text::{counted, visible};
use crate::base::units::Bytes;
use crate::engine::Graded;
use crate::model::{Case, FileError, Settings, Verdict};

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
    pub problems: Vec<ProblemReport>,
    pub errors: Vec<FileError>,
    /// The cases that `--fail-fast` left out.
    pub not_run: usize,
    pub elapsed: Duration,
}

pub struct ProblemReport {
    pub name: String,
    pub settings: Settings,
    /// What the compiler said, if a program did not build. Then no case was run.
    pub build_log: Option<String>,
    pub rerun: Rerun,
    pub cases: Vec<(Case, Graded)>,
}

impl Report {
    pub fn status(&self) -> Status {
        let tally = self.tally();
        if !self.errors.is_empty() || tally.count(Verdict::JudgeError) > 0 {
            Status::Error
        } else if tally.all_passed() {
            Status::Passed
        } else {
            Status::Failed
        }
    }

    fn tally(&self) -> Tally {
        self.problems.iter().flat_map(|problem| &problem.cases).collect()
    }

    /// `7 of 9 cases passed (1 WA, 1 TLE); 1 error`
    fn headline(&self) -> String {
        let tally = self.tally();
        let mut line = match tally.total {
            0 => "no case was graded".to_owned(),
            total if tally.all_passed() => format!("{} passed", counted(total, "case")),
            total => {
                let (passed, total) = (tally.passed(), counted(total, "case"));
                format!("{passed} of {total} passed ({})", tally.failures())
            }
        };
        if self.not_run > 0 {
            line += &format!("; {} not run", self.not_run);
        }
        if !self.errors.is_empty() {
            line += &format!("; {}", counted(self.errors.len(), "error"));
        }
        line
    }
}

impl ProblemReport {
    fn tally(&self) -> Tally {
        self.cases.iter().collect()
    }

    fn failures(&self) -> impl Iterator<Item = &(Case, Graded)> {
        self.cases.iter().filter(|(_, graded)| !graded.passed())
    }

    /// `poquer/sample-1`, safe to show.
    fn title_of(&self, case: &Case) -> String {
        visible(format!("{}/{}", self.name, case.name))
    }
}

/// The sum of some cases.
#[derive(Default)]
struct Tally {
    total: usize,
    by_verdict: BTreeMap<Verdict, usize>,
    slowest: Duration,
    peak: Bytes,
}

impl<'a> FromIterator<&'a (Case, Graded)> for Tally {
    fn from_iter<I: IntoIterator<Item = &'a (Case, Graded)>>(cases: I) -> Self {
        let mut tally = Self::default();
        for (_, graded) in cases {
            tally.total += 1;
            *tally.by_verdict.entry(graded.verdict()).or_default() += 1;
            tally.slowest = tally.slowest.max(graded.usage.cpu);
            tally.peak = tally.peak.max(graded.usage.memory);
        }
        tally
    }
}

impl Tally {
    fn count(&self, verdict: Verdict) -> usize {
        self.by_verdict.get(&verdict).copied().unwrap_or(0)
    }

    fn passed(&self) -> usize {
        self.count(Verdict::Accepted)
    }

    fn all_passed(&self) -> bool {
        self.passed() == self.total
    }

    /// `1 WA, 2 TLE`
    fn failures(&self) -> String {
        let failed = self.by_verdict.iter().filter(|(verdict, _)| **verdict != Verdict::Accepted);
        failed.map(|(verdict, count)| format!("{count} {verdict}")).collect::<Vec<_>>().join(", ")
    }
}
