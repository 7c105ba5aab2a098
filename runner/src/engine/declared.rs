//! Holds a labelled solution to what was declared of it.

use super::score::{CaseResult, Scores, exceeds};
use crate::model::{
    Case, Declared, Points, Problem, Rule, ScoreRule, Solution, Total, Verdict, VerdictKind,
};

/// Whether [`Performance::is_excused`] can hold for a solution although a case breaks its label.
pub fn may_be_excused(solution: &Solution, problem: &Problem) -> bool {
    let Some(declared) = &solution.declared else { return false };
    let can_forgive = problem.verdict_groups().is_some_and(|root| root.can_forgive());
    let survives_failure = |&kind: &VerdictKind| kind != VerdictKind::Right || can_forgive;
    declared.may_not_compile || declared.final_verdicts.iter().any(survives_failure)
}

/// All that is known of how a solution did.
pub struct Performance<'a> {
    pub problem: &'a Problem,
    /// One for each of the problem's cases, which is `None` if it was not run.
    pub results: &'a [Option<CaseResult>],
    pub scores: Option<&'a Scores>,
    /// The one verdict that the package's judge would give.
    pub final_verdict: Verdict,
    pub was_built: bool,
}

impl Performance<'_> {
    /// Whether the label is met by the final verdict, whatever single cases got.
    pub fn is_excused(&self, declared: &Declared) -> bool {
        if !self.was_built {
            return declared.may_not_compile && self.has_compile_error();
        }
        let was_judged = self.cases().all(|(_, result)| VerdictKind::of(result.verdict).is_some());
        let kind = VerdictKind::of(self.final_verdict);
        was_judged && kind.is_some_and(|kind| declared.final_verdicts.contains(&kind))
    }

    /// How the solution did not do as declared, if it did not.
    pub fn breach(&self, declared: &Declared) -> Option<String> {
        let is_excused = self.is_excused(declared);
        if !self.was_built {
            let cause = if self.has_compile_error() { "did not compile" } else { "was not run" };
            return (!is_excused).then(|| format!("it {cause}"));
        }
        let of_rules = declared.rules.iter().find_map(|rule| {
            let of_verdicts = self.of_verdicts(rule, &declared.label).filter(|_| !is_excused);
            of_verdicts.or_else(|| self.of_message(rule)).or_else(|| self.of_score(rule))
        });
        of_rules.or_else(|| self.of_grader(declared).filter(|_| !is_excused))
    }

    /// A custom grader may reject a solution that passes every case.
    fn of_grader(&self, declared: &Declared) -> Option<String> {
        let is_rejected = VerdictKind::of(self.final_verdict)? != VerdictKind::Right;
        (is_rejected && declared.is_accepted())
            .then(|| format!("the grader gives it {}", self.final_verdict))
    }

    fn has_compile_error(&self) -> bool {
        self.cases().any(|(_, result)| result.verdict == Verdict::CompileError)
    }

    /// The cases that were run.
    pub fn cases(&self) -> impl Iterator<Item = (&Case, &CaseResult)> {
        let all = self.problem.cases.iter().zip(self.results);
        all.filter_map(|(case, result)| Some((case, result.as_ref()?)))
    }

    fn covered_by(&self, rule: &Rule) -> impl Iterator<Item = (&Case, &CaseResult)> {
        self.cases().filter(|(case, _)| rule.covers(&case.name))
    }

    fn of_verdicts(&self, rule: &Rule, label: &str) -> Option<String> {
        let mut kinds = Vec::new();
        for (case, CaseResult { verdict, .. }) in self.covered_by(rule) {
            if !rule.permits(*verdict) {
                let author = rule.scope.as_ref().map_or(label, |scope| &scope.pattern);
                return Some(format!(
                    "{verdict} on {}, which `{author}` does not permit",
                    case.name
                ));
            }
            kinds.extend(VerdictKind::of(*verdict));
        }
        let is_met = rule.required.is_empty() || kinds.iter().any(|k| rule.required.contains(k));
        // A case that was not selected may be the one that has the required verdict.
        if is_met || self.problem.is_partial {
            return None;
        }
        let codes: Vec<&str> = rule.required.iter().map(|kind| kind.verdict().code()).collect();
        Some(format!("{} gives it {}", no_case(rule), codes.join(" or ")))
    }

    fn of_message(&self, rule: &Rule) -> Option<String> {
        let message = rule.message.as_ref()?;
        let is_met = self.covered_by(rule).any(|(_, result)| result.message.contains(message));
        if is_met || self.problem.is_partial {
            return None;
        }
        Some(format!("{} has {message:?} in the checker's message", no_case(rule)))
    }

    fn of_score(&self, rule: &Rule) -> Option<String> {
        let wanted = rule.score.filter(|_| !self.problem.is_partial)?;
        let Some(scores) = self.scores else {
            return Some("a score is declared for it, but it has none".to_owned());
        };
        match wanted {
            ScoreRule::Partial { .. } if self.final_verdict != Verdict::Accepted => {
                Some("it is not accepted".to_owned())
            }
            ScoreRule::Partial { best } => {
                let is_best = best.is_some_and(|best| is_between(scores.total, best, best));
                is_best.then(|| "it has the full score".to_owned())
            }
            ScoreRule::Between { low, high } => of_range(rule, scores, low, high),
        }
    }
}

fn no_case(rule: &Rule) -> String {
    match &rule.scope {
        Some(scope) => format!("no case of `{}`", scope.pattern),
        None => "no case".to_owned(),
    }
}

fn is_between(total: Total, low: f64, high: f64) -> bool {
    !exceeds(low, Some(total.points)) && !exceeds(total.points, Some(high))
}

/// Names the first score that the rule is about and that lies outside its range.
fn of_range(rule: &Rule, scores: &Scores, low: f64, high: f64) -> Option<String> {
    let range = match low == high {
        true => Points(low).to_string(),
        false => format!("{} to {}", Points(low), Points(high)),
    };
    let Some(scope) = &rule.scope else {
        let is_outside = !is_between(scores.total, low, high);
        return is_outside
            .then(|| format!("it scores {}, not {range}", Points(scores.total.points)));
    };
    if scope.groups.is_empty() {
        return Some(format!("a score is declared for `{}`, which is no group", scope.pattern));
    }
    let mut meant = scores.groups.iter().filter(|(name, _)| scope.groups.contains(name));
    let (name, total) = meant.find(|(_, total)| !is_between(*total, low, high))?;
    Some(format!("it scores {} on {name}, not {range}", Points(total.points)))
}
