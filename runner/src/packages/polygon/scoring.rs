//! The points of Polygon's tests and groups.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::xml::Element;
use crate::model::{Aggregation, Case, CheckerPoints, Group, GroupMember, Problem, Settings};

/// The name of the group for the tests that have none.
const UNGROUPED: &str = "other tests";

/// One test of the judged testset.
struct ScoredTest<'a> {
    case: &'a Case,
    group: &'a str,
    points: f64,
}

/// Gives the problem its groups, if it has points, and each case the checker's full marks.
pub fn add_groups(problem: &mut Problem, testset: Element, in_percent: bool) -> Result<()> {
    let elements = testset.all("tests/test");
    let described = testset.all("groups/group");
    if elements.iter().chain(&described).all(|element| element.get("points").is_none()) {
        return Ok(());
    }
    let mut tests = Vec::new();
    let mut names = Vec::new();
    for (&element, case) in elements.iter().zip(&problem.cases) {
        let group = element.get("group").unwrap_or(UNGROUPED);
        tests.push(ScoredTest { case, group, points: points(element)? });
        if !names.contains(&group) {
            names.push(group);
        }
    }

    let description = |name: &str| described.iter().copied().find(|g| g.get("name") == Some(name));
    let mut groups = Vec::new();
    for &name in &names {
        let inside: Vec<&ScoredTest> = tests.iter().filter(|test| test.group == name).collect();
        let mut group = group(name, &inside, description(name))?;
        for dependency in description(name).iter().flat_map(|g| g.all("dependencies/dependency")) {
            let required = dependency.attribute("group")?;
            let is_known = description(required).is_some() || names.contains(&required);
            ensure!(is_known, dependency.error("names no group"));
            group.requires.push(required.to_owned());
        }
        groups.push(group);
    }

    if !in_percent {
        let marks: Vec<f64> = tests.iter().map(|test| full_marks(test, &groups)).collect();
        for (case, full_score) in problem.cases.iter_mut().zip(marks) {
            case.settings = Some(Arc::new(Settings { full_score, ..problem.settings.clone() }));
        }
    }
    // With no points on any test, they all come from the checker.
    if groups.iter().all(|group| group.max_score == Some(0.0)) {
        for group in groups.iter_mut().filter(|group| group.aggregation == Aggregation::Sum) {
            group.max_score = None;
            group.checker_points = CheckerPoints::Absolute;
        }
    }
    problem.groups = Group::of_parts(groups);
    Ok(())
}

/// The group of these tests, by the policy of its `<group>` if it has one.
fn group(name: &str, tests: &[&ScoredTest], description: Option<Element>) -> Result<Group> {
    let member = |test: &&ScoredTest| GroupMember::Case {
        name: test.case.name.clone(),
        worth: Some(test.points),
    };
    let each_test = Group::sum(name, tests.iter().map(member).collect());
    let Some(description) = description else { return Ok(each_test) };
    match description.get("points-policy") {
        None | Some("each-test") => Ok(each_test),
        Some("complete-group") => {
            let worth = match description.get("points") {
                Some(_) => points(description)?,
                None => each_test.max_score.unwrap_or_default(),
            };
            Ok(Group::subtask(name, worth, tests.iter().map(|test| test.case)))
        }
        Some(other) => bail!(description.error(format!("has the unknown policy {other:?}"))),
    }
}

/// The checker's points that are full marks: the test's own, or those of its complete group.
fn full_marks(test: &ScoredTest, groups: &[Group]) -> f64 {
    let is_complete = |group: &&Group| group.aggregation == Aggregation::Min;
    match groups.iter().filter(is_complete).find(|group| group.name == test.group) {
        Some(group) if test.points == 0.0 => group.max_score.unwrap_or_default(),
        _ => test.points,
    }
}

fn points(element: Element) -> Result<f64> {
    let points = element.get("points").unwrap_or("0").parse().ok();
    let points = points.filter(|points| (0.0..f64::INFINITY).contains(points));
    points.ok_or_else(|| element.error("has `points` that are no number"))
}
