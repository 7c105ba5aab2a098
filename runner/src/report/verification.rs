//! What the labelled solutions say of a problem's cases and its time limit.

use std::time::Duration;

use super::solution::SolutionReport;
use crate::base::text::visible;
use crate::base::units::Time;
use crate::model::Declared;

/// Sentences for the coach, safe to show. None of them fails the run.
pub fn remarks(solutions: &[SolutionReport]) -> Vec<String> {
    let ran = Vec::from_iter(solutions.iter().filter(|s| s.entry.build_log.is_none()));
    let caught_once =
        ran.iter().filter(|s| s.is_ok() && s.is_whole() && s.case_count() > 1).filter_map(|s| {
            let mut catching = s.cases().filter(|(_, graded)| !graded.passed());
            let (case, _) = catching.next().filter(|_| catching.next().is_none())?;
            Some(format!("only {} catches {}", case.name, s.solution().name))
        });
    caught_once.chain(times(&ran)).map(visible).collect()
}

fn times(solutions: &[&SolutionReport]) -> Vec<String> {
    let those = |is_one: fn(&Declared) -> bool| {
        let labelled =
            move |s: &&&SolutionReport| s.solution().declared.as_ref().is_some_and(is_one);
        solutions.iter().filter(labelled).map(|&solution| (solution.tally().slowest, solution))
    };
    let accepted = those(Declared::is_accepted).max_by_key(|pair| pair.0);
    // One that ran out of time while it was blocked would do so under any limit.
    let was_busy = |&(time, solution): &(Duration, &SolutionReport)| {
        time > solution.problem().settings.time_limit
            || !solution.cases().any(|(_, g)| g.was_stopped)
    };
    let too_slow = those(Declared::is_too_slow).filter(was_busy).min_by_key(|pair| pair.0);

    let mut lines = Vec::new();
    if let Some((time, solution)) = accepted {
        lines.push(format!("slowest accepted: {} in {}", solution.solution().name, Time(time)));
    }
    if let Some((time, solution)) = too_slow {
        let over = if solution.cases().any(|(_, g)| g.was_stopped) { "over " } else { "" };
        lines.push(format!(
            "fastest too slow: {} in {over}{}",
            solution.solution().name,
            Time(time)
        ));
        let (problem, is_known) = (solution.problem(), over.is_empty() && solution.is_ok());
        let is_missed = |&margin: &f64| time < problem.settings.time_limit.mul_f64(margin);
        if let Some(margin) = problem.time_margin().filter(|margin| is_known && is_missed(margin)) {
            lines
                .push(format!("that is less than the {margin} × the limit that the package wants"));
        }
    }
    if let Some(((low, solution), (high, _))) = accepted.zip(too_slow) {
        let limit = Time(solution.problem().settings.time_limit);
        lines.push(match between(low, high) {
            Some(time) => format!("a time limit between them: {} (it is {limit})", Time(time)),
            None => "no time limit tells them apart".to_owned(),
        });
    }
    lines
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
