//! Works out what a solution's results come to, once it has had its cases.

use super::declared::Performance;
use super::event::{Entry, Event, Listener, Summary};
use super::grader::Grader;
use super::keep;
use super::score::{self, CaseResult, Reckoning, Scores};
use crate::model::{Declared, FileError, Group, Problem, Total, Verdict, VerdictKind};

/// Says whether the solution did as declared, if anything was. `results` has an item for each of
/// the problem's cases: `None` if `lazy` left it out.
pub fn solution(
    entry: &Entry,
    results: Vec<Option<CaseResult>>,
    grader: &Grader,
    emit: &mut Listener,
) -> bool {
    let (problem, solution) = (&*entry.problem, entry.solution());
    let (final_verdict, scores) = match score::add_up(problem, &results, grader) {
        Ok(Reckoning { verdict, scores }) => (verdict, scores),
        Err(error) => {
            emit(Event::Error(FileError::at(None, &error.context(solution.name.clone()))));
            (Verdict::JudgeError, None)
        }
    };
    let mut summary = Summary::default();
    if let Some(scores) = &scores {
        summary.total = Some(scores.total);
        summary.groups = of_subtasks(problem, scores);
    }

    if let Some(declared) = &solution.declared {
        let performance = Performance {
            problem,
            results: &results,
            scores: scores.as_ref(),
            final_verdict,
            was_built: entry.build_log.is_none(),
        };
        summary.breach = performance.breach(declared);
        summary.is_excused = performance.is_excused(declared);
        if summary.breach.is_none()
            && let Some(remark) = short_of_accepted(declared, &performance)
                .or_else(|| accepted_after_all(declared, &performance))
        {
            emit(Event::Warning(format!("{}: {} {remark}", problem.name, solution.name)));
        }
    }
    let is_as_declared = summary.breach.is_none();
    emit(Event::Finished(summary));

    // Only an objective has bests, and under one no case is left out.
    let results: Vec<CaseResult> = results.into_iter().flatten().collect();
    if let Err(error) = keep::bests(problem, &results) {
        emit(Event::Error(FileError::at(None, &error)));
    }
    is_as_declared
}

/// The points of the groups that hold cases.
fn of_subtasks(problem: &Problem, scores: &Scores) -> Vec<(String, Total)> {
    let subtasks = problem.groups.as_ref().map_or(Vec::new(), Group::subtasks);
    let mut groups = scores.groups.clone();
    groups.retain(|(name, _)| subtasks.iter().any(|subtask| subtask.name == *name));
    groups
}

/// What an accepted solution lacks, although the rules of the groups let it pass.
fn short_of_accepted(declared: &Declared, performance: &Performance) -> Option<String> {
    if !declared.is_accepted() {
        return None;
    }
    if let Some(Scores { total, .. }) = performance.scores
        && total.max.is_some_and(|max| score::exceeds(max, Some(total.points)))
    {
        return Some(format!("scores {total}, which is short of the full score"));
    }
    let (case, result) =
        performance.cases().find(|(case, result)| !declared.permits(&case.name, result.verdict))?;
    Some(format!("gets {} on {}, which the grader overlooks", result.verdict, case.name))
}

/// A remark if a solution fails some case as its label says, but the grader accepts it.
fn accepted_after_all(declared: &Declared, performance: &Performance) -> Option<String> {
    let expected = &declared.final_verdicts;
    let must_fail = !expected.is_empty() && !expected.contains(&VerdictKind::Right);
    let is_accepted = performance.final_verdict == Verdict::Accepted;
    (must_fail && is_accepted && !performance.problem.is_partial)
        .then(|| "fails a case as declared, but the grader accepts it".to_owned())
}
