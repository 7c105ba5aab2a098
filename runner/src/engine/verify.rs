//! Holds a labelled solution to what was declared of it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::event::Entry;
use super::grade::Graded;
use super::judge::Judge;
use super::score::CaseResult;
use crate::model::{Overrun, Solution, Verdict};

/// How the solution did not do as declared, if it did not.
pub fn breach(entry: &Entry, results: &[CaseResult]) -> Option<String> {
    let declared = entry.solution().declared.as_ref()?;
    let mut cases = entry.problem.cases.iter().zip(results);
    if let Some((case, result)) = cases.find(|(_, r)| !declared.permitted.contains(&r.verdict)) {
        let (verdict, label) = (result.verdict, &declared.label);
        return Some(match verdict {
            Verdict::JudgeError if entry.build_log.is_some() => "it was not run".to_owned(),
            Verdict::CompileError => "it did not compile".to_owned(),
            _ => format!("{verdict} on {}, which `{label}` does not permit", case.name),
        });
    }
    let is_met = results.iter().any(|result| declared.required.contains(&result.verdict));
    let wanted = Vec::from_iter(declared.required.iter().map(|verdict| verdict.code()));
    (!is_met && !wanted.is_empty() && !entry.problem.is_partial)
        .then(|| format!("no case gives it {}", wanted.join(" or ")))
}

/// Lets a solution that is declared too slow run past the limit, to learn how slow it is.
pub struct Overtime {
    /// One case that uses all of the overtime says enough, and the rest need not wait as long.
    is_wanted: AtomicBool,
}

impl Overtime {
    const FACTOR: u32 = 2;

    pub fn of(solution: &Solution) -> Self {
        let is_slow = solution.declared.as_ref().is_some_and(|declared| declared.is_too_slow());
        Self { is_wanted: AtomicBool::new(is_slow) }
    }

    pub fn grade(&self, judge: &Judge, grade: impl FnOnce(&Judge) -> Graded) -> Graded {
        if !self.is_wanted.load(Relaxed) {
            return grade(judge);
        }
        let (mut graded, limit) =
            (grade(&Judge { overtime: Self::FACTOR, ..judge.clone() }), judge.settings.time_limit);
        graded.was_stopped = graded.verdict() == Verdict::TimeLimit;
        self.is_wanted.fetch_and(!graded.was_stopped, Relaxed);
        if graded.usage.cpu > limit {
            graded.ruling = Verdict::TimeLimit.because(Overrun::Cpu(limit).to_string());
            graded.score = None;
        }
        graded
    }
}
