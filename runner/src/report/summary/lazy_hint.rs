//! Mentions `--lazy` after a run that it would have made much shorter.

use std::time::Duration;

use crate::base::units::Time;
use crate::report::record::Report;
use crate::report::solution::SolutionReport;

/// A smaller loss is not worth a line.
const NOTICEABLE: Duration = Duration::from_secs(3);

pub fn of(report: &Report) -> Option<String> {
    let cases = report.solutions.iter().flat_map(SolutionReport::cases);
    let (mut lost, mut spent) = (Duration::ZERO, Duration::ZERO);
    for (_, graded) in cases {
        spent += graded.usage.wall;
        if graded.was_needless {
            lost += graded.usage.wall;
        }
    }
    is_worth_saying(lost, spent).then(|| {
        let lost = Time(lost);
        format!("cases after a solution's first failure ran for {lost}; --lazy leaves them out")
    })
}

fn is_worth_saying(lost: Duration, spent: Duration) -> bool {
    lost >= NOTICEABLE && lost >= spent / 3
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
