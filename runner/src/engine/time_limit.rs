//! The time limit of a package that states none, from the times of its own solutions.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use super::build::Programs;
use super::event::{Event, Listener};
use super::grade::grade;
use super::judge::Judge;
use super::plan::Options;
use super::schedule;
use crate::base::Cancel;
use crate::base::units::Time;
use crate::execute::Worker;
use crate::model::{Case, Problem, Settings, Solution, TimeRule, Verdict};

/// A solution that needs more for a case is taken to be mislabelled, and does not count.
const LONGEST_RUN: Duration = Duration::from_secs(15);

pub struct Derived<'a> {
    rule: &'a TimeRule,
    slowest: Option<Timing>,
    /// The solutions that should have counted, but did not build or did not end.
    untimed: Vec<String>,
}

struct Timing {
    solution: String,
    time: Duration,
}

/// The solutions that the limit must leave room for.
pub fn contenders(rule: &TimeRule) -> Vec<Solution> {
    let counts = |solution: &&Solution| rule.cases.iter().any(|case| is_timed(solution, case));
    rule.solutions.iter().filter(counts).cloned().collect()
}

fn is_timed(solution: &Solution, case: &Case) -> bool {
    solution.declared.as_ref().is_some_and(|declared| declared.is_fast_on(&case.name))
}

/// Times the solutions of `timed`, which are the rule's [`contenders`].
pub fn derive<'a>(
    rule: &'a TimeRule,
    timed: &Problem,
    programs: &Programs,
    options: &Options,
    cancel: &Cancel,
) -> Result<Derived<'a>> {
    let cases = &rule.cases;
    let mut contenders = Vec::new();
    for (index, solution) in timed.solutions.iter().enumerate() {
        let judge = programs.judge(timed, index).ok();
        contenders.push(Contender { solution, is_out: AtomicBool::new(judge.is_none()), judge });
    }

    // Each task is one solution on one case.
    let mut longest = vec![Duration::ZERO; contenders.len()];
    let work = |task: usize, worker: &mut Worker| {
        let (contender, case) = (&contenders[task / cases.len()], &cases[task % cases.len()]);
        ControlFlow::Continue(contender.time_on(case, worker))
    };
    let mut record = |task: usize, time: Option<Duration>| {
        let so_far = &mut longest[task / cases.len()];
        *so_far = time.unwrap_or_default().max(*so_far);
    };
    schedule::in_order(contenders.len() * cases.len(), options.jobs(), cancel, &work, &mut record)?;

    let mut derived = Derived { rule, slowest: None, untimed: Vec::new() };
    for (contender, time) in contenders.iter().zip(longest) {
        let solution = contender.solution.name.clone();
        if contender.is_out.load(Relaxed) {
            derived.untimed.push(solution);
        } else if derived.slowest.as_ref().is_none_or(|slowest| time >= slowest.time) {
            derived.slowest = Some(Timing { solution, time });
        }
    }
    Ok(derived)
}

struct Contender<'a> {
    solution: &'a Solution,
    /// `None` if it did not build.
    judge: Option<Judge>,
    /// It does not count, and is not run again.
    is_out: AtomicBool,
}

impl Contender<'_> {
    /// `None` if its time on this case does not count.
    fn time_on(&self, case: &Case, worker: &mut Worker) -> Option<Duration> {
        if self.is_out.load(Relaxed) || !is_timed(self.solution, case) {
            return None;
        }
        let judge = self.judge.as_ref()?.for_case(case).into_owned();
        let settings = with_limit(&judge.settings, LONGEST_RUN);
        let (graded, _) = grade(&Judge { settings, ..judge }, case, worker);
        if graded.verdict() == Verdict::TimeLimit {
            self.is_out.store(true, Relaxed);
        }
        Some(graded.usage.cpu)
    }
}

impl Derived<'_> {
    pub fn apply(self, problem: &mut Problem, emit: &mut Listener) {
        let name = &problem.name;
        if !self.untimed.is_empty() {
            let untimed = self.untimed.join(", ");
            emit(Event::Warning(format!("{name}: could not time {untimed} for the time limit")));
        }
        let Some(Timing { solution, time }) = self.slowest else {
            let limit = Time(problem.settings.time_limit);
            let cause = "it states no time limit and has no solution to time";
            return emit(Event::Warning(format!("{name}: {cause}, so the limit is {limit}")));
        };
        let TimeRule { multiplier, resolution, .. } = *self.rule;
        let limit = rounded_up(time.mul_f64(multiplier), resolution);
        emit(Event::Note(format!(
            "{name}: time limit {}, from {multiplier} × {} of {solution}, rounded up",
            Time(limit),
            Time(time)
        )));
        problem.settings.time_limit = limit;
        for own in problem.cases.iter_mut().filter_map(|case| case.settings.as_mut()) {
            *own = with_limit(own, limit);
        }
    }
}

fn with_limit(settings: &Settings, time_limit: Duration) -> Arc<Settings> {
    Arc::new(Settings { time_limit, ..settings.clone() })
}

/// The smallest positive multiple of `step` that reaches `time`.
fn rounded_up(time: Duration, step: Duration) -> Duration {
    step.mul_f64(time.as_nanos().div_ceil(step.as_nanos()).max(1) as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_the_smallest_positive_multiple_that_is_enough() {
        let ms = Duration::from_millis;
        for (time, step, limit) in [(0, 1000, 1000), (2000, 1000, 2000), (2001, 500, 2500)] {
            assert_eq!(rounded_up(ms(time), ms(step)), ms(limit));
        }
    }
}
