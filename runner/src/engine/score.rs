//! Adds up a solution's points.

use std::path::Path;

use crate::model::{Group, Problem, Score, Total, Verdict};

#[derive(Clone, Copy)]
pub struct CaseResult {
    pub verdict: Verdict,
    pub score: Option<Score>,
}

/// What a solution earned, if the problem gives points. `results` follow the problem's cases.
pub fn total(problem: &Problem, results: &[CaseResult]) -> Option<Total> {
    if problem.settings.objective.is_some() {
        let accepted = results.iter().filter(|result| result.verdict == Verdict::Accepted);
        let points = accepted.filter_map(|result| result.score).map(Score::value).sum();
        return Some(Total { points, max: None });
    }
    let root = problem.groups.as_ref().filter(|_| !problem.is_partial)?;
    let earned = |group: &Group| {
        let cases = problem.cases.iter().zip(results);
        let inside = cases.filter(|(case, _)| Path::new(case.folder()).starts_with(&group.name));
        let share = |result: &CaseResult| match result.score {
            Some(Score::Share(share)) => share,
            _ => f64::from(result.verdict == Verdict::Accepted),
        };
        group.points * inside.map(|(_, result)| share(result)).fold(1.0, f64::min)
    };
    Some(Total { points: root.parts.iter().map(earned).sum(), max: Some(root.points) })
}
