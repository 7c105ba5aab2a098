//! Holds a labelled solution to what was declared of it.

use super::event::Entry;
use super::score::{CaseResult, Scores, exceeds};
use crate::model::{Case, Outcome, Points, Problem, Rule, ScoreRule, Verdict};

/// How the solution did not do as declared, if it did not.
pub fn breach(entry: &Entry, results: &[CaseResult], scores: Option<&Scores>) -> Option<String> {
    let declared = entry.solution().declared.as_ref()?;
    if entry.build_log.is_some() {
        let is_own_fault = results.iter().any(|result| result.verdict == Verdict::CompileError);
        return Some(if is_own_fault { "it did not compile" } else { "it was not run" }.to_owned());
    }
    let broken = |rule| of_rule(rule, &declared.label, &entry.problem, results, scores);
    declared.rules.iter().find_map(broken)
}

fn of_rule(
    rule: &Rule,
    label: &str,
    problem: &Problem,
    results: &[CaseResult],
    scores: Option<&Scores>,
) -> Option<String> {
    let is_covered = |(case, _): &(&Case, _)| rule.covers(&case.name);
    let covered = Vec::from_iter(problem.cases.iter().zip(results).filter(is_covered));
    let pattern = rule.scope.as_ref().map(|scope| &*scope.pattern);
    if let Some((case, result)) = covered.iter().find(|(_, result)| !rule.permits(result.verdict)) {
        let (verdict, author) = (result.verdict, pattern.unwrap_or(label));
        return Some(format!("{verdict} on {}, which `{author}` does not permit", case.name));
    }
    // The cases that were left out may be the ones that meet the rest.
    if problem.is_partial {
        return None;
    }
    let no_case = pattern.map_or("no case".to_owned(), |pattern| format!("no case of `{pattern}`"));
    let mut outcomes = covered.iter().filter_map(|(_, result)| Outcome::of(result.verdict));
    if !rule.required.is_empty() && !outcomes.any(|outcome| rule.required.contains(&outcome)) {
        let codes = Vec::from_iter(rule.required.iter().map(|outcome| outcome.verdict().code()));
        return Some(format!("{no_case} gives it {}", codes.join(" or ")));
    }
    if let Some(message) = &rule.message
        && !covered.iter().any(|(_, result)| result.message.contains(message))
    {
        return Some(format!("{no_case} has {message:?} in the checker's message"));
    }
    match (rule.score?, scores) {
        (_, None) => Some("a score is declared for it, but it has none".to_owned()),
        (wanted, Some(scores)) => of_score(rule, wanted, scores),
    }
}

fn of_score(rule: &Rule, wanted: ScoreRule, scores: &Scores) -> Option<String> {
    let is_outside = |points, low, high| exceeds(low, Some(points)) || exceeds(points, Some(high));
    let (low, high) = match wanted {
        ScoreRule::Between(low, high) => (low, high),
        ScoreRule::Partial(_) if !scores.passes => return Some("it is not accepted".to_owned()),
        ScoreRule::Partial(best) => {
            let is_best = best.is_some_and(|best| !is_outside(scores.total.points, best, best));
            return is_best.then(|| "it has the full score".to_owned());
        }
    };
    let mut totals = match &rule.scope {
        None => vec![(String::new(), scores.total)],
        Some(scope) if scope.groups.is_empty() => {
            return Some(format!("a score is declared for `{}`, which is no group", scope.pattern));
        }
        Some(scope) => {
            let meant = scores.groups.iter().filter(|(name, _)| scope.groups.contains(name));
            meant.map(|(name, total)| (format!(" on {name}"), *total)).collect()
        }
    };
    totals.retain(|(_, total)| is_outside(total.points, low, high));
    let (place, total) = totals.first()?;
    let up_to = if low == high { String::new() } else { format!(" to {}", Points(high)) };
    Some(format!("it scores {}{place}, not {}{up_to}", Points(total.points), Points(low)))
}
