//! The points of Polygon's tests and groups.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::xml::Element;
use crate::model::{Aggregation, CheckerPoints, Group, GroupMember, Problem, Settings};

/// Gives the problem its groups, if it has points, and each case the checker's full marks.
pub fn add_groups(problem: &mut Problem, testset: &Element, in_percent: bool) -> Result<()> {
    let (tests, described) = (testset.all("tests/test"), testset.all("groups/group"));
    if tests.iter().chain(&described).all(|element| element.get("points").is_none()) {
        return Ok(());
    }
    let worths = tests.iter().map(|test| points(test)).collect::<Result<Vec<_>>>()?;
    let mut full_marks = worths.clone();
    let mut names = Vec::new();
    for name in tests.iter().map(|test| test.get("group").unwrap_or("other tests")) {
        if !names.contains(&name) {
            names.push(name);
        }
    }

    let mut parts = Vec::new();
    for &name in &names {
        let is_inside = |&index: &usize| tests[index].get("group").unwrap_or("other tests") == name;
        let inside = Vec::from_iter((0..tests.len()).filter(is_inside));
        let member = |&index: &usize| GroupMember::Case {
            name: problem.cases[index].name.clone(),
            worth: Some(worths[index]),
        };
        let mut part = Group::sum(name, inside.iter().map(member).collect());
        if let Some(element) = described.iter().find(|group| group.get("name") == Some(name)) {
            match element.get("points-policy") {
                None | Some("each-test") => {}
                Some("complete-group") => {
                    let stated = element.get("points").map(|_| points(element)).transpose()?;
                    let worth = stated.or(part.max_score).unwrap_or_default();
                    part = Group::subtask(name, worth, inside.iter().map(|&i| &problem.cases[i]));
                    for &index in inside.iter().filter(|&&index| worths[index] == 0.0) {
                        full_marks[index] = worth;
                    }
                }
                Some(other) => bail!(element.error(format!("has the unknown policy {other:?}"))),
            }
            for dependency in element.all("dependencies/dependency") {
                let required = dependency.attribute("group")?;
                let is_known = described.iter().any(|group| group.get("name") == Some(required));
                ensure!(is_known || names.contains(&required), dependency.error("names no group"));
                part.requires.push(required.to_owned());
            }
        }
        parts.push(part);
    }

    // With no points on any test, they all come from the checker.
    if parts.iter().all(|part| part.max_score == Some(0.0)) {
        for part in parts.iter_mut().filter(|part| part.aggregation == Aggregation::Sum) {
            (part.max_score, part.checker_points) = (None, CheckerPoints::Absolute);
        }
    }
    problem.groups = Group::of_parts(parts);
    for (case, marks) in problem.cases.iter_mut().zip(full_marks).filter(|_| !in_percent) {
        case.settings = Some(Arc::new(Settings { full_score: marks, ..problem.settings.clone() }));
    }
    Ok(())
}

fn points(element: &Element) -> Result<f64> {
    let points = element.get("points").unwrap_or("0").parse().ok();
    let points = points.filter(|points| (0.0..f64::INFINITY).contains(points));
    points.ok_or_else(|| element.error("has `points` that are no number"))
}
