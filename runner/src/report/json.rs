//! The JSON report. Its fields are a public interface: add to them, and never take one away.

use std::time::Duration;

use serde::Serialize;
use serde_json::Number;

use super::record::Report;
use super::solution::SolutionReport;
use crate::engine::Graded;
use crate::model::{Case, FileError, Total};

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    errors: Vec<Complaint<'a>>,
    not_run: usize,
    invalid_inputs: Vec<Complaint<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    skipped: Vec<&'a str>,
    problems: Vec<SolutionJson<'a>>,
}

#[derive(Serialize)]
struct Complaint<'a> {
    path: String,
    message: &'a str,
}

#[derive(Serialize)]
struct SolutionJson<'a> {
    name: &'a str,
    solution: &'a str,
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    as_declared: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<Number>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<GroupJson<'a>>,
    cases: Vec<CaseJson<'a>>,
}

#[derive(Serialize)]
struct GroupJson<'a> {
    name: &'a str,
    score: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<Number>,
}

#[derive(Serialize)]
struct CaseJson<'a> {
    name: &'a str,
    verdict: &'static str,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kib: u64,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Number>,
}

pub fn render(report: &Report) -> String {
    let skipped = report.skipped.iter().map(|problem| &problem.name);
    let document = Document {
        version: 1,
        errors: report.errors.iter().map(complaint).collect(),
        not_run: report.not_run,
        invalid_inputs: report.invalid_inputs.iter().map(complaint).collect(),
        skipped: skipped.chain(&report.not_started).map(String::as_str).collect(),
        problems: report.solutions.iter().map(solution_json).collect(),
    };
    serde_json::to_string(&document).expect("the document is plain data") + "\n"
}

fn complaint(error: &FileError) -> Complaint<'_> {
    Complaint { path: error.place(), message: &error.message }
}

fn solution_json(report: &SolutionReport) -> SolutionJson<'_> {
    let total = report.summary.total;
    let has_groups = total.is_some_and(|total| total.max.is_some());
    SolutionJson {
        name: &report.problem().name,
        solution: &report.solution().name,
        verdict: report.verdict().code(),
        as_declared: report.as_declared(),
        score: total.and_then(|total| number(total.points)),
        max_score: total.and_then(|total| number(total.max?)),
        groups: report.summary.groups.iter().map(group_json).collect(),
        cases: report.cases().map(|(case, graded)| case_json(case, graded, has_groups)).collect(),
    }
}

fn group_json((name, total): &(String, Total)) -> GroupJson<'_> {
    GroupJson { name, score: number(total.points), max_score: total.max.and_then(number) }
}

/// Where groups give points, a case that no checker scored has all of its share or none.
fn case_json<'a>(case: &'a Case, graded: &'a Graded, has_groups: bool) -> CaseJson<'a> {
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    let share = has_groups.then(|| f64::from(graded.passed()));
    CaseJson {
        name: &case.name,
        verdict: graded.verdict().code(),
        cpu_ms: milliseconds(graded.usage.cpu),
        wall_ms: milliseconds(graded.usage.wall),
        memory_kib: graded.usage.memory.as_kib(),
        message: &graded.ruling.message,
        score: graded.score.map(|score| score.value()).or(share).and_then(number),
        best: case.best.and_then(number),
    }
}

/// A whole number is written as one.
fn number(value: f64) -> Option<Number> {
    let whole = value as i64;
    if whole as f64 == value { Some(whole.into()) } else { Number::from_f64(value) }
}
