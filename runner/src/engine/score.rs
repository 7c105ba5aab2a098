//! Adds up a solution's points. Nothing here touches the machine.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail, ensure};

use crate::model::{
    Aggregation, CheckerPoints, Group, Member, Passes, Problem, Score, Total, Verdict,
};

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
    pub passes: bool,
    /// Each group but the outermost, after its own members.
    pub groups: Vec<(String, Total)>,
}

/// `results` follow the problem's cases. `None` if the problem gives no points, and an error if
/// the checker gave some that the groups do not allow.
pub fn add_up(problem: &Problem, results: &[CaseResult]) -> Result<Option<Scores>> {
    if problem.settings.objective.is_some() {
        let accepted = Vec::from_iter(results.iter().filter(|result| result.is_accepted()));
        let points = accepted.iter().filter_map(|result| result.score).map(Score::value).sum();
        let (total, passes) = (Total { points, max: None }, accepted.len() == results.len());
        return Ok(Some(Scores { total, passes, groups: Vec::new() }));
    }
    let Some(root) = problem.groups.as_ref().filter(|_| !problem.is_partial) else {
        return Ok(None);
    };
    let cases = problem.cases.iter().zip(results).map(|(case, result)| {
        let full_score = case.settings.as_deref().unwrap_or(&problem.settings).full_score;
        (&*case.name, (result, full_score))
    });
    let mut tally = Tally { cases: cases.collect(), barred: HashSet::new(), groups: Vec::new() };
    tally.bar_groups(root);
    let Earned { points, passes } = tally.group(root, false)?;
    tally.groups.pop();
    Ok(Some(Scores { total: Total { points, max: root.max_score }, passes, groups: tally.groups }))
}

impl CaseResult {
    fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

#[derive(Clone, Copy)]
struct Earned {
    points: f64,
    passes: bool,
}

struct Tally<'a> {
    /// With the checker's points that are full marks.
    cases: HashMap<&'a str, (&'a CaseResult, f64)>,
    /// The groups that require one that failed, or one that is barred itself.
    barred: HashSet<&'a str>,
    groups: Vec<(String, Total)>,
}

impl<'a> Tally<'a> {
    fn bar_groups(&mut self, root: &'a Group) {
        let has_failure = |group: &&Group| {
            let mut cases = group.all().into_iter().flat_map(Group::cases);
            cases.any(|case| !self.cases[case].0.is_accepted())
        };
        let all = root.all();
        let mut unmet = Vec::from_iter(all.iter().copied().filter(has_failure));
        while let Some(failed) = unmet.pop() {
            let dependents = all.iter().filter(|group| group.requires.contains(&failed.name));
            unmet.extend(dependents.filter(|group| self.barred.insert(&group.name)));
        }
    }

    /// A group that `is_skipped` comes after a failure that ended the judging.
    fn group(&mut self, group: &Group, is_skipped: bool) -> Result<Earned> {
        let is_skipped = is_skipped || self.barred.contains(&*group.name);
        let (mut counted, mut has_stopped) = (Vec::new(), is_skipped);
        for member in &group.members {
            let (earned, counts) = match member {
                Member::Case { .. } if has_stopped => continue,
                Member::Case { name, worth } => (self.case(name, *worth, group)?, true),
                Member::Group(inner) => (self.group(inner, has_stopped)?, !inner.is_ignored),
            };
            counted.extend((counts && !has_stopped).then_some(earned));
            has_stopped |= group.stops_at_failure && !earned.passes;
        }
        let was_never_judged = has_stopped && counted.is_empty();
        let passes = !was_never_judged
            && match group.passes {
                Passes::IfAllDo => counted.iter().all(|earned| earned.passes),
                Passes::IfAnyDoes => counted.iter().any(|earned| earned.passes),
                Passes::Always => true,
            };
        let points = match group.aggregation {
            Aggregation::PassFail => group.max_score.filter(|_| passes).unwrap_or(0.0),
            other => other.of(&Vec::from_iter(counted.iter().map(|earned| earned.points))),
        };
        let total = Total { points, max: group.max_score };
        let name = if group.name.is_empty() { "the problem" } else { &group.name };
        ensure!(!exceeds(points, total.max), "the points of {name} add up to {total}");
        self.groups.push((group.name.clone(), total));
        Ok(Earned { points, passes })
    }

    fn case(&self, name: &str, worth: Option<f64>, group: &Group) -> Result<Earned> {
        let (result, full_score) = self.cases[name];
        let passes = result.is_accepted();
        if let Some(points) = group.reject_score.filter(|_| !passes) {
            return Ok(Earned { points, passes });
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
            _ if !passes => 0.0,
            (None, Some(worth), _) => worth,
            (_, None, _) if group.is_ignored => 0.0,
            (_, None, _) => bail!("the checker gave {name} no points, and only it can"),
        };
        Ok(Earned { points: if group.max_score == Some(0.0) { 0.0 } else { points }, passes })
    }
}

/// Whether `a` is more than `b`, by more than sums and printed decimals account for.
pub fn exceeds(a: f64, b: Option<f64>) -> bool {
    b.is_some_and(|b| a - b > 1e-6 * b.abs().max(1.0))
}
