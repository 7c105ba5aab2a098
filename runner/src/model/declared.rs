//! What a labelled solution is declared to do.

use std::collections::HashSet;

use self::Outcome::*;
use super::Verdict;

#[derive(Clone, Debug)]
pub struct Declared {
    pub label: String,
    /// Every one must hold.
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub struct Rule {
    /// `None` for the whole problem.
    pub scope: Option<Scope>,
    /// Every case ends in one of these.
    pub permitted: Vec<Outcome>,
    /// Unless it is empty, some case ends in one of these.
    pub required: Vec<Outcome>,
    pub score: Option<ScoreRule>,
    /// The checker says this about some case.
    pub message: Option<String>,
    /// Whether its times count when a time limit is worked out.
    pub sets_time_limit: bool,
}

/// Some of a problem's cases and groups, by name.
#[derive(Clone, Debug)]
pub struct Scope {
    /// As the package wrote it.
    pub pattern: String,
    pub cases: HashSet<String>,
    pub groups: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScoreRule {
    Between(f64, f64),
    /// The groups pass, but not with this score, which is the best.
    Partial(Option<f64>),
}

/// The four kinds of verdict that labels tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Right,
    Wrong,
    Slow,
    Crash,
}

/// Each label, what it permits, and what it requires.
const LABELS: [(&str, &[Outcome], &[Outcome]); 6] = [
    ("accepted", &[Right], &[]),
    ("wrong_answer", &[Right, Wrong], &[Wrong]),
    ("time_limit_exceeded", &[Right, Slow], &[Slow]),
    ("run_time_error", &[Right, Crash], &[Crash]),
    ("rejected", &Outcome::ALL, &[Wrong, Slow, Crash]),
    ("brute_force", &[Right, Slow, Crash], &[Slow, Crash]),
];

impl Outcome {
    pub const ALL: [Self; 4] = [Right, Wrong, Slow, Crash];

    /// `None` if the verdict says nothing of how the solution runs. No rule permits that.
    pub fn of(verdict: Verdict) -> Option<Self> {
        match verdict {
            Verdict::Accepted => Some(Right),
            Verdict::WrongAnswer | Verdict::OutputLimit => Some(Wrong),
            Verdict::TimeLimit => Some(Slow),
            Verdict::RuntimeError | Verdict::MemoryLimit => Some(Crash),
            Verdict::CompileError | Verdict::JudgeError | Verdict::Missing => None,
        }
    }

    /// The usual verdict of this kind.
    pub fn verdict(self) -> Verdict {
        match self {
            Right => Verdict::Accepted,
            Wrong => Verdict::WrongAnswer,
            Slow => Verdict::TimeLimit,
            Crash => Verdict::RuntimeError,
        }
    }
}

impl Declared {
    pub fn labels() -> impl Iterator<Item = &'static str> {
        LABELS.iter().map(|row| row.0)
    }

    pub fn of_label(label: &str) -> Option<Self> {
        Some(Self { label: label.to_owned(), rules: vec![Rule::of_label(label)?] })
    }

    pub fn permits(&self, case: &str, verdict: Verdict) -> bool {
        self.rules.iter().all(|rule| !rule.covers(case) || rule.permits(verdict))
    }

    /// Whether it must pass every case.
    pub fn is_accepted(&self) -> bool {
        self.rules.iter().any(|rule| rule.scope.is_none() && rule.permitted == [Right])
    }

    /// Whether the time limit must leave room for its time on this case.
    pub fn is_fast_on(&self, case: &str) -> bool {
        let mut rules = self.rules.iter().filter(|rule| rule.sets_time_limit && rule.covers(case));
        rules.any(|rule| !rule.permitted.contains(&Slow))
    }

    /// Whether the time limit must lie below its slowest time.
    pub fn is_too_slow(&self) -> bool {
        self.rules.iter().any(|rule| rule.required == [Slow])
    }
}

impl Rule {
    pub fn new(permitted: &[Outcome], required: &[Outcome]) -> Self {
        let (permitted, required) = (permitted.to_vec(), required.to_vec());
        Self { scope: None, permitted, required, score: None, message: None, sets_time_limit: true }
    }

    pub fn of_label(label: &str) -> Option<Self> {
        LABELS.iter().find(|row| row.0 == label).map(|row| Self::new(row.1, row.2))
    }

    pub fn covers(&self, case: &str) -> bool {
        self.scope.as_ref().is_none_or(|scope| scope.cases.contains(case))
    }

    pub fn permits(&self, verdict: Verdict) -> bool {
        Outcome::of(verdict).is_some_and(|outcome| self.permitted.contains(&outcome))
    }
}
