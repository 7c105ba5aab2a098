//! The groups of the legacy format, in which every folder is a group and inherits every key.

use anyhow::{Result, bail};

use super::arguments::ValidatorArgs;
use super::data::{DataFolder, DataItem};
use crate::model::{Aggregation, CheckerPoints, FailureChoice, Group, GroupMember, Passes};
use crate::packages::yaml::Node;

#[derive(Clone, Copy)]
pub struct LegacyRules {
    /// Otherwise the groups only choose the final verdict, and their points have no bound.
    pub is_scoring: bool,
    /// The output validator gives each case its points.
    pub validator_scores: bool,
    /// The lowest score is the best.
    pub is_minimised: bool,
}

/// The `range` of a group's score. A bound is `None` if it is infinite.
#[derive(Default)]
struct ScoreRange {
    lowest: Option<f64>,
    highest: Option<f64>,
}

impl LegacyRules {
    pub fn group(self, folder: &DataFolder) -> Result<Group> {
        let mut group = Group {
            name: folder.name.clone(),
            stops_at_failure: true,
            reject_score: Some(number(folder, "reject_score", 0.0)?),
            checker_points: CheckerPoints::Absolute,
            failure: FailureChoice::Worst,
            ..Group::default()
        };
        if let Some(node) = folder.keys.get(&["on_reject"]) {
            group.stops_at_failure = node.choice(&[("break", true), ("continue", false)])?;
        }
        if let Some(node) = folder.keys.get(&["grading"]) {
            group.has_custom_grader = node.choice(&[("default", false), ("custom", true)])?;
        }
        if let Some(node) = folder.keys.get(&["grader_flags"]) {
            group.grader_args = ValidatorArgs::default().and(Some(node))?.words();
            if !group.has_custom_grader {
                apply_grader_flags(&mut group, node)?;
            }
        }
        group.members = self.members(folder, &group)?;
        group.max_score = self.max_score(folder, &group)?;
        Ok(group)
    }

    /// The score that a partially accepted solution must not reach.
    pub fn best_score(self, data: &DataFolder, root: &Group) -> Result<Option<f64>> {
        match self.is_minimised {
            true => Ok(range(data.keys.get(&["range"]))?.lowest),
            false => Ok(root.max_score),
        }
    }

    fn members(self, folder: &DataFolder, group: &Group) -> Result<Vec<GroupMember>> {
        let accept_score = number(folder, "accept_score", 1.0)?;
        let worth = (!self.validator_scores).then_some(accept_score);
        let ignores_sample =
            !group.has_custom_grader && group.grader_args.iter().any(|arg| arg == "ignore_sample");
        let mut members = Vec::new();
        for item in &folder.items {
            match item {
                DataItem::Case(entry) => {
                    members.push(GroupMember::Case { name: entry.case.name.clone(), worth });
                }
                DataItem::Folder(inner) if inner.is_judged() && !inner.cases().is_empty() => {
                    let is_ignored = ignores_sample && inner.name == "sample";
                    members.push(GroupMember::Group(Group { is_ignored, ..self.group(inner)? }));
                }
                DataItem::Folder(_) => {}
            }
        }
        Ok(members)
    }

    /// Its own `range`, or else what its members can reach, or else the `range` that it inherits.
    fn max_score(self, folder: &DataFolder, group: &Group) -> Result<Option<f64>> {
        let own = range(folder.own_key("range"))?.highest;
        let inherited = range(folder.keys.get(&["range"]))?.highest;
        let is_computable = !self.validator_scores && !group.has_custom_grader;
        let reachable = group.reachable().filter(|_| is_computable);
        Ok(own.or(reachable).or(inherited).filter(|_| self.is_scoring && !self.is_minimised))
    }
}

/// Does to the group what these flags do to Kattis's default grader.
fn apply_grader_flags(group: &mut Group, flags: &Node) -> Result<()> {
    for flag in group.grader_args.clone() {
        match &*flag {
            "sum" => group.aggregation = Aggregation::Sum,
            "avg" => group.aggregation = Aggregation::Average,
            "min" => group.aggregation = Aggregation::Min,
            "max" => group.aggregation = Aggregation::Max,
            "always_accept" => group.passes = Passes::Always,
            "accept_if_any_accepted" => group.passes = group.passes.max(Passes::IfAnyDoes),
            "worst_error" | "no_errors" => group.failure = FailureChoice::Worst,
            "first_error" => group.failure = FailureChoice::First,
            // It is about a member, and is applied with the members.
            "ignore_sample" => {}
            _ => bail!(flags.error(format!("has {flag:?}, which the default grader lacks"))),
        }
    }
    Ok(())
}

fn number(folder: &DataFolder, key: &str, default: f64) -> Result<f64> {
    folder.keys.get(&[key]).map_or(Ok(default), Node::number)
}

fn range(node: Option<&Node>) -> Result<ScoreRange> {
    let Some(node) = node else { return Ok(ScoreRange::default()) };
    let finite = |bound: f64| bound.is_finite().then_some(bound);
    let bounds: Vec<_> = node.text()?.split_whitespace().map(str::parse).collect();
    match bounds[..] {
        [Ok(low), Ok(high)] if low <= high => {
            Ok(ScoreRange { lowest: finite(low), highest: finite(high) })
        }
        _ => Err(node.unexpected("two numbers, such as 0 100")),
    }
}
