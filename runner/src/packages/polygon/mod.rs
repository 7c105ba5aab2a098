//! A package of Codeforces' Polygon, which problem.xml describes.

mod assets;
mod scoring;
mod testsets;
mod xml;

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use self::xml::Element;
use super::{LoadedPackage, PackageFiles};
use crate::base::units::Bytes;
use crate::model::{Case, Package, Problem, Settings};

const MANIFEST: &str = "problem.xml";

/// The attributes and children of the elements that bear on judging. Others are not looked into.
const KNOWN: [(&str, &str); 9] = [
    (
        "judging",
        "cpu-name cpu-speed input-file output-file run-count treat-points-from-checker-as-percent \
         testset",
    ),
    (
        "judging/testset",
        "name time-limit memory-limit test-count input-path-pattern answer-path-pattern tests groups",
    ),
    ("judging/testset/tests/test", "method cmd from-file sample group points description"),
    ("judging/testset/groups/group", "name points points-policy feedback-policy dependencies"),
    ("assets", "checker interactor validator validators solutions"),
    ("assets/checker", "name type source binary copy testset"),
    ("assets/interactor", "source binary runs"),
    ("assets/validators/validator", "source binary testset"),
    ("assets/solutions/solution", "tag note source binary extra-tags"),
];

pub fn load(files: &mut PackageFiles) -> Result<LoadedPackage> {
    let text = files.text(MANIFEST)?;
    let shown = files.show(MANIFEST);
    let document = xml::parse(&text, &shown)?;
    let root = Element::root(&document, &shown);
    let judging = root.child("judging")?;
    refuse_what_is_unsupported(root)?;
    report_unknown_names(root, files);

    let testset = judged_testset(judging, files)?;
    let settings = Settings {
        time_limit: Duration::from_millis(limit(testset.child("time-limit")?, 1 << 30)?),
        memory_limit: Bytes(limit(testset.child("memory-limit")?, 1 << 40)?),
        input_file: file_name(judging, "input-file", "stdin")?,
        output_file: file_name(judging, "output-file", "stdout")?,
        checker: assets::tool(root, "assets/checker", files)?,
        interactor: assets::tool(root, "assets/interactor", files)?,
        ..Settings::default()
    };
    let (cases, generators) = testsets::cases(root, testset, files)?;
    let mut problem = Problem { settings, cases, ..Problem::default() };
    let in_percent = judging.get("treat-points-from-checker-as-percent") == Some("true");
    scoring::add_groups(&mut problem, testset, in_percent)?;
    let validators = files.for_verifying(|f| assets::validators(root, testset, &problem.cases, f));
    if let Some(mut validators) = validators {
        let tests = files.for_verifying(|files| testsets::of_tools(root, &mut validators, files));
        problem.tool_tests = tests.unwrap_or_default();
        problem.validators = validators;
    }
    problem.solutions = assets::solutions(root, testset, &problem.cases, files);

    let lacks_answer = |case: &Case| case.expected.as_ref().is_some_and(|answer| !answer.exists());
    let author = match problem.cases.iter().any(lacks_answer) {
        true => assets::author(root, files)?,
        false => None,
    };
    if author.is_none() {
        for case in problem.cases.iter_mut().filter(|case| lacks_answer(case)) {
            case.expected = None;
        }
    }
    Ok(LoadedPackage {
        format: Some("Polygon".to_owned()),
        problem,
        package: Package { generators, author, ..Package::default() },
        ..LoadedPackage::default()
    })
}

/// The one called `tests`, or else the first. Each other gets a warning.
fn judged_testset<'a>(judging: Element<'a>, files: &mut PackageFiles) -> Result<Element<'a>> {
    let sets = judging.all("testset");
    let named = sets.iter().find(|set| set.get("name") == Some("tests"));
    let Some(&judged) = named.or(sets.first()) else { bail!(judging.error("has no <testset>")) };
    for other in sets.into_iter().filter(|&other| other != judged) {
        let name = other.get("name").unwrap_or_default();
        files.remarks.warnings.push(other.error(format!("{name:?} is not judged")).to_string());
    }
    Ok(judged)
}

fn refuse_what_is_unsupported(root: Element) -> Result<()> {
    let judging = root.child("judging")?;
    if let Some(count) = judging.get("run-count").filter(|&count| count != "1") {
        bail!(judging.error(format!("has run-count {count}, and only 1 is supported")));
    }
    for file in root.all("files/resources/file") {
        let is_grader = file.all("assets/asset").iter().any(|a| a.get("name") == Some("solution"));
        ensure!(
            !is_grader,
            file.error("is a grader to build with solutions, which is not supported")
        );
    }
    if let Some(run) = root.all("assets/interactor/runs/run").get(1) {
        bail!(run.error("is a second run of the interactor, which is not supported"));
    }
    for checker in root.all("assets/checker") {
        if let Some(kind) = checker.get("type").filter(|&kind| kind != "testlib") {
            bail!(checker.error(format!("is of type {kind:?}, and only testlib is supported")));
        }
    }
    Ok(())
}

fn report_unknown_names(root: Element, files: &mut PackageFiles) {
    for (path, known) in KNOWN {
        // One report for a name is enough, though every test may have it.
        let mut seen = Vec::from_iter(known.split_whitespace());
        for element in root.all(path) {
            for name in element.names_inside() {
                if !seen.contains(&name) {
                    seen.push(name);
                    files.report(element.error(format!("has `{name}`, which is not known")));
                }
            }
        }
    }
}

fn limit(element: Element, largest: u64) -> Result<u64> {
    let number = element.text().parse().ok().filter(|number| (1..=largest).contains(number));
    number.ok_or_else(|| element.error(format!("must be a number from 1 to {largest}")))
}

/// `None` for the standard stream.
fn file_name(judging: Element, attribute: &str, stream: &str) -> Result<Option<String>> {
    let name = judging.get(attribute).filter(|&name| name != stream);
    let is_plain = |name: &str| !name.contains(['/', '\\', ':']) && name != "." && name != "..";
    ensure!(name.is_none_or(is_plain), judging.error(format!("has a folder in `{attribute}`")));
    Ok(name.map(str::to_owned))
}
