//! The `lazy` setting: which of a solution's cases an earlier failure has made needless.
//!
//! Each case is run to help answer some [`Question`]s, such as "what does its group earn?". A
//! result may settle such a question. A case is needless when each of its questions is settled by
//! an earlier case.
//!
//! So only earlier cases decide, and a needless case settles nothing that is not settled already.
//! That is why the same cases are left out however many run at once.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};

use super::score::CaseResult;
use crate::base::Cancel;
use crate::model::{Aggregation, Group, Passes, Problem, Rule, Solution, VerdictKind};

enum Question {
    /// Is every case accepted? Asked of the cases that earn no points.
    AllAccepted,
    /// What does this group earn, which any failure decides?
    GroupUntilFailure,
    /// What does this group earn, which a failure decides if it has no partial score?
    GroupUntilZero,
    /// What do the cases earn, where each one counts whatever the others do?
    EveryScore,
    /// Does the solution do as this rule of its label says?
    Rule(Rule),
}

pub struct Lazy {
    questions: Vec<Question>,
    /// For each case, the indices of its questions.
    asked_by_case: Vec<Vec<usize>>,
    progress: Mutex<Progress>,
}

struct Progress {
    /// For each question, the first case that is known to settle it.
    settled_by: Vec<Option<usize>>,
    /// The cases that are under way, each with the token that ends it.
    running: HashMap<usize, Cancel>,
}

impl Lazy {
    pub fn new(problem: &Problem, solution: &Solution) -> Self {
        let index_of: HashMap<&str, usize> =
            problem.cases.iter().enumerate().map(|(index, case)| (&*case.name, index)).collect();
        let mut asked_by_case = vec![Vec::new(); problem.cases.len()];
        let mut questions = Vec::new();

        for group in deciding_groups(problem).into_iter().flat_map(Group::all) {
            // A case that was not selected has no index.
            for &index in group.cases().filter_map(|name| index_of.get(name)) {
                asked_by_case[index].push(questions.len());
            }
            questions.push(Question::about(group));
        }
        // The cases that are in no group share one question.
        for asked in asked_by_case.iter_mut().filter(|asked| asked.is_empty()) {
            asked.push(questions.len());
        }
        questions.push(match problem.settings.objective {
            Some(_) => Question::EveryScore,
            None => Question::AllAccepted,
        });
        for rule in solution.declared.iter().flat_map(|declared| &declared.rules) {
            for (case, asked) in problem.cases.iter().zip(&mut asked_by_case) {
                if rule.covers(&case.name) {
                    asked.push(questions.len());
                }
            }
            questions.push(Question::Rule(rule.clone()));
        }

        let progress =
            Progress { settled_by: vec![None; questions.len()], running: HashMap::new() };
        Self { questions, asked_by_case, progress: Mutex::new(progress) }
    }

    /// The token to run a case under, unless the case is needless already. The token is cancelled
    /// as soon as it becomes so.
    pub fn start(&self, case: usize, cancel: &Cancel) -> Option<Cancel> {
        let mut progress = self.progress();
        if self.is_settled(case, &progress) {
            return None;
        }
        let token = cancel.child();
        progress.running.insert(case, token.clone());
        Some(token)
    }

    /// Takes a case's result, and ends the runs that it makes needless.
    pub fn finish(&self, case: usize, result: &CaseResult) {
        let mut progress = self.progress();
        progress.running.remove(&case);
        for &question in &self.asked_by_case[case] {
            let is_first = progress.settled_by[question].is_none_or(|other| case < other);
            if is_first && self.questions[question].is_settled_by(result) {
                progress.settled_by[question] = Some(case);
            }
        }
        for (&other, token) in &progress.running {
            if self.is_settled(other, &progress) {
                token.cancel();
            }
        }
    }

    /// The answer is final once every earlier case has finished.
    pub fn is_needless(&self, case: usize) -> bool {
        self.is_settled(case, &self.progress())
    }

    fn is_settled(&self, case: usize, progress: &Progress) -> bool {
        self.asked_by_case[case]
            .iter()
            .all(|&question| progress.settled_by[question].is_some_and(|settling| settling < case))
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().expect("no thread panics with this lock")
    }
}

/// The groups that give the points. Without points they matter only if they can forgive a failure.
fn deciding_groups(problem: &Problem) -> Option<&Group> {
    problem.verdict_groups().filter(|root| problem.groups.is_some() || root.can_forgive())
}

impl Question {
    fn about(group: &Group) -> Self {
        if group.stops_at_failure {
            return Self::GroupUntilFailure;
        }
        if group.has_custom_grader || group.passes != Passes::IfAllDo {
            return Self::EveryScore;
        }
        let is_worthless = group.is_ignored || group.max_score == Some(0.0);
        match (group.aggregation, group.reject_score) {
            _ if is_worthless => Self::GroupUntilFailure,
            (Aggregation::PassFail, _) | (Aggregation::Min, Some(0.0)) => Self::GroupUntilFailure,
            (Aggregation::Min, None) => Self::GroupUntilZero,
            _ => Self::EveryScore,
        }
    }

    fn is_settled_by(&self, result: &CaseResult) -> bool {
        // A fault of the judging, or a missing answer, says nothing of the solution.
        let Some(kind) = VerdictKind::of(result.verdict) else { return false };
        let has_failed = kind != VerdictKind::Right;
        match self {
            Self::AllAccepted | Self::GroupUntilFailure => has_failed,
            Self::GroupUntilZero => {
                has_failed && result.score.is_none_or(|score| score.value() == 0.0)
            }
            Self::EveryScore => false,
            Self::Rule(rule) => {
                let is_broken = !rule.permits(result.verdict);
                let has_verdict = rule.required.is_empty() || rule.required.contains(&kind);
                let has_message =
                    rule.message.as_ref().is_none_or(|wanted| result.message.contains(wanted));
                is_broken || (has_failed && has_verdict && has_message)
            }
        }
    }
}
