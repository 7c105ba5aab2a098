//! What a labelled solution is declared to do.

use std::collections::HashSet;

use self::VerdictKind::*;
use super::Verdict;

#[derive(Clone, Debug, Default)]
pub struct Declared {
    pub label: String,
    /// Every one must hold.
    pub rules: Vec<Rule>,
    /// A judge gives one verdict for all of the cases, and may stop at the first failure. If that
    /// verdict is one of these, the label is met whatever the rules say of single cases.
    pub final_verdicts: Vec<VerdictKind>,
    /// A compile error meets the label too.
    pub may_not_compile: bool,
}

#[derive(Clone, Debug)]
pub struct Rule {
    /// `None` for the whole problem.
    pub scope: Option<Scope>,
    /// Every case ends in one of these.
    pub permitted: Vec<VerdictKind>,
    /// Unless it is empty, some case ends in one of these.
    pub required: Vec<VerdictKind>,
    pub score: Option<ScoreRule>,
    /// The checker says this about some case.
    pub message: Option<String>,
    /// Whether its times count when a time limit is worked out.
    pub sets_time_limit: bool,
}

/// Some of a problem's cases and groups, by name.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// As the package wrote it.
    pub pattern: String,
    pub cases: HashSet<String>,
    pub groups: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScoreRule {
    Between {
        low: f64,
        high: f64,
    },
    /// The groups pass, but not with the best score.
    Partial {
        best: Option<f64>,
    },
}

/// The four kinds of verdict that labels tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerdictKind {
    Right,
    Wrong,
    Slow,
    Crash,
}

/// A label, with the fields of its [`Rule`].
struct Label {
    name: &'static str,
    permitted: &'static [VerdictKind],
    required: &'static [VerdictKind],
}

const LABELS: [Label; 6] = [
    Label { name: "accepted", permitted: &[Right], required: &[] },
    Label { name: "wrong_answer", permitted: &[Right, Wrong], required: &[Wrong] },
    Label { name: "time_limit_exceeded", permitted: &[Right, Slow], required: &[Slow] },
    Label { name: "run_time_error", permitted: &[Right, Crash], required: &[Crash] },
    Label { name: "rejected", permitted: &VerdictKind::ALL, required: &[Wrong, Slow, Crash] },
    Label { name: "brute_force", permitted: &[Right, Slow, Crash], required: &[Slow, Crash] },
];

impl VerdictKind {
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
    pub fn new(label: &str, rules: Vec<Rule>) -> Self {
        Self { label: label.to_owned(), rules, ..Self::default() }
    }

    pub fn labels() -> impl Iterator<Item = &'static str> {
        LABELS.iter().map(|label| label.name)
    }

    pub fn of_label(label: &str) -> Option<Self> {
        Some(Self::new(label, vec![Rule::of_label(label)?]))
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
    pub fn new(permitted: &[VerdictKind], required: &[VerdictKind]) -> Self {
        Self {
            scope: None,
            permitted: permitted.to_vec(),
            required: required.to_vec(),
            score: None,
            message: None,
            sets_time_limit: true,
        }
    }

    pub fn of_label(label: &str) -> Option<Self> {
        let Label { permitted, required, .. } = LABELS.iter().find(|known| known.name == label)?;
        Some(Self::new(permitted, required))
    }

    pub fn covers(&self, case: &str) -> bool {
        self.scope.as_ref().is_none_or(|scope| scope.cases.contains(case))
    }

    pub fn permits(&self, verdict: Verdict) -> bool {
        VerdictKind::of(verdict).is_some_and(|kind| self.permitted.contains(&kind))
    }
}
