//! Adds up a solution's points, and works out its final verdict, by the rules of the groups.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail, ensure};

use super::grader::{Earned, Grader};
use crate::model::{
    Aggregation, CheckerPoints, FailureChoice, Group, GroupMember, Passes, Problem, Score,
    Settings, Total, Verdict,
};

/// The order in which Kattis's default grader prefers failures, after those of the judging.
const WORST_FIRST: [Verdict; 5] = [
    Verdict::RuntimeError,
    Verdict::MemoryLimit,
    Verdict::TimeLimit,
    Verdict::OutputLimit,
    Verdict::WrongAnswer,
];

pub struct CaseResult {
    pub verdict: Verdict,
    pub message: String,
    pub score: Option<Score>,
}

/// What a solution earned.
#[derive(Clone, Debug)]
pub struct Scores {
    pub total: Total,
    /// By the rules of the groups, which may forgive a failed case.
    pub verdict: Verdict,
    /// Each group but the outermost, after its own members.
    pub groups: Vec<(String, Total)>,
}

/// `results` has an item for each of the problem's cases, which is `None` if it was not run.
///
/// Gives `None` if the problem has no points, and an error if the checker gave some that the
/// groups do not allow.
pub fn add_up(
    problem: &Problem,
    results: &[Option<CaseResult>],
    grader: &Grader,
) -> Result<Option<Scores>> {
    if problem.settings.objective.is_some() {
        let accepted = results.iter().flatten().filter(|result| result.is_accepted());
        let points = accepted.filter_map(|result| result.score).map(Score::value).sum();
        let total = Total { points, max: None };
        return Ok(Some(Scores { total, verdict: first_failure(results), groups: Vec::new() }));
    }
    match &problem.groups {
        Some(root) if !problem.is_partial => of_groups(root, problem, results, grader).map(Some),
        _ => Ok(None),
    }
}

/// The one verdict that a judge would give, for a solution that has no [`Scores`].
pub fn final_verdict(
    problem: &Problem,
    results: &[Option<CaseResult>],
    grader: &Grader,
) -> Verdict {
    let root = problem.package.as_ref().and_then(|package| package.verdict_groups.as_ref());
    match root.filter(|_| !problem.is_partial) {
        Some(root) => of_groups(root, problem, results, grader)
            .map_or(Verdict::JudgeError, |scores| scores.verdict),
        None => first_failure(results),
    }
}

fn first_failure(results: &[Option<CaseResult>]) -> Verdict {
    let failed = results.iter().flatten().find(|result| !result.is_accepted());
    failed.map_or(Verdict::Accepted, |result| result.verdict)
}

fn of_groups(
    root: &Group,
    problem: &Problem,
    results: &[Option<CaseResult>],
    grader: &Grader,
) -> Result<Scores> {
    let mut cases = HashMap::new();
    for (case, result) in problem.cases.iter().zip(results) {
        if let Some(result) = result {
            let full_score = case.settings.as_deref().unwrap_or(&problem.settings).full_score;
            cases.insert(&*case.name, RunCase { result, full_score });
        }
    }
    let mut sheet = ScoreSheet {
        barred: barred_groups(root, &cases),
        cases,
        grader,
        settings: &problem.settings,
        groups: Vec::new(),
    };
    let Earned { verdict, points } = sheet.group(root, false)?;
    // The last entry is the root itself.
    sheet.groups.pop();
    Ok(Scores { total: Total { points, max: root.max_score }, verdict, groups: sheet.groups })
}

impl CaseResult {
    fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

#[derive(Clone, Copy)]
struct RunCase<'a> {
    result: &'a CaseResult,
    /// The checker's points that are full marks.
    full_score: f64,
}

/// The names of the groups that require one that has a failure, or one that is barred itself.
fn barred_groups<'a>(root: &'a Group, cases: &HashMap<&str, RunCase>) -> HashSet<&'a str> {
    let has_failed = |name| cases.get(name).is_some_and(|case| !case.result.is_accepted());
    let has_failure =
        |group: &'a Group| group.all().into_iter().flat_map(Group::cases).any(has_failed);
    let all = root.all();
    let mut unmet: Vec<&Group> = all.iter().copied().filter(|group| has_failure(group)).collect();
    let mut barred = HashSet::new();
    while let Some(failed) = unmet.pop() {
        for &dependent in all.iter().filter(|group| group.requires.contains(&failed.name)) {
            if barred.insert(&*dependent.name) {
                unmet.push(dependent);
            }
        }
    }
    barred
}

struct ScoreSheet<'a> {
    /// The cases that were run, by name.
    cases: HashMap<&'a str, RunCase<'a>>,
    barred: HashSet<&'a str>,
    grader: &'a Grader,
    settings: &'a Settings,
    /// The groups that have been added up so far.
    groups: Vec<(String, Total)>,
}

