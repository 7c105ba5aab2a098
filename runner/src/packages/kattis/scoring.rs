//! The groups of a scoring problem, by the legacy rules or by those of 2025-09.

use anyhow::{Result, bail, ensure};

use super::data::{Folder, Item};
use super::metadata::{Metadata, Version};
use crate::model::{Aggregation, CheckerPoints, Group, GroupMember, Passes, Settings};
use crate::packages::Files;
use crate::packages::yaml::Node;

pub fn groups(
    data: &Folder,
    metadata: &Metadata,
    settings: &Settings,
    files: &mut Files,
) -> Result<Option<Group>> {
    if !metadata.is_scoring {
        report_scoring_keys(data, files);
        return Ok(None);
    }
    if is_legacy(data, metadata) {
        let has_validator = settings.checker.is_some() || settings.interactor.is_some();
        let may_score = has_validator && metadata.version == Version::Draft;
        return legacy(data, metadata, metadata.validator_scores || may_score).map(Some);
    }
    let members = data.judged_folders().map(|folder| current(folder).map(GroupMember::Group));
    let root = Group::sum("", members.collect::<Result<_>>()?);
    let names = Vec::from_iter(root.all().into_iter().map(|group| &*group.name));
    check_requirements(data, &names)?;
    Ok(Some(root))
}

/// The score that a partially accepted solution must not reach.
pub fn best(data: &Folder, metadata: &Metadata, root: Option<&Group>) -> Result<Option<f64>> {
    Ok(match is_minimised(metadata)? {
        true => range(data.config.get(&["range"]))?.0,
        false => root.and_then(|root| root.max_score),
    })
}

fn is_minimised(metadata: &Metadata) -> Result<bool> {
    let Some(objective) = metadata.get("grading.objective") else { return Ok(false) };
    choice(objective, &[("max", false), ("min", true)])
}

fn is_legacy(folder: &Folder, metadata: &Metadata) -> bool {
    metadata.version == Version::Legacy
        || folder.has_legacy_file
        || folder.folders().any(|folder| is_legacy(folder, metadata))
}

fn report_scoring_keys(folder: &Folder, files: &mut Files) {
    let keys = ["max_score", "score_aggregation", "require_pass", "accept_score"];
    for key in keys.iter().filter_map(|key| folder.own.as_ref()?.get(key)) {
        files.report(key.error("counts only if problem.yaml has `type: scoring`"));
    }
    folder.folders().for_each(|folder| report_scoring_keys(folder, files));
}

/// Every folder is a group, and inherits every key.
fn legacy(folder: &Folder, metadata: &Metadata, validator_scores: bool) -> Result<Group> {
    let get = |key| folder.config.get(&[key]);
    let number = |key, default| get(key).map_or(Ok(default), Node::number);
    let on_reject = [("break", true), ("continue", false)];
    let mut group = Group {
        name: folder.name.clone(),
        stops_at_failure: get("on_reject").map_or(Ok(true), |node| choice(node, &on_reject))?,
        reject_score: Some(number("reject_score", 0.0)?),
        checker_points: CheckerPoints::Absolute,
        ..Group::default()
    };
    let mut ignores_sample = false;
    if let Some(flags) = get("grader_flags") {
        for flag in flags.text()?.split_whitespace() {
            match flag {
                "sum" => group.aggregation = Aggregation::Sum,
                "avg" => group.aggregation = Aggregation::Average,
                "min" => group.aggregation = Aggregation::Min,
                "max" => group.aggregation = Aggregation::Max,
                "always_accept" => group.passes = Passes::Always,
                "accept_if_any_accepted" => group.passes = group.passes.max(Passes::IfAnyDoes),
                "ignore_sample" => ignores_sample = true,
                // These choose among failures, and a solution's verdict here is its first.
                "worst_error" | "first_error" | "no_errors" => {}
                _ => bail!(flags.error(format!("has {flag:?}, which the default grader lacks"))),
            }
        }
    }

    let worth = (!metadata.validator_scores).then_some(number("accept_score", 1.0)?);
    for item in &folder.items {
        let member = match item {
            Item::Case(entry) => GroupMember::Case { name: entry.case.name.clone(), worth },
            Item::Folder(inner) if inner.entries().is_empty() || !inner.is_judged() => continue,
            Item::Folder(inner) => GroupMember::Group(Group {
                is_ignored: ignores_sample && inner.name == "sample",
                ..legacy(inner, metadata, validator_scores)?
            }),
        };
        group.members.push(member);
    }
    let own = range(folder.own.as_ref().and_then(|own| own.get("range")))?.1;
    let reachable = group.reachable().filter(|_| !validator_scores);
    let max_score = own.or(reachable).or(range(get("range"))?.1);
    Ok(Group { max_score: if is_minimised(metadata)? { None } else { max_score }, ..group })
}

