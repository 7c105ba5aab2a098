//! The `.prob` files of cph, the extension for VS Code. Each is one problem as JSON: what
//! Competitive Companion sent, with the cases that the user has added since.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::Suite;
use crate::base::units::Bytes;
use crate::contest::import::listing::ListedFile;
use crate::load::cases::clean;

/// The file is read whole.
const LARGEST: Bytes = Bytes::mib(64);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ProbFile {
    tests: Vec<ProbTest>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In MiB.
    memory_limit: Option<f64>,
    /// It came from no judge, so its limits are only cph's defaults.
    #[serde(default)]
    local: bool,
    #[serde(default)]
    interactive: bool,
    input: Option<ProbStream>,
    output: Option<ProbStream>,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
struct ProbTest {
    input: String,
    /// Empty until the user fills it in.
    #[serde(default)]
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ProbStream {
    /// Absent for stdin and stdout.
    file_name: Option<String>,
}

pub fn read(path: &Path) -> Result<Suite> {
    let size = Bytes(path.metadata()?.len());
    ensure!(size <= LARGEST, "it holds {size}, and the limit is {LARGEST}");
    let text = clean::text(&fs::read(path)?)?;
    let problem: ProbFile = serde_json::from_str(&text).context("it is no problem file of cph")?;
    ensure!(!problem.interactive, "it is interactive, so its samples are dialogues and not cases");
    ensure!(!problem.tests.is_empty(), "it holds no cases");

    let mut suite = Suite::default();
    for (number, test) in (1..).zip(&problem.tests) {
        suite.cases.files.push(ListedFile::of_text(format!("{number}.in"), &test.input));
        if !test.output.is_empty() {
            suite.cases.files.push(ListedFile::of_text(format!("{number}.out"), &test.output));
        }
    }

    let judges = |limit: Option<f64>| limit.filter(|&limit| limit > 0.0 && !problem.local);
    if let Some(milliseconds) = judges(problem.time_limit) {
        suite.set_time_limit(milliseconds);
    }
    if let Some(mebibytes) = judges(problem.memory_limit) {
        suite.set("memory-limit", format!("{}MiB", mebibytes.ceil()));
    }
    for (key, stream) in [("input-file", problem.input), ("output-file", problem.output)] {
        if let Some(file_name) = stream.and_then(|stream| stream.file_name) {
            suite.set(key, file_name);
        }
    }
    if problem.custom_checker_path.is_some_and(|path| !path.trim().is_empty()) {
        suite.left_out.push("`customCheckerPath` is not taken; set a `checker`".to_owned());
    }
    Ok(suite)
}
