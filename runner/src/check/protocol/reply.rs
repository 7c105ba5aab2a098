//! What a checker or an interactor said, and the ways of saying it that protocols share.

use std::fmt;
use std::io::Read;
use std::path::PathBuf;

use crate::base::text::one_line;
use crate::check::finding::Finding;
use crate::model::{Run, Score, ToolRole};

/// What is read of a message, and of the stdout in which a score may stand.
const MESSAGE_BYTES: u64 = 4 << 10;
const STDOUT_BYTES: u64 = 1 << 20;

#[derive(Debug)]
pub struct Reply {
    pub finding: Finding,
    /// A rejected output may still have earned part of the points.
    pub score: Option<Score>,
    /// The solution is to run again, on this file.
    pub next_input: Option<PathBuf>,
}

impl From<Finding> for Reply {
    fn from(finding: Finding) -> Self {
        Self { finding, score: None, next_input: None }
    }
}

impl Reply {
    /// An acceptance, with the score of the last `Score = N` line that the tool printed.
    pub(super) fn accepted(role: ToolRole, run: &Run, said: String) -> Self {
        let stdout = run.output.open().map(|text| start_of(text, STDOUT_BYTES)).unwrap_or_default();
        let streams = [&stdout, &run.stderr.bytes].map(|bytes| String::from_utf8_lossy(bytes));
        let lines = || streams.iter().flat_map(|text| text.lines()).map(str::trim);
        let Some(points) = lines().rev().find_map(score_in) else {
            return Finding::Accepted(said).into();
        };
        // AtCoder's tools exit with 0 whatever they find, and give an invalid output a reason and 0.
        if points == 0.0
            && let Some(reason) = lines().rfind(|line| !line.is_empty() && score_in(line).is_none())
            && !reason.to_lowercase().starts_with("ok")
        {
            return Self::rejected(role, &message(reason.as_bytes()));
        }
        Self { score: Some(Score::Points(points)), ..Finding::Accepted(said).into() }
    }

    pub(super) fn rejected(role: ToolRole, said: &str) -> Self {
        Finding::Rejected(saying(format!("rejected by the {role}"), said)).into()
    }

    /// `what` is the rest of a sentence about the tool.
    pub(super) fn broken(role: ToolRole, what: impl fmt::Display, said: &str) -> Self {
        Finding::Broken(saying(format!("the {role} {what}"), said)).into()
    }
}

pub fn saying(sentence: String, said: &str) -> String {
    if said.is_empty() { sentence } else { format!("{sentence}: {said}") }
}

/// The start of a tool's stderr, or else of its stdout.
pub fn printed(run: &Run) -> String {
    let stderr = message(&run.stderr.bytes[..]);
    if stderr.is_empty() { run.output.open().map(message).unwrap_or_default() } else { stderr }
}

/// The start of a text, as one line.
pub fn message(text: impl Read) -> String {
    one_line(&start_of(text, MESSAGE_BYTES))
}

pub fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// The number of `Score = 1234`.
fn score_in(line: &str) -> Option<f64> {
    let (name, value) = line.split_once('=')?;
    finite(value).filter(|_| name.trim_end().eq_ignore_ascii_case("score"))
}

/// As much of a text's start as can be read.
fn start_of(text: impl Read, length: u64) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = text.take(length).read_to_end(&mut start);
    start
}
