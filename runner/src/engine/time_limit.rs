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
    /// The longest time that counts, and whose it is.
    slowest: Option<(Duration, String)>,
    /// The solutions that should have counted, but did not build or did not end.
    untimed: Vec<String>,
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
    let (solutions, cases) = (&timed.solutions, &rule.cases);
    let judges = Vec::from_iter((0..solutions.len()).map(|at| programs.judge(timed, at).ok()));
    let is_out = Vec::from_iter(judges.iter().map(|judge| AtomicBool::new(judge.is_none())));
    let time = |task: usize, worker: &mut Worker| {
        let (at, case) = (task / cases.len(), &cases[task % cases.len()]);
        let is_wanted = !is_out[at].load(Relaxed) && is_timed(&solutions[at], case);
        let judge = judges[at].as_ref().filter(|_| is_wanted)?.for_case(case).into_owned();
        let settings = with_limit(&judge.settings, LONGEST_RUN);
        let (graded, _) = grade(&Judge { settings, ..judge }, case, worker);
        is_out[at].fetch_or(graded.verdict() == Verdict::TimeLimit, Relaxed);
        Some(graded.usage.cpu)
    };
    let mut times = vec![Duration::ZERO; solutions.len()];
    schedule::in_order(
        solutions.len() * cases.len(),
        options.jobs(),
        cancel,
        &|task, worker| ControlFlow::Continue(time(task, worker).unwrap_or_default()),
        &mut |task, time| times[task / cases.len()] = time.max(times[task / cases.len()]),
    )?;

    let (untimed, counted): (Vec<_>, _) =
        (0..times.len()).partition(|&at| is_out[at].load(Relaxed));
    let name = |at: usize| solutions[at].name.clone();
    let slowest = counted.into_iter().map(|at| (times[at], name(at))).max();
    Ok(Derived { rule, slowest, untimed: untimed.into_iter().map(name).collect() })
}

impl Derived<'_> {
    pub fn apply(self, problem: &mut Problem, emit: &mut Listener) {
        let name = &problem.name;
        if !self.untimed.is_empty() {
            let untimed = self.untimed.join(", ");
            emit(Event::Warning(format!("{name}: could not time {untimed} for the time limit")));
        }
        let Some((time, solution)) = self.slowest else {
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
