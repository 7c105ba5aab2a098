//! A Polygon package's programs, and what the tags of its solutions declare.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result};

use super::xml::Element;
use crate::model::VerdictKind::{self, *};
use crate::model::{Case, Code, Declared, Rule, Scope, Solution, Source, Validator};
use crate::packages::PackageFiles;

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

fn source(program: Element, files: &PackageFiles) -> Result<Source> {
    let element = program.child("source")?;
    // That is where testlib.h is.
    let include = files.has_folder("files").then(|| files.path("files")).transpose()?;
    Ok(Source::Code(Code {
        language: element.get("type").map(str::to_owned),
        include: Vec::from_iter(include),
        ..Code::at(files.file(element.attribute("path")?)?)
    }))
}

pub fn tool(root: Element, path: &str, files: &PackageFiles) -> Result<Option<Source>> {
    root.first(path).map(|program| source(program, files)).transpose()
}

/// The generator that a test's command calls `name`.
pub fn executable(root: Element, name: &str, files: &PackageFiles) -> Result<Source> {
    let programs = root.all("files/executables/executable");
    let called = |stem: &OsStr| {
        programs.iter().copied().find(|program| {
            let path = program.first("source").and_then(|source| source.get("path"));
            path.is_some_and(|path| Path::new(path).file_stem() == Some(stem))
        })
    };
    // What follows a dot may be part of the name, as in `gen.v2`, or an extension.
    let found = called(name.as_ref()).or_else(|| called(Path::new(name).file_stem()?));
    source(found.with_context(|| root.error(format!("has no generator {name:?}")))?, files)
}

pub fn validators(
    root: Element,
    testset: Element,
    cases: &[Case],
    files: &PackageFiles,
) -> Result<Vec<Validator>> {
    let tests = testset.all("tests/test");
    let mut args = HashMap::new();
    for (index, case) in cases.iter().enumerate() {
        let group = tests.get(index).and_then(|test| test.get("group"));
        args.insert(case.name.clone(), validator_args(testset.get("name"), group));
    }
    let mut validators = Vec::new();
    for program in [root.all("assets/validators/validator"), root.all("assets/validator")].concat()
    {
        validators.push(Validator {
            name: program.child("source")?.attribute("path")?.to_owned(),
            source: source(program, files)?,
            accepting_codes: &[0],
            args: args.clone(),
        });
    }
    Ok(validators)
}

pub fn validator_args(testset: Option<&str>, group: Option<&str>) -> Vec<String> {
    let mut args = Vec::new();
    for (flag, value) in [("--testset", testset), ("--group", group)] {
        if let Some(value) = value {
            args.extend([flag.to_owned(), value.to_owned()]);
        }
    }
    args
}

/// The solution that gives the answers.
pub fn author(root: Element, files: &PackageFiles) -> Result<Option<Solution>> {
    let programs = root.all("assets/solutions/solution");
    let main = programs.into_iter().find(|program| program.get("tag") == Some("main"));
    main.map(|program| solution(program, files)).transpose()
}

fn solution(program: Element, files: &PackageFiles) -> Result<Solution> {
    Ok(Solution::new(program.child("source")?.attribute("path")?, source(program, files)?))
}

/// The tagged solutions, in the order of [`TAGS`].
pub fn solutions(
    root: Element,
    testset: Element,
    cases: &[Case],
    files: &mut PackageFiles,
) -> Vec<Solution> {
    let mut programs = root.all("assets/solutions/solution");
    programs.retain(|program| program.get("tag") != Some("do-not-run"));
    programs
        .sort_by_key(|program| TAGS.iter().position(|(tag, ..)| program.get("tag") == Some(tag)));

    let mut solutions = Vec::new();
    for program in programs {
        for extra in program.all("extra-tags/extra-tag") {
            if extra.get("group").is_none() {
                let warning = extra.error("is not checked, as it names no group");
                files.verifying_remarks.warnings.push(warning.to_string());
            }
        }
        solutions.extend(files.for_verifying(|files| {
            let declared = Some(declared(program, testset, cases)?);
            Ok(Solution { declared, ..solution(program, files)? })
        }));
    }
    solutions
}

/// The rule of a solution's tag, and one for each group that has a tag of its own.
fn declared(program: Element, testset: Element, cases: &[Case]) -> Result<Declared> {
    let mut rules = vec![rule(program)?];
    for extra in program.all("extra-tags/extra-tag") {
        let Some(group) = extra.get("group") else { continue };
        let mut scope = Scope { pattern: format!("group {group}"), ..Scope::default() };
        for (test, case) in testset.all("tests/test").into_iter().zip(cases) {
            if test.get("group") == Some(group) {
                scope.cases.insert(case.name.clone());
            }
        }
        rules.push(Rule { scope: Some(scope), ..rule(extra)? });
    }
    Ok(Declared::new(program.attribute("tag")?, rules))
}

fn rule(tagged: Element) -> Result<Rule> {
    let tag = tagged.attribute("tag")?;
    match TAGS.iter().find(|(known, ..)| *known == tag) {
        Some((_, permitted, required)) => Ok(Rule::new(permitted, required)),
        None => Err(tagged.error(format!("has the tag {tag:?}, which is not known"))),
    }
}
