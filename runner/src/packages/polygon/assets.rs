//! A Polygon package's programs, and what the tags of its solutions declare.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result};

use super::xml::Element;
use crate::model::VerdictKind::{self, *};
use crate::model::{Case, Code, Declared, Rule, Scope, Solution, Source, Validator};
use crate::packages::Files;

/// Each tag, what it permits, and what it requires.
const TAGS: [(&str, &[VerdictKind], &[VerdictKind]); 10] = [
    ("main", &[Right], &[]),
    ("accepted", &[Right], &[]),
    ("rejected", &VerdictKind::ALL, &[Wrong, Slow, Crash]),
    ("failed", &VerdictKind::ALL, &[Wrong, Slow, Crash]),
    ("wrong-answer", &[Right, Wrong], &[Wrong]),
    ("presentation-error", &[Right, Wrong], &[Wrong]),
    ("time-limit-exceeded", &[Right, Slow], &[Slow]),
    ("memory-limit-exceeded", &[Right, Crash], &[Crash]),
    ("time-limit-exceeded-or-accepted", &[Right, Slow], &[]),
    ("time-limit-exceeded-or-memory-limit-exceeded", &[Right, Slow, Crash], &[Slow, Crash]),
];

fn source(program: &Element, files: &Files) -> Result<Source> {
    let element = program.child("source")?;
    // That is where testlib.h is.
    let include = files.has_folder("files").then(|| files.path("files")).transpose()?;
    Ok(Source::Code(Code {
        language: element.get("type").map(str::to_owned),
        include: Vec::from_iter(include),
        ..Code::at(files.file(element.attribute("path")?)?)
    }))
}

pub fn tool(root: &Element, path: &str, files: &Files) -> Result<Option<Source>> {
    root.first(path).map(|program| source(program, files)).transpose()
}

/// The generator that a test's command calls `name`.
pub fn executable(root: &Element, name: &str, files: &Files) -> Result<Source> {
    let programs = root.all("files/executables/executable");
    let called = |stem: &OsStr| {
        programs.iter().find(|program| {
            let path = program.first("source").and_then(|source| source.get("path"));
            path.is_some_and(|path| Path::new(path).file_stem() == Some(stem))
        })
    };
    // What follows a dot may be part of the name, as in `gen.v2`, or an extension.
    let found = called(name.as_ref()).or_else(|| called(Path::new(name).file_stem()?));
    source(found.with_context(|| root.error(format!("has no generator {name:?}")))?, files)
}

pub fn validators(
    root: &Element,
    testset: &Element,
    cases: &[Case],
    files: &Files,
) -> Result<Vec<Validator>> {
    let tests = testset.all("tests/test");
    let args = |(index, case): (usize, &Case)| {
        let group = tests.get(index).and_then(|test| test.get("group"));
        (case.name.clone(), validator_args(testset.get("name"), group))
    };
    let validator = |program: &Element| {
        Ok(Validator {
            name: program.child("source")?.attribute("path")?.to_owned(),
            source: source(program, files)?,
            accepting_codes: &[0],
            args: cases.iter().enumerate().map(args).collect(),
        })
    };
    let programs = [root.all("assets/validators/validator"), root.all("assets/validator")];
    programs.concat().into_iter().map(validator).collect()
}

pub fn validator_args(testset: Option<&str>, group: Option<&str>) -> Vec<String> {
    let given = [("--testset", testset), ("--group", group)].into_iter();
    given.filter_map(|(flag, value)| Some([flag, value?])).flatten().map(str::to_owned).collect()
}

/// The solution that gives the answers.
pub fn author(root: &Element, files: &Files) -> Result<Option<Solution>> {
    let programs = root.all("assets/solutions/solution");
    let main = programs.into_iter().find(|program| program.get("tag") == Some("main"));
    main.map(|program| solution(program, files)).transpose()
}

fn solution(program: &Element, files: &Files) -> Result<Solution> {
    Ok(Solution::new(program.child("source")?.attribute("path")?, source(program, files)?))
}

pub fn solutions(
    root: &Element,
    tests: &[&Element],
    cases: &[Case],
    files: &mut Files,
) -> Vec<Solution> {
    let mut solutions = Vec::new();
    for program in root.all("assets/solutions/solution") {
        if program.get("tag") == Some("do-not-run") {
            continue;
        }
        let mut of_groups = Vec::new();
        for extra in program.all("extra-tags/extra-tag") {
            let Some(group) = extra.get("group") else {
                let warning = extra.error("is not checked, as it names no group");
                files.verifying_remarks.warnings.push(warning.to_string());
                continue;
            };
            let inside =
                tests.iter().zip(cases).filter(|(test, _)| test.get("group") == Some(group));
            let cases = inside.map(|(_, case)| case.name.clone()).collect();
            let scope = Scope { pattern: format!("group {group}"), cases, groups: Vec::new() };
            of_groups.push((extra, scope));
        }
        solutions.extend(files.for_verifying(|files| {
            let mut rules = vec![rule(program)?];
            for (extra, scope) in of_groups {
                rules.push(Rule { scope: Some(scope), ..rule(extra)? });
            }
            let declared = Some(Declared::new(program.attribute("tag")?, rules));
            Ok(Solution { declared, ..solution(program, files)? })
        }));
    }
    solutions.sort_by_key(|solution| {
        let label = solution.declared.as_ref().map(|declared| &*declared.label);
        TAGS.iter().position(|row| Some(row.0) == label)
    });
    solutions
}

fn rule(tagged: &Element) -> Result<Rule> {
    let tag = tagged.attribute("tag")?;
    let row = TAGS.iter().find(|row| row.0 == tag);
    let row =
        row.ok_or_else(|| tagged.error(format!("has the tag {tag:?}, which is not known")))?;
    Ok(Rule::new(row.1, row.2))
}
