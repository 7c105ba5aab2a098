//! A line for each problem of a workspace, or for each source of a class.

use super::cells::{CAUSE_WIDTH, mark, widest};
use crate::base::text::{clipped, counted, listed, visible};
use crate::base::units::Time;
use crate::model::{Objective, Points};
use crate::report::console::{BAD, DIM, WARNING};
use crate::report::most_failed::most_failed;
use crate::report::solution::SolutionReport;

const GROUPS_IN_A_LINE: usize = 5;

pub fn lines(solutions: &[SolutionReport]) -> Vec<String> {
    let names = Vec::from_iter(solutions.iter().map(name));
    let most_cases = solutions.iter().map(SolutionReport::case_count).max().unwrap_or(0);
    let results = Vec::from_iter(solutions.iter().map(|solution| result(solution, most_cases)));
    let (name_width, result_width) = (widest(&names), widest(&results));

    let mut lines = Vec::new();
    for ((solution, name), result) in solutions.iter().zip(names).zip(results) {
        let start = format!("{} {name:name_width$}  {result:>result_width$}", mark(solution));
        lines.push([vec![start], remarks(solution)].concat().join("  "));
        if solution.is_alone() {
            lines.extend(group_lines(solution));
            let objective = solution.problem().settings.objective;
            lines.extend(objective.and_then(|objective| against_bests(solution, objective)));
        }
    }
    let is_class = solutions.iter().all(|solution| !solution.is_alone());
    if is_class && let Some(cases) = most_failed(solutions) {
        lines.push(format!("most failed: {cases}"));
    }
    lines
}

fn name(solution: &SolutionReport) -> String {
    if solution.is_alone() { solution.title() } else { visible(&solution.solution().name) }
}

/// `70/100 points`, or `7/9 passed` with room for the longest such count.
fn result(solution: &SolutionReport, most_cases: usize) -> String {
    let width = format!("{most_cases}/{most_cases}").len();
    match solution.summary.total {
        Some(total) => format!("{total} points"),
        None => format!("{:>width$} passed", solution.passed_of_all()),
    }
}

/// What follows the result in a solution's line.
fn remarks(solution: &SolutionReport) -> Vec<String> {
    let tally = solution.tally();
    let mut remarks = Vec::new();
    if solution.was_built() {
        remarks.push(format!("slowest {:>6}  peak {:>8}", Time(tally.slowest), tally.peak));
    }
    if let Some((case, graded)) = solution.first_not_passed() {
        remarks.push(format!("{BAD}{}{BAD:#}", tally.failures()));
        // A lone solution's failures have been shown in full above.
        if !solution.is_alone() {
            let cause = match solution.was_built() {
                true => format!("first on {}", visible(&case.name)),
                false => graded.ruling.message.clone(),
            };
            remarks.push(clipped(&cause, CAUSE_WIDTH));
        }
    }
    if !solution.is_whole() {
        remarks.push(format!("{DIM}{} not run{DIM:#}", solution.not_run()));
    }
    // With no groups or objective there is no total, but a checker's scores must not vanish.
    let scores = Vec::from_iter(solution.cases().filter_map(|(_, graded)| graded.score));
    if solution.summary.total.is_none() && !scores.is_empty() {
        let sum = scores.iter().map(|score| score.value()).sum();
        remarks.push(format!("score {}", Points(sum)));
    }
    let noisy = solution.cases().filter(|(_, graded)| graded.passed() && graded.wrote_to_stderr);
    if let count @ 1.. = noisy.count()
        && solution.is_alone()
    {
        remarks.push(format!("{DIM}stderr in {}; see -v{DIM:#}", counted(count, "case")));
    }
    remarks
}

/// The points of each group, if there are several.
fn group_lines(solution: &SolutionReport) -> Vec<String> {
    let groups = &solution.summary.groups;
    if groups.len() < 2 {
        return Vec::new();
    }
    let points = Vec::from_iter(groups.iter().map(|(name, total)| format!("{name} {total}")));
    let line = |some: &[String]| format!("     {}", visible(some.join(", ")));
    points.chunks(GROUPS_IN_A_LINE).map(line).collect()
}

/// Compares the scores of the cases that have an earlier best.
fn against_bests(solution: &SolutionReport, objective: Objective) -> Option<String> {
    let mut bests = Vec::new();
    let mut better = 0;
    let mut worse = Vec::new();
    for (case, graded) in solution.cases() {
        let Some(best) = case.best else { continue };
        bests.push(best);
        match graded.score.filter(|_| graded.passed()).map(|score| score.value()) {
            Some(score) if objective.is_better(score, best) => better += 1,
            Some(score) if score == best => {}
            _ => worse.push(visible(&case.name)),
        }
    }
    if bests.is_empty() {
        return None;
    }
    let sum = Points(bests.iter().sum());
    let better = counted(better, "case");
    let worse = match worse.len() {
        0 => "none".to_owned(),
        count => format!("{WARNING}{count}{WARNING:#}: {}", listed(&worse)),
    };
    Some(format!("     the earlier bests add up to {sum}; better on {better}, worse on {worse}"))
}
