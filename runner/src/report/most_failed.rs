//! Which cases the solutions of one problem failed, for a teacher who asks what a class got wrong.

use std::cmp::Reverse;

use super::solution::SolutionReport;
use crate::base::text::{counted, visible};

const MOST_NAMED: usize = 5;

/// For each of the problem's cases, how many solutions did not pass it. A solution that did not
/// build says nothing about any case, and is not counted.
///
/// `None` if a solution was stopped early, since it might have failed any later case too.
pub fn failure_counts(solutions: &[SolutionReport]) -> Option<Vec<usize>> {
    let mut counts = vec![0; solutions.first().map_or(0, SolutionReport::case_count)];
    for solution in solutions.iter().filter(|solution| solution.was_built()) {
        if !solution.is_whole() {
            return None;
        }
        for (index, _, graded) in solution.indexed_cases() {
            counts[index] += usize::from(!graded.passed());
        }
    }
    Some(counts)
}

/// `edge-3 by 18, large by 4, of 28 solutions that ran`; safe to show. Nothing is said of a lone
/// solution, of labelled ones, which are meant to fail, or where no case was failed.
pub fn most_failed(solutions: &[SolutionReport]) -> Option<String> {
    let [first, _, ..] = solutions else { return None };
    let counts = failure_counts(solutions)?;
    let mut failed = Vec::from_iter(first.problem().cases.iter().zip(counts));
    failed.retain(|&(_, count)| count > 0);
    if failed.is_empty() || first.is_labelled() {
        return None;
    }
    failed.sort_by_key(|&(_, count)| Reverse(count));

    let (named, rest) = failed.split_at(failed.len().min(MOST_NAMED));
    let mut parts = Vec::new();
    for (case, count) in named {
        parts.push(format!("{} by {count}", visible(&case.name)));
    }
    let (_, least_named) = named[named.len() - 1];
    let tied = rest.iter().filter(|&&(_, count)| count == least_named).count();
    if tied > 0 {
        parts.push(format!("{} by {least_named}", counted(tied, "more case")));
    }
    let ran = solutions.iter().filter(|solution| solution.was_built()).count();
    Some(format!("{}, of {} that ran", parts.join(", "), counted(ran, "solution")))
}
