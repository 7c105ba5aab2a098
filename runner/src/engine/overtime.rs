//! Learns how slow a solution is that is declared too slow.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::grade::Graded;
use super::judge::Judge;
use crate::model::{Overrun, Problem, Solution, Verdict};

/// Lets a solution that is declared too slow run past the limit, to learn how slow it is.
pub struct Overtime {
    /// One case that uses all of the overtime says enough, and the rest need not wait as long.
    is_wanted: AtomicBool,
    factor: u32,
}

impl Overtime {
    pub fn of(solution: &Solution, problem: &Problem) -> Self {
        let is_slow = solution.declared.as_ref().is_some_and(|declared| declared.is_too_slow());
        let factor = problem.time_margin().unwrap_or(0.0).ceil().clamp(2.0, 10.0) as u32;
        Self { is_wanted: AtomicBool::new(is_slow), factor }
    }

    pub fn grade(&self, judge: &Judge, grade: impl FnOnce(&Judge) -> Graded) -> Graded {
        if !self.is_wanted.load(Relaxed) {
            return grade(judge);
        }
        let (mut graded, limit) =
            (grade(&Judge { overtime: self.factor, ..judge.clone() }), judge.settings.time_limit);
        graded.was_stopped = graded.verdict() == Verdict::TimeLimit;
        self.is_wanted.fetch_and(!graded.was_stopped, Relaxed);
        if graded.usage.cpu > limit {
            graded.ruling = Verdict::TimeLimit.because(Overrun::Cpu(limit).to_string());
            graded.score = None;
        }
        graded
    }
}
