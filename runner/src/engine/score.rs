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

/// What all of a solution's results come to.
pub struct Reckoning {
    /// The one verdict that a judge would give. The rules of the groups may forgive a failed case.
    pub verdict: Verdict,
    /// `None` if the problem has no points.
    pub scores: Option<Scores>,
}

#[derive(Clone, Debug)]
pub struct Scores {
    pub total: Total,
    /// Each group but the outermost, after its own members.
    pub groups: Vec<(String, Total)>,
}

/// `results` has an item for each of the problem's cases, which is `None` if it was not run.
///
/// It is an error if the checker gave points that the groups do not allow.
pub fn add_up(
    problem: &Problem,
    results: &[Option<CaseResult>],
    grader: &Grader,
) -> Result<Reckoning> {
    if problem.settings.objective.is_some() {
        let accepted = results.iter().flatten().filter(|result| result.is_accepted());
        let points = accepted.filter_map(|result| result.score).map(Score::value).sum();
        let scores = Scores { total: Total { points, max: None }, groups: Vec::new() };
        return Ok(Reckoning { verdict: first_failure(results), scores: Some(scores) });
    }
    match problem.verdict_groups() {
        Some(root) if !problem.is_partial => of_groups(root, problem, results, grader),
        _ => Ok(Reckoning { verdict: first_failure(results), scores: None }),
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
) -> Result<Reckoning> {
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
    let scores = Scores { total: Total { points, max: root.max_score }, groups: sheet.groups };
    Ok(Reckoning { verdict, scores: problem.groups.is_some().then_some(scores) })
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
    let verdict = case.result.verdict;
    if !case.result.is_accepted()
        && let Some(points) = group.reject_score
    {
        return Ok(Earned { verdict, points });
    }
    let points = match case.result.score {
        Some(score) => {
            check_score(name, score, worth, group)?;
            points_of(score, worth, case.full_score, group)
        }
        None => worth.filter(|_| case.result.is_accepted()),
    };
    let points = match points {
        Some(points) => points,
        None if group.is_ignored || !case.result.is_accepted() => 0.0,
        None => bail!("the checker gave {name} no points, and only it can"),
    };
    let is_worthless = group.max_score == Some(0.0) && !group.has_custom_grader;
    Ok(Earned { verdict, points: if is_worthless { 0.0 } else { points } })
}

/// What a checker's score earns. `None` for a share of a case that has no stated worth.
fn points_of(score: Score, worth: Option<f64>, full_score: f64, group: &Group) -> Option<f64> {
    match (score, worth) {
        (Score::Share(share), _) => Some(share * worth?),
        (Score::Points(points), Some(worth))
            if group.checker_points == CheckerPoints::OfFullScore =>
        {
            Some(if points >= full_score { worth } else { worth * points / full_score })
        }
        (Score::Points(points), _) => Some(points),
    }
}

/// Refuses a score that the rules of Kattis 2025-09 forbid.
fn check_score(name: &str, score: Score, worth: Option<f64>, group: &Group) -> Result<()> {
    if group.checker_points != CheckerPoints::UpToWorth || group.is_ignored {
        return Ok(());
    }
    if group.aggregation == Aggregation::PassFail {
        bail!("the checker gave {name} a score, but {} is a pass-fail group", group.name);
    }
    if let Score::Points(points) = score
        && exceeds(points, worth)
    {
        bail!("the checker gave {name} more than it is worth: {}", Total { points, max: worth });
    }
    Ok(())
}

/// Whether `points` are more than `bound`, by more than sums and printed decimals account for.
pub fn exceeds(points: f64, bound: Option<f64>) -> bool {
    bound.is_some_and(|bound| points - bound > 1e-6 * bound.abs().max(1.0))
}
