//! The JUnit XML report. XML cannot hold most control codes even escaped, so all text in it has
//! been made [`visible`].

use std::time::Duration;

use anstream::adapter::strip_str;
use quick_xml::escape::escape;

use super::failure::{evidence_lines, log_lines};
use super::record::{Report, SolutionReport};
use crate::base::text::visible;
use crate::model::{FileError, Verdict};

struct Suite {
    name: String,
    tests: Vec<Test>,
}

struct Test {
    name: String,
    time: Duration,
    fault: Option<Fault>,
}

struct Fault {
    /// The judging failed, rather than what was judged.
    is_error: bool,
    kind: &'static str,
    message: String,
    details: String,
}

pub fn render(report: &Report) -> String {
    let mut suites = Vec::from_iter(report.solutions.iter().map(of_solution));
    // What belongs to no case gets a suite of its own, so that the report fails when the run does.
    suites.extend(of_files("inputs", "invalid", false, &report.invalid_inputs));
    suites.extend(of_files("errors", "error", true, &report.errors));

    let all = Vec::from_iter(suites.iter().flat_map(|suite| &suite.tests));
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml += &format!("<testsuites{}>\n", totals("runner", &all, report.elapsed));
    for Suite { name, tests } in &suites {
        let time = tests.iter().map(|test| test.time).sum();
        xml += &format!("  <testsuite{}>\n", totals(name, &Vec::from_iter(tests), time));
        xml.extend(tests.iter().map(|test| test_element(name, test)));
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

fn of_solution(solution: &SolutionReport) -> Suite {
    let mut log = solution.entry.build_log.as_deref();
    let mut tests = Vec::new();
    for (case, graded) in solution.cases() {
        let fault = (!solution.solution().permits(case, graded.verdict())).then(|| {
            let mut lines = log.take().map(log_lines).unwrap_or_default();
            lines.extend(graded.evidence.as_deref().map(evidence_lines).unwrap_or_default());
            lines.push(format!("  rerun: {}", solution.rerun.of(case)));
            Fault {
                is_error: graded.verdict() == Verdict::JudgeError,
                kind: graded.verdict().code(),
                message: graded.ruling.message.clone(),
                details: strip_str(&lines.join("\n")).to_string(),
            }
        });
        tests.push(Test { name: case.name.clone(), time: graded.usage.wall, fault });
    }
    if solution.as_declared().is_some() {
        let fault = solution.summary.breach.as_deref();
        tests.push(untimed("as declared", fault.map(|breach| brief("declared", false, breach))));
    }
    Suite { name: solution.title(), tests }
}

fn of_files(name: &str, kind: &'static str, is_error: bool, files: &[FileError]) -> Option<Suite> {
    let test =
        |file: &FileError| untimed(&file.place(), Some(brief(kind, is_error, &file.message)));
    let tests = Vec::from_iter(files.iter().map(test));
    (!tests.is_empty()).then(|| Suite { name: name.to_owned(), tests })
}

fn untimed(name: &str, fault: Option<Fault>) -> Test {
    Test { name: name.to_owned(), time: Duration::ZERO, fault }
}

fn brief(kind: &'static str, is_error: bool, message: &str) -> Fault {
    Fault { is_error, kind, message: message.to_owned(), details: String::new() }
}

fn test_element(suite: &str, Test { name, time, fault }: &Test) -> String {
    let identity = attributes(&[("classname", suite), ("name", name), ("time", &seconds(*time))]);
    let Some(Fault { is_error, kind, message, details }) = fault else {
        return format!("    <testcase{identity}/>\n");
    };
    let tag = if *is_error { "error" } else { "failure" };
    let (cause, details) = (attributes(&[("type", kind), ("message", message)]), escape(details));
    format!("    <testcase{identity}>\n      <{tag}{cause}>{details}</{tag}>\n    </testcase>\n")
}

fn totals(name: &str, tests: &[&Test], time: Duration) -> String {
    let faults = || tests.iter().filter_map(|test| test.fault.as_ref());
    let count = |is_error| faults().filter(|fault| fault.is_error == is_error).count().to_string();
    attributes(&[
        ("name", name),
        ("tests", &tests.len().to_string()),
        ("failures", &count(false)),
        ("errors", &count(true)),
        ("time", &seconds(time)),
    ])
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}

fn attributes(pairs: &[(&str, &str)]) -> String {
    pairs.iter().map(|(name, value)| format!(" {name}=\"{}\"", escape(visible(value)))).collect()
}
