//! The tests of a problem, and those of its checker and validator.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::assets;
use super::xml::Element;
use crate::load::cases::clean::{self, LastLine};
use crate::model::{Case, Generator, GeneratorCall, Tested, ToolTest, Validator};
use crate::packages::Files;

const MOST_TESTS: usize = 100_000;

/// The cases, and how to make the inputs that a package of the standard kind leaves out.
pub fn cases(
    root: &Element,
    testset: &Element,
    files: &Files,
) -> Result<(Vec<Case>, Vec<Generator>)> {
    let (tests, stated) = (testset.all("tests/test"), testset.child("test-count")?);
    let count = stated.text().parse().ok().filter(|&count| count <= MOST_TESTS);
    let count = count.filter(|&count| tests.is_empty() || tests.len() == count);
    let count = count.ok_or_else(|| stated.error("is not the number of tests"))?;

    let (mut cases, mut calls) = (Vec::new(), BTreeMap::<_, HashMap<_, _>>::new());
    for index in 0..count {
        let name = path(testset, "input-path-pattern", index)?;
        let answer = path(testset, "answer-path-pattern", index)?;
        let command = tests.get(index).and_then(|test| Some((*test, test.get("cmd")?)));
        let input = match command.filter(|_| !files.has(&name)) {
            None => input(&name, files)?,
            Some((test, command)) => {
                let mut args = shlex::split(command).unwrap_or_default();
                ensure!(!args.is_empty(), test.error("has a `cmd` whose quote is not closed"));
                let (program, input) = (args.remove(0), files.stand_in(&name)?);
                let written = test.get("from-file").map(str::to_owned);
                let is_plain = |file: &String| Path::new(file).file_name() == Some(file.as_ref());
                ensure!(written.iter().all(is_plain), test.error("has a folder in `from-file`"));
                calls
                    .entry(program)
                    .or_default()
                    .insert(name.clone(), GeneratorCall { args, written });
                input
            }
        };
        let is_there = files.has(&answer);
        let expected = if is_there { files.file(&answer) } else { files.stand_in(&answer) };
        cases.push(Case::new(name, input, Some(expected?)));
    }
    let generator = |(name, calls): (String, _)| {
        Ok(Generator { source: assets::executable(root, &name, files)?, name, calls })
    };
    Ok((cases, calls.into_iter().map(generator).collect::<Result<_>>()?))
}

/// The inputs and outputs that the package's own tools are known to accept or to reject.
pub fn of_tools(
    root: &Element,
    validators: &mut [Validator],
    files: &Files,
) -> Result<Vec<ToolTest>> {
    let mut tests = Vec::new();
    for testset in root.all("assets/validators/validator/testset") {
        for (index, test) in testset.all("tests/test").into_iter().enumerate() {
            let name = path(testset, "input-path-pattern", index)?;
            for validator in &mut *validators {
                validator.args.insert(
                    name.clone(),
                    assets::validator_args(test.get("testset"), test.get("group")),
                );
            }
            let case = Case::new(name.clone(), input(&name, files)?, None);
            let is_valid = test.attribute("verdict")? == "valid";
            tests.push(ToolTest { case, tested: Tested::Input, is_valid });
        }
    }
    for testset in root.all("assets/checker/testset") {
        for (index, test) in testset.all("tests/test").into_iter().enumerate() {
            let file = |pattern| files.file(&path(testset, pattern, index)?);
            let name = path(testset, "input-path-pattern", index)?;
            let case =
                Case::new(name, file("input-path-pattern")?, Some(file("answer-path-pattern")?));
            let tested = Tested::Output(file("output-path-pattern")?);
            // A test that expects the checker itself to fail is about no output.
            if test.attribute("verdict")? != "crashed" {
                tests.push(ToolTest { case, tested, is_valid: test.attribute("verdict")? == "ok" });
            }
        }
    }
    Ok(tests)
}

/// Polygon writes a package's line ends for one system, and testlib is strict about those of the
/// system that it runs on. So a file with CRLF throughout is taken as a copy with LF.
fn input(name: &str, files: &Files) -> Result<PathBuf> {
    let path = files.file(name)?;
    if clean::is_clean(&path, LastLine::MayBeOpen)? {
        return Ok(path);
    }
    let bytes = std::fs::read(&path)?;
    let count = |end: &[u8]| memchr::memmem::find_iter(&bytes, end).count();
    if !bytes.ends_with(b"\r\n") || count(b"\r\n") != count(b"\n") || !bytes[0].is_ascii() {
        return Ok(path);
    }
    let copy = files.stand_in(name)?;
    clean::copy(&bytes[..], File::create(&copy)?).with_context(|| files.show(name))?;
    Ok(copy)
}

/// Fills in a pattern such as `tests/%02d`.
fn path(testset: &Element, pattern: &str, index: usize) -> Result<String> {
    let element = testset.child(pattern)?;
    let fill = || {
        let (before, rest) = element.text().split_once('%')?;
        let (width, after) = rest.split_once('d')?;
        let width = if width.is_empty() { 0 } else { usize::from(width.parse::<u8>().ok()?) };
        Some(format!("{before}{:0width$}{after}", index + 1).replace('\\', "/"))
    };
    fill().ok_or_else(|| element.error("must be a path such as tests/%02d"))
}
