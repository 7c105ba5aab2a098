//! Works out what a solution's results come to, once it has had its cases.

use super::build::Programs;
use super::declared::Performance;
use super::event::{Entry, Event, Listener, Summary};
use super::grader::Grader;
use super::keep;
use super::score::{self, CaseResult, Scores};
use crate::base::Cancel;
use crate::model::{Declared, FileError, Group, Problem, Total, Verdict, VerdictKind};

pub struct Finisher {
    grader: Grader,
}

impl Finisher {
    pub fn of(programs: &Programs, cancel: &Cancel) -> Self {
        Self { grader: Grader::of(programs, cancel) }
    }

    /// `results` has an item for each of the problem's cases: `None` if `lazy` left it out.
    pub fn solution(&self, entry: &Entry, results: Vec<Option<CaseResult>>, emit: &mut Listener) {
        let (problem, solution) = (&*entry.problem, entry.solution());
        let scores = match score::add_up(problem, &results, &self.grader) {
            Ok(scores) => scores,
            Err(error) => {
                emit(Event::Error(FileError::at(None, &error.context(solution.name.clone()))));
                None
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
                final_verdict: match &scores {
                    Some(scores) => scores.verdict,
                    None => score::final_verdict(problem, &results, &self.grader),
                },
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
        emit(Event::Finished(summary));

        // Only an objective has bests, and under one no case is left out.
        let results: Vec<CaseResult> = results.into_iter().flatten().collect();
        if let Err(error) = keep::bests(problem, &results) {
            emit(Event::Error(FileError::at(None, &error)));
        }
    }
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