impl ScoreSheet<'_> {
    /// A group that `is_skipped` comes after a failure that ended the judging.
    fn group(&mut self, group: &Group, is_skipped: bool) -> Result<Earned> {
        let mut has_stopped = is_skipped || self.barred.contains(&*group.name);
        let mut has_left_out = false;
        let mut counted = Vec::new();
        for member in &group.members {
            let (earned, is_ignored) = match member {
                GroupMember::Case { name, worth } => match self.cases.get(&**name) {
                    Some(&case) if !has_stopped => (of_case(name, case, *worth, group)?, false),
                    _ => {
                        has_left_out = true;
                        continue;
                    }
                },
                GroupMember::Group(inner) => (self.group(inner, has_stopped)?, inner.is_ignored),
            };
            if !has_stopped && !is_ignored {
                counted.push(earned);
            }
            has_stopped |= group.stops_at_failure && !earned.passes();
        }

        let earned = if counted.is_empty() && (has_stopped || has_left_out) {
            // It was never judged, so it neither passes nor has a failure of its own.
            Earned { verdict: Verdict::Missing, points: 0.0 }
        } else if group.has_custom_grader {
            self.grader.grade(group, &counted, self.settings)?
        } else {
            by_rules(group, &counted)
        };
        let total = Total { points: earned.points, max: group.max_score };
        ensure!(
            !exceeds(total.points, total.max),
            "the points of {} add up to {total}{}",
            group.title(),
            self.advice_on_excess(group)
        );
        self.groups.push((group.name.clone(), total));
        Ok(earned)
    }

    /// The end of the message for a legacy group whose cases have both fixed and given points.
    fn advice_on_excess(&self, group: &Group) -> &'static str {
        let has_both = |member: &GroupMember| match member {
            GroupMember::Case { name, worth: Some(_) } => {
                self.cases.get(&**name).is_some_and(|case| case.result.score.is_some())
            }
            _ => false,
        };
        if group.checker_points == CheckerPoints::Absolute && group.members.iter().any(has_both) {
            "; an output validator that writes scores needs `validation: custom score` in problem.yaml"
        } else {
            ""
        }
    }
}

/// What a group without a custom grader makes of the members that count.
fn by_rules(group: &Group, members: &[Earned]) -> Earned {
    let passes = match group.passes {
        Passes::IfAllDo => members.iter().all(Earned::passes),
        Passes::IfAnyDoes => members.iter().any(Earned::passes),
        Passes::Always => true,
    };
    let mut failures = members.iter().filter(|member| !member.passes());
    let rank = |member: &&Earned| WORST_FIRST.iter().position(|&other| other == member.verdict);
    let failure = match group.failure {
        FailureChoice::First => failures.next(),
        FailureChoice::Worst => failures.min_by_key(rank),
    };
    let verdict = match failure {
        _ if passes => Verdict::Accepted,
        Some(member) => member.verdict,
        None => Verdict::Missing,
    };

    let each: Vec<f64> = members.iter().map(|member| member.points).collect();
    let points = match group.aggregation {
        Aggregation::PassFail if passes => group.max_score.unwrap_or(0.0),
        aggregation => aggregation.of(&each),
    };
    Earned { verdict, points }
}

fn of_case(name: &str, case: RunCase, worth: Option<f64>, group: &Group) -> Result<Earned> {
    let RunCase { result, full_score } = case;
    let verdict = result.verdict;
    if !result.is_accepted()
        && let Some(points) = group.reject_score
    {
        return Ok(Earned { verdict, points });
    }
    let is_strict = group.checker_points == CheckerPoints::UpToWorth && !group.is_ignored;
    ensure!(
        !(is_strict && result.score.is_some() && group.aggregation == Aggregation::PassFail),
        "the checker gave {name} a score, but {} is a pass-fail group",
        group.name
    );
    let points = match (result.score, worth, group.checker_points) {
        (Some(Score::Share(share)), Some(worth), _) => share * worth,
        (Some(Score::Points(points)), Some(worth), CheckerPoints::OfFullScore) => {
            if points >= full_score { worth } else { worth * points / full_score }
        }
        (Some(Score::Points(points)), ..) if is_strict && exceeds(points, worth) => {
            let total = Total { points, max: worth };
            bail!("the checker gave {name} more than it is worth: {total}")
        }
        (Some(Score::Points(points)), ..) => points,
        _ if !result.is_accepted() => 0.0,
        (None, Some(worth), _) => worth,
        (_, None, _) if group.is_ignored => 0.0,
        (_, None, _) => bail!("the checker gave {name} no points, and only it can"),
    };
    let is_worthless = group.max_score == Some(0.0) && !group.has_custom_grader;
    Ok(Earned { verdict, points: if is_worthless { 0.0 } else { points } })
}

/// Whether `points` are more than `bound`, by more than sums and printed decimals account for.
pub fn exceeds(points: f64, bound: Option<f64>) -> bool {
    bound.is_some_and(|bound| points - bound > 1e-6 * bound.abs().max(1.0))
}
