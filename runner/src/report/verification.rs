//! What the labelled solutions say of a problem's cases and its time limit.

use std::fmt;
use std::time::Duration;

use super::solution::SolutionReport;
use crate::base::text::visible;
use crate::base::units::Time;
use crate::model::Declared;

/// Sentences for the coach, safe to show. None of them fails the run.
pub fn remarks(solutions: &[SolutionReport]) -> Vec<String> {
    let mut lines: Vec<String> = solutions.iter().filter_map(only_catching_case).collect();
    let accepted = labelled(solutions, Declared::is_accepted);
    let too_slow = labelled(solutions, Declared::is_too_slow);
    let slowest = timings(&accepted).max_by_key(|timing| timing.time);
    let fastest = timings(&too_slow).filter(Timing::was_busy).min_by_key(|timing| timing.time);

    if let Some(slowest) = &slowest {
        lines.push(format!("slowest accepted: {slowest}"));
    }
    if let Some(fastest) = &fastest {
        lines.push(format!("fastest too slow: {fastest}"));
        lines.extend(missed_margin(fastest));
    }
    // An accepted run that failed may have been cut short, and any that was left out may be slower.
    let is_timed =
        |solution: &&SolutionReport| has_every_case(solution) && solution.tally().all_passed();
    if let (Some(slowest), Some(fastest)) = (slowest, fastest)
        && accepted.iter().all(is_timed)
        && too_slow.iter().all(|solution| has_every_case(solution))
        && !slowest.solution.problem().has_other_solutions
        && !slowest.solution.problem().settings.lazy
    {
        let limit = Time(slowest.solution.problem().settings.time_limit);
        lines.push(match between(slowest.time, fastest.time) {
            Some(time) => format!("a time limit between them: {} (it is {limit})", Time(time)),
            None => "no time limit tells them apart".to_owned(),
        });
    }
    lines.into_iter().map(visible).collect()
}

fn has_every_case(solution: &SolutionReport) -> bool {
    solution.was_built() && solution.is_whole() && !solution.problem().is_partial
}

fn only_catching_case(solution: &SolutionReport) -> Option<String> {
    if !solution.is_ok() || !has_every_case(solution) || solution.case_count() == 1 {
        return None;
    }
    let mut catching = solution.cases().filter(|(_, graded)| !graded.passed());
    match (catching.next(), catching.next()) {
        (Some((case, _)), None) => {
            Some(format!("only {} catches {}", case.name, solution.solution().name))
        }
        _ => None,
    }
}

fn labelled(solutions: &[SolutionReport], is_meant: fn(&Declared) -> bool) -> Vec<&SolutionReport> {
    let has_label =
        |report: &&SolutionReport| report.solution().declared.as_ref().is_some_and(is_meant);
    solutions.iter().filter(has_label).collect()
}

/// A solution's time on its slowest case.
struct Timing<'a> {
    solution: &'a SolutionReport,
    time: Duration,
    /// A run was stopped, so the time is only a lower bound.
    was_stopped: bool,
}

fn timings<'a>(solutions: &[&'a SolutionReport]) -> impl Iterator<Item = Timing<'a>> {
    solutions.iter().filter(|solution| solution.was_built()).map(|&solution| Timing {
        solution,
        time: solution.tally().slowest,
        was_stopped: solution.cases().any(|(_, graded)| graded.was_stopped),
    })
}

impl Timing<'_> {
    /// A solution that ran out of time while it was blocked would do so under any limit.
    fn was_busy(&self) -> bool {
        !self.was_stopped || self.time > self.solution.problem().settings.time_limit
    }
}

impl fmt::Display for Timing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let over = if self.was_stopped { "over " } else { "" };
        write!(f, "{} in {over}{}", self.solution.solution().name, Time(self.time))
    }
}

/// A remark if a solution that is too slow is not so by the margin that the package wants.
fn missed_margin(too_slow: &Timing) -> Option<String> {
    let Timing { solution, time, was_stopped } = *too_slow;
    let margin = solution.problem().time_margin()?;
    let is_known = !was_stopped && solution.is_ok() && has_every_case(solution);
    let is_missed = time < solution.problem().settings.time_limit.mul_f64(margin);
    (is_known && is_missed)
        .then(|| format!("that is less than the {margin} × the limit that the package wants"))
}

/// The roundest time near the geometric mean, which leaves both sides the same factor to spare.
fn between(low: Duration, high: Duration) -> Option<Duration> {
    let (low, high) = (low.as_secs_f64().max(0.001), high.as_secs_f64());
    let mean = (low * high).sqrt();
    let rounded = |digits: i32| {
        let step = 10f64.powi(mean.log10().floor() as i32 + 1 - digits);
        (mean / step).round() * step
    };
    (1..=3).map(rounded).find(|&time| low < time && time < high).map(Duration::from_secs_f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_suggested_limit_is_round_and_lies_strictly_between() {
        let ms = Duration::from_millis;
        for (low, high, limit) in
            [(100, 4000, Some("600 ms")), (1000, 1500, Some("1.2 s")), (900, 800, None)]
        {
            assert_eq!(between(ms(low), ms(high)).map(|t| Time(t).to_string()).as_deref(), limit);
        }
    }
}
