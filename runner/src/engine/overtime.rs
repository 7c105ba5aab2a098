//! Lets a solution that is declared too slow run past the limit, to learn how slow it is.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::grade::Graded;
use super::judge::Judge;
use crate::model::{Declared, Overrun, Problem, Solution, Verdict};

pub struct Overtime {
    /// It is switched off by the first case that uses all of it. That case has shown how slow the
    /// solution is, so the others need not wait as long.
    is_wanted: AtomicBool,
    /// How many times the limit the solution may run for.
    factor: u32,
}

impl Overtime {
    pub fn of(solution: &Solution, problem: &Problem) -> Self {
        let is_too_slow = solution.declared.as_ref().is_some_and(Declared::is_too_slow);
        Self {
            // A lazy run gives no advice on the time limit, so it has no use for the extra time.
            is_wanted: AtomicBool::new(is_too_slow && !problem.settings.lazy),
            factor: problem.time_margin().unwrap_or(0.0).ceil().clamp(2.0, 10.0) as u32,
        }
    }

    /// Calls `grade`, with a judge that allows overtime if that is still wanted.
    pub fn grade(&self, judge: &Judge, grade: impl FnOnce(&Judge) -> Graded) -> Graded {
        let has_overtime = self.is_wanted.load(Relaxed);
        let mut graded = match has_overtime {
            true => grade(&Judge { overtime: self.factor, ..judge.clone() }),
            false => grade(judge),
        };
        graded.was_stopped = graded.verdict() == Verdict::TimeLimit;
        if graded.was_stopped {
            self.is_wanted.store(false, Relaxed);
        }
        let limit = judge.settings.time_limit;
        if has_overtime && graded.usage.cpu > limit {
            graded.ruling = Verdict::TimeLimit.because(Overrun::Cpu(limit).to_string());
            graded.score = None;
        }
        graded
    }
}