/// The lowest and the highest score, where they are finite.
fn range(node: Option<&Node>) -> Result<(Option<f64>, Option<f64>)> {
    let Some(node) = node else { return Ok((None, None)) };
    let finite = |bound: f64| bound.is_finite().then_some(bound);
    match Vec::from_iter(node.text()?.split_whitespace().map(str::parse))[..] {
        [Ok(low), Ok(high)] if low <= high => Ok((finite(low), finite(high))),
        _ => Err(node.unexpected("two numbers, such as 0 100")),
    }
}

/// A folder is a group if it has a file of its own, and inherits nothing about scores.
fn current(folder: &Folder) -> Result<Group> {
    let get = |key| folder.own.as_ref().and_then(|own| own.get(key));
    let (is_sample, is_secret) = (folder.name == "sample", folder.name == "secret");
    let max_score = match get("max_score") {
        Some(node) if node.text()? == "unbounded" => None,
        Some(node) => match node.number() {
            Ok(points) if points >= 0.0 => Some(points),
            _ => bail!(node.unexpected("a number of points, or `unbounded`")),
        },
        None if is_sample => Some(0.0),
        None => is_secret.then_some(100.0),
    };
    let aggregations = [
        ("pass-fail", Aggregation::PassFail),
        ("sum", Aggregation::Sum),
        ("min", Aggregation::Min),
    ];
    let aggregation = match get("score_aggregation") {
        Some(node) => choice(node, &aggregations)?,
        None if is_secret => Aggregation::Sum,
        None => Aggregation::PassFail,
    };

    let (mut members, mut cases) = (Vec::new(), Vec::new());
    for item in &folder.items {
        match item {
            Item::Case(entry) => cases.push(entry),
            Item::Folder(inner) if inner.own.is_none() => cases.extend(inner.entries()),
            Item::Folder(inner) => members.push(GroupMember::Group(current(inner)?)),
        }
    }
    let name = &folder.name;
    ensure!(
        members.is_empty() || cases.is_empty(),
        "data/{name} has both groups and cases; give each folder in it a test_group.yaml"
    );
    ensure!(
        max_score.is_some() || aggregation != Aggregation::PassFail,
        "data/{name} is a pass-fail group, so its test_group.yaml needs a `max_score`"
    );
    let sharers = if aggregation == Aggregation::Sum { cases.len() as f64 } else { 1.0 };
    let worth = max_score.map(|points| points / sharers);
    members.extend(
        cases.iter().map(|entry| GroupMember::Case { name: entry.case.name.clone(), worth }),
    );
    let required = get("require_pass").map_or(&[][..], Node::items).iter();
    Ok(Group {
        name: name.clone(),
        members,
        aggregation,
        max_score,
        requires: required.map(|name| name.text().map(str::to_owned)).collect::<Result<_>>()?,
        is_ignored: is_sample,
        reject_score: Some(0.0),
        checker_points: CheckerPoints::UpToWorth,
        ..Group::default()
    })
}

fn check_requirements(folder: &Folder, groups: &[&str]) -> Result<()> {
    let required = folder.own.as_ref().and_then(|own| own.get("require_pass"));
    for name in required.map_or(&[][..], Node::items) {
        let is_known = name.text()? == "sample" || groups.contains(&name.text()?);
        ensure!(is_known, name.unexpected("the name of a group, such as secret/group1"));
    }
    folder.folders().try_for_each(|folder| check_requirements(folder, groups))
}

fn choice<T: Copy>(node: &Node, choices: &[(&str, T)]) -> Result<T> {
    let text = node.text()?;
    let names = || Vec::from_iter(choices.iter().map(|choice| choice.0)).join(" or ");
    let found = choices.iter().find(|choice| choice.0 == text);
    found.map(|choice| choice.1).ok_or_else(|| node.unexpected(&names()))
}
