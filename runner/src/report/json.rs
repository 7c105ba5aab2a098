//! The JSON report. Its fields are a public interface: add to them, and never take one away.

use std::time::Duration;

use serde::Serialize;

use super::{ProblemReport, Report};
use crate::engine::Graded;
use crate::model::{Case, FileError};

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    errors: &'a [FileError],
    not_run: usize,
    problems: Vec<Problem<'a>>,
}

#[derive(Serialize)]
struct Problem<'a> {
    name: &'a str,
    cases: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    verdict: &'static str,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kib: u64,
    message: &'a str,
}

pub fn render(report: &Report) -> String {
    let Report { problems, errors, not_run, .. } = report;
    let problems = problems.iter().map(problem).collect();
    let document = Document { version: 1, errors, not_run: *not_run, problems };
    serde_json::to_string(&document).expect("the document is plain data") + "\n"
}

fn problem(problem: &ProblemReport) -> Problem<'_> {
    Problem { name: &problem.name, cases: problem.cases.iter().map(row).collect() }
}

fn row((case, graded): &(Case, Graded)) -> Row<'_> {
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    Row {
        name: &case.name,
        verdict: graded.verdict().code(),
        cpu_ms: milliseconds(graded.usage.cpu),
        wall_ms: milliseconds(graded.usage.wall),
        memory_kib: graded.usage.memory.as_kib(),
        message: &graded.ruling.message,
    }
}
