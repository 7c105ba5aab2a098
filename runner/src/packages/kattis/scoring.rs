//! How a package's cases add up: chooses between the two sets of rules, and has those of 2025-09.

use anyhow::{Result, bail, ensure};

use super::data::{DataFolder, DataItem};
use super::legacy_scoring::LegacyRules;
use super::metadata::{Metadata, Version};
use super::programs::ProgramFinder;
use crate::model::{Aggregation, CheckerPoints, Group, GroupMember, Settings, Source};
use crate::packages::PackageFiles;
use crate::packages::yaml::Node;

const LEGACY_KEYS: [&str; 6] =
    ["accept_score", "reject_score", "range", "on_reject", "grading", "grader_flags"];
const CURRENT_KEYS: [&str; 3] = ["max_score", "score_aggregation", "require_pass"];
const AGGREGATIONS: [(&str, Aggregation); 3] =
    [("pass-fail", Aggregation::PassFail), ("sum", Aggregation::Sum), ("min", Aggregation::Min)];

#[derive(Default)]
pub struct Grading {
    /// Those of a scoring problem.
    pub scored_groups: Option<Group>,
    /// Those of a legacy pass-fail problem, which only choose the final verdict.
    pub verdict_groups: Option<Group>,
    pub grader: Option<Source>,
    /// The score that a partially accepted solution must not reach.
    pub best_score: Option<f64>,
}

pub fn read(
    data: &DataFolder,
    metadata: &Metadata,
    settings: &Settings,
    finder: &ProgramFinder,
    files: &mut PackageFiles,
) -> Result<Grading> {
    let mut grading =
        Grading { grader: grader(data, metadata, finder, files)?, ..Grading::default() };
    let has_validator = settings.checker.is_some() || settings.interactor.is_some();
    // The draft dropped `validation: custom score` before it had the new keys.
    let may_score = has_validator && metadata.version == Version::Draft;
    let legacy = LegacyRules {
        is_scoring: metadata.is_scoring,
        validator_scores: metadata.is_scoring && (metadata.validator_scores || may_score),
        is_minimised: metadata.is_minimised()?,
    };

    if !metadata.is_scoring {
        for key in data
            .keys_anywhere(&CURRENT_KEYS)
            .into_iter()
            .chain(data.keys_anywhere(&["accept_score"]))
        {
            files.report(key.error("counts only if problem.yaml has `type: scoring`"));
        }
        if metadata.version == Version::Legacy {
            grading.verdict_groups = Some(legacy.group(data)?);
        }
    } else if has_legacy_rules(data, metadata.version)? {
        let root = legacy.group(data)?;
        grading.best_score = legacy.best_score(data, &root)?;
        grading.scored_groups = Some(root);
    } else {
        for key in CURRENT_KEYS.iter().filter_map(|key| data.own_key(key)) {
            files.report(key.error("counts only in data/secret and in its groups"));
        }
        let root = current_root(data)?;
        grading.best_score = root.max_score;
        grading.scored_groups = Some(root);
    }
    Ok(grading)
}

/// The one program in `graders`, if some group has `grading: custom`.
fn grader(
    data: &DataFolder,
    metadata: &Metadata,
    finder: &ProgramFinder,
    files: &mut PackageFiles,
) -> Result<Option<Source>> {
    let programs = finder.list("graders", files)?.programs;
    let is_custom = |node: &&Node| node.text().is_ok_and(|text| text == "custom");
    let Some(request) = data.keys_anywhere(&["grading"]).into_iter().find(is_custom) else {
        if !programs.is_empty() {
            files.warn_verifier("graders", "not used, since no group has `grading: custom`");
        }
        return Ok(None);
    };
    ensure!(metadata.is_scoring, request.error("is custom, which needs `type: scoring`"));
    match &programs[..] {
        [only] => Ok(Some(Source::Code(finder.code(&format!("graders/{only}"), files)?))),
        _ => Err(request.error("is custom, so graders/ must hold one program")),
    }
}

/// A draft package may have either set of keys, in a file of either name.
fn has_legacy_rules(data: &DataFolder, version: Version) -> Result<bool> {
    if version != Version::Draft {
        return Ok(version == Version::Legacy);
    }
    match (data.keys_anywhere(&LEGACY_KEYS).first(), data.keys_anywhere(&CURRENT_KEYS).first()) {
        (Some(legacy), Some(current)) => {
            Err(current.error(format!("cannot go with the legacy format's `{}`", legacy.key)))
        }
        (Some(_), None) => Ok(true),
        (None, Some(_)) => Ok(false),
        (None, None) => Ok(data.all().iter().any(|folder| folder.has_legacy_file)),
    }
}

fn current_root(data: &DataFolder) -> Result<Group> {
    let mut members = Vec::new();
    for folder in data.judged_folders() {
        members.push(GroupMember::Group(current_group(folder)?));
    }
    let root = Group::sum("", members);
    let groups = root.all();
    for required in data.keys_anywhere(&["require_pass"]).into_iter().flat_map(Node::items) {
        let name = required.text()?;
        let is_known = name == "sample" || groups.iter().any(|group| group.name == name);
        ensure!(is_known, required.unexpected("the name of a group, such as secret/group1"));
    }
    Ok(root)
}

/// A folder is a group if it has a file of its own, and inherits nothing about scores.
fn current_group(folder: &DataFolder) -> Result<Group> {
    let name = &folder.name;
    let max_score = max_score(folder)?;
    let aggregation = match folder.own_key("score_aggregation") {
        Some(node) => node.choice(&AGGREGATIONS)?,
        None if name == "secret" => Aggregation::Sum,
        None => Aggregation::PassFail,
    };

    let mut members = Vec::new();
    let mut cases = Vec::new();
    for item in &folder.items {
        match item {
            DataItem::Case(entry) => cases.push(entry),
            DataItem::Folder(inner) if inner.own_file.is_none() => {
                if let Some(nested) = inner.all().iter().find(|below| below.own_file.is_some()) {
                    let (nested, plain) = (&nested.name, &inner.name);
                    bail!(
                        "data/{nested} is a group inside data/{plain}, which is none; the format \
                         wants each group directly in data/secret"
                    );
                }
                cases.extend(inner.cases());
            }
            DataItem::Folder(inner) => members.push(GroupMember::Group(current_group(inner)?)),
        }
    }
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
    for entry in cases {
        members.push(GroupMember::Case { name: entry.case.name.clone(), worth });
    }

    let mut requires = Vec::new();
    for required in folder.own_key("require_pass").into_iter().flat_map(Node::items) {
        requires.push(required.text()?.to_owned());
    }
    Ok(Group {
        name: name.clone(),
        members,
        aggregation,
        max_score,
        requires,
        is_ignored: name == "sample",
        reject_score: Some(0.0),
        checker_points: CheckerPoints::UpToWorth,
        ..Group::default()
    })
}

/// `None` if the score is unbounded.
fn max_score(folder: &DataFolder) -> Result<Option<f64>> {
    let Some(node) = folder.own_key("max_score") else {
        return Ok(match &*folder.name {
            "sample" => Some(0.0),
            "secret" => Some(100.0),
            _ => None,
        });
    };
    match node.number() {
        Ok(points) if points >= 0.0 => Ok(Some(points)),
        _ if node.text()? == "unbounded" => Ok(None),
        _ => bail!(node.unexpected("a number of points, or `unbounded`")),
    }
}
