//! The tests of a problem, and those of its checker and validator.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use super::assets;
use super::xml::Element;
use crate::model::{Case, Generator, GeneratorCall, Tested, ToolTest, Validator};
use crate::packages::PackageFiles;

const MOST_TESTS: usize = 100_000;

/// The cases, and how to make the inputs that a package of the standard kind leaves out.
pub fn cases(
    root: Element,
    testset: Element,
    files: &PackageFiles,
) -> Result<(Vec<Case>, Vec<Generator>)> {
    let tests = testset.all("tests/test");
    let stated = testset.child("test-count")?;
    let count = match stated.text().parse() {
        Ok(count) if count <= MOST_TESTS && (tests.is_empty() || tests.len() == count) => count,
        _ => bail!(stated.error("is not the number of tests")),
    };

    let mut cases = Vec::new();
    let mut calls_by_program: BTreeMap<String, HashMap<String, GeneratorCall>> = BTreeMap::new();
    for index in 0..count {
        let name = path(testset, "input-path-pattern", index)?;
        let input = match tests.get(index) {
            Some(&test) if test.get("cmd").is_some() && !files.has(&name) => {
                let (program, call) = generator_call(test)?;
                calls_by_program.entry(program).or_default().insert(name.clone(), call);
                files.stand_in(&name)?
            }
            _ => input(&name, files)?,
        };
        let answer = path(testset, "answer-path-pattern", index)?;
        let expected = match files.has(&answer) {
            true => files.file(&answer)?,
            false => files.stand_in(&answer)?,
        };
        cases.push(Case::new(name, input, Some(expected)));
    }

    let mut generators = Vec::new();
    for (name, calls) in calls_by_program {
        generators.push(Generator { source: assets::executable(root, &name, files)?, name, calls });
    }
    Ok((cases, generators))
}

/// The generator that a test's `cmd` names, and how it is called.
fn generator_call(test: Element) -> Result<(String, GeneratorCall)> {
    let mut args = shlex::split(test.attribute("cmd")?).unwrap_or_default();
    ensure!(!args.is_empty(), test.error("has a `cmd` whose quote is not closed"));
    let program = args.remove(0);
    let written = test.get("from-file");
    let is_plain = |file: &str| Path::new(file).file_name() == Some(file.as_ref());
    ensure!(written.is_none_or(is_plain), test.error("has a folder in `from-file`"));
    Ok((program, GeneratorCall { args, written: written.map(str::to_owned) }))
}

/// The inputs and outputs that the package's own tools are known to accept or to reject.
pub fn of_tools(
    root: Element,
    validators: &mut [Validator],
    files: &PackageFiles,
) -> Result<Vec<ToolTest>> {
    let mut tests = Vec::new();
    for testset in root.all("assets/validators/validator/testset") {
        for (index, test) in testset.all("tests/test").into_iter().enumerate() {
            let name = path(testset, "input-path-pattern", index)?;
            let args = assets::validator_args(test.get("testset"), test.get("group"));
            for validator in &mut *validators {
                validator.args.insert(name.clone(), args.clone());
            }
            let is_valid = match test.attribute("verdict")? {
                "valid" => true,
                "invalid" => false,
                other => bail!(test.error(format!("has the unknown verdict {other:?}"))),
            };
            let case = Case::new(name.clone(), input(&name, files)?, None);
            tests.push(ToolTest { case, tested: Tested::Input, is_valid });
        }
    }
    for testset in root.all("assets/checker/testset") {
        for (index, test) in testset.all("tests/test").into_iter().enumerate() {
            let is_valid = match test.attribute("verdict")? {
                "ok" => true,
                "wrong-answer" | "presentation-error" => false,
                // It expects the checker itself to fail, which says nothing of an output.
                "crashed" => continue,
                other => bail!(test.error(format!("has the unknown verdict {other:?}"))),
            };
            let file = |pattern| files.file(&path(testset, pattern, index)?);
            let name = path(testset, "input-path-pattern", index)?;
            let case =
                Case::new(name, file("input-path-pattern")?, Some(file("answer-path-pattern")?));
            let tested = Tested::Output(file("output-path-pattern")?);
            tests.push(ToolTest { case, tested, is_valid });
        }
    }
    Ok(tests)
}

/// Polygon writes a package's line ends for one system, and testlib's validators insist on those
/// of the system that they run on. So a file that was written for the other is taken as a copy.
fn input(name: &str, files: &PackageFiles) -> Result<PathBuf> {
    let path = files.file(name)?;
    let bytes = fs::read(&path).with_context(|| files.show(name))?;
    let Some(converted) = with_line_ends_of(env::consts::OS, &bytes) else { return Ok(path) };
    let copy = files.stand_in(name)?;
    fs::write(&copy, converted).with_context(|| files.show(name))?;
    Ok(copy)
}

/// `None` unless every line has the other system's end. A mixture is the validator's to reject.
fn with_line_ends_of(system: &str, text: &[u8]) -> Option<Vec<u8>> {
    let (foreign, native): (&[u8], &[u8]) =
        if system == "windows" { (b"\n", b"\r\n") } else { (b"\r\n", b"\n") };
    if !text.ends_with(foreign) {
        return None;
    }
    let mut converted = Vec::with_capacity(text.len());
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let content = line.strip_suffix(foreign).filter(|content| !content.ends_with(b"\r"))?;
        converted.extend_from_slice(content);
        converted.extend_from_slice(native);
    }
    Some(converted)
}

/// Fills in a pattern such as `tests/%02d`.
fn path(testset: Element, pattern: &str, index: usize) -> Result<String> {
    let element = testset.child(pattern)?;
    let fill = || {
        let (before, rest) = element.text().split_once('%')?;
        let (width, after) = rest.split_once('d')?;
        let width = if width.is_empty() { 0 } else { usize::from(width.parse::<u8>().ok()?) };
        Some(format!("{before}{:0width$}{after}", index + 1).replace('\\', "/"))
    };
    fill().ok_or_else(|| element.error("must be a path such as tests/%02d"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_that_is_wholly_for_the_other_system_is_converted() {
        for (system, text, converted) in [
            ("linux", "1\r\n2\r\n", Some("1\n2\n")),
            ("linux", "1\n2\n", None),
            ("linux", "1\n2\r\n", None),
            ("windows", "1\r\n2\r\n", None),
            ("windows", "1\n2\n", Some("1\r\n2\r\n")),
            ("windows", "1\r\n2\n", None),
        ] {
            let found = with_line_ends_of(system, text.as_bytes());
            assert_eq!(found.as_deref(), converted.map(str::as_bytes), "{system} {text:?}");
        }
    }
}
