//! Mentions `--lazy` after a run that it would have made much shorter.

use std::time::Duration;

use crate::base::units::Time;
use crate::report::record::Report;
use crate::report::solution::SolutionReport;

/// A smaller loss is not worth a line.
const NOTICEABLE: Duration = Duration::from_secs(3);

pub fn of(report: &Report) -> Option<String> {
    let cases = report.solutions.iter().flat_map(SolutionReport::cases);
    let spent: Duration = cases.map(|(_, graded)| graded.usage.wall).sum();
    let lost = report.solutions.iter().map(after_first_failure).sum();
    is_worth_saying(lost, spent).then(|| {
        let lost = Time(lost);
        format!("cases after a solution's first failure ran for {lost}; --lazy leaves them out")
    })
}

fn is_worth_saying(lost: Duration, spent: Duration) -> bool {
    lost >= NOTICEABLE && lost >= spent / 3
}

/// The time of the cases that `lazy` would have left out.
fn after_first_failure(solution: &SolutionReport) -> Duration {
    if solution.problem().settings.lazy || solution.problem().settings.objective.is_some() {
        return Duration::ZERO;
    }
    // Where there are points, a failure stops only its own group, whose cases share a folder.
    let has_points = solution.summary.total.is_some();
    let mut stopped_groups = Vec::new();
    let mut lost = Duration::ZERO;
    for (case, graded) in solution.cases() {
        let group = if has_points { case.folder() } else { "" };
        if stopped_groups.contains(&group) {
            lost += graded.usage.wall;
        } else if !graded.passed() {
            stopped_groups.push(group);
        }
    }
    lost
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_is_mentioned_only_if_it_is_long_and_a_good_part_of_the_run() {
        let seconds = Duration::from_secs;
        assert!(is_worth_saying(seconds(12), seconds(16)));
        assert!(!is_worth_saying(seconds(2), seconds(2)));
        assert!(!is_worth_saying(seconds(12), seconds(100)));
    }
}
