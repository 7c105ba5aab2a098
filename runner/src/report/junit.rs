//! The JUnit XML report. XML cannot hold most control codes even escaped, so all text in it has
//! been made [`visible`].

use std::io;
use std::time::Duration;

use anstream::adapter::strip_str;
use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::{ElementWriter, Writer};

use super::failure::{evidence_lines, log_lines};
use super::record::Report;
use super::solution::SolutionReport;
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
    blame: Blame,
    kind: &'static str,
    message: String,
    details: String,
}

impl Fault {
    fn brief(kind: &'static str, blame: Blame, message: &str) -> Self {
        Self { blame, kind, message: message.to_owned(), details: String::new() }
    }
}

/// JUnit calls a fault of what was judged a failure, and a fault of the judging an error.
#[derive(Clone, Copy, PartialEq)]
enum Blame {
    Judged,
    Judging,
}

type Xml = Writer<Vec<u8>>;

pub fn render(report: &Report) -> String {
    let mut suites = Vec::from_iter(report.solutions.iter().map(of_solution));
    // What belongs to no case gets a suite of its own, so that the report fails when the run does.
    suites.extend(of_files("inputs", "invalid", Blame::Judged, &report.invalid_inputs));
    suites.extend(of_files("errors", "error", Blame::Judging, &report.errors));

    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    write_suites(&mut xml, &suites, report.elapsed).expect("writing to memory does not fail");
    String::from_utf8(xml.into_inner()).expect("only text was written") + "\n"
}

fn of_solution(solution: &SolutionReport) -> Suite {
    // The compiler's output goes with the first case alone.
    let mut build_log = solution.entry.build_log.as_deref();
    let mut tests = Vec::new();
    for (case, graded) in solution.cases() {
        let mut test = Test { name: case.name.clone(), time: graded.usage.wall, fault: None };
        if !solution.permits(case, graded) {
            let mut lines = build_log.take().map(log_lines).unwrap_or_default();
            lines.extend(graded.evidence.as_deref().map(evidence_lines).unwrap_or_default());
            lines.push(format!("  rerun: {}", solution.rerun.of(case)));
            let is_judge_error = graded.verdict() == Verdict::JudgeError;
            test.fault = Some(Fault {
                blame: if is_judge_error { Blame::Judging } else { Blame::Judged },
                kind: graded.verdict().code(),
                message: graded.ruling.message.clone(),
                details: strip_str(&lines.join("\n")).to_string(),
            });
        }
        tests.push(test);
    }
    if solution.is_labelled() {
        let breach = solution.summary.breach.as_deref();
        let fault = breach.map(|breach| Fault::brief("declared", Blame::Judged, breach));
        tests.push(Test { name: "as declared".to_owned(), time: Duration::ZERO, fault });
    }
    Suite { name: solution.title(), tests }
}

fn of_files(name: &str, kind: &'static str, blame: Blame, files: &[FileError]) -> Option<Suite> {
    let test = |file: &FileError| Test {
        name: file.place(),
        time: Duration::ZERO,
        fault: Some(Fault::brief(kind, blame, &file.message)),
    };
    let tests = Vec::from_iter(files.iter().map(test));
    (!tests.is_empty()).then(|| Suite { name: name.to_owned(), tests })
}

fn write_suites(xml: &mut Xml, suites: &[Suite], elapsed: Duration) -> io::Result<()> {
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let all_tests = suites.iter().flat_map(|suite| &suite.tests);
    let root = element(xml, "testsuites", &totals("runner", all_tests, elapsed));
    root.write_inner_content(|xml| suites.iter().try_for_each(|suite| write_suite(xml, suite)))?;
    Ok(())
}

fn write_suite(xml: &mut Xml, Suite { name, tests }: &Suite) -> io::Result<()> {
    let time = tests.iter().map(|test| test.time).sum();
    let suite = element(xml, "testsuite", &totals(name, tests.iter(), time));
    suite
        .write_inner_content(|xml| tests.iter().try_for_each(|test| write_test(xml, name, test)))?;
    Ok(())
}

fn write_test(xml: &mut Xml, suite: &str, test: &Test) -> io::Result<()> {
    let identity = [
        ("classname", suite.to_owned()),
        ("name", test.name.clone()),
        ("time", seconds(test.time)),
    ];
    let testcase = element(xml, "testcase", &identity);
    match &test.fault {
        None => testcase.write_empty()?,
        Some(fault) => testcase.write_inner_content(|xml| write_fault(xml, fault))?,
    };
    Ok(())
}

fn write_fault(xml: &mut Xml, fault: &Fault) -> io::Result<()> {
    let tag = match fault.blame {
        Blame::Judged => "failure",
        Blame::Judging => "error",
    };
    let cause = [("type", fault.kind.to_owned()), ("message", fault.message.clone())];
    element(xml, tag, &cause).write_text_content(BytesText::new(&fault.details))?;
    Ok(())
}

fn element<'a>(
    xml: &'a mut Xml,
    tag: &'static str,
    attributes: &[(&str, String)],
) -> ElementWriter<'a, Vec<u8>> {
    let mut element = xml.create_element(tag);
    for (name, value) in attributes {
        element = element.with_attribute((*name, visible(value).as_str()));
    }
    element
}

fn totals<'a>(
    name: &str,
    tests: impl Iterator<Item = &'a Test> + Clone,
    time: Duration,
) -> [(&'static str, String); 5] {
    let faults = tests.clone().filter_map(|test| test.fault.as_ref());
    let count = |blame| faults.clone().filter(|fault| fault.blame == blame).count().to_string();
    [
        ("name", name.to_owned()),
        ("tests", tests.count().to_string()),
        ("failures", count(Blame::Judged)),
        ("errors", count(Blame::Judging)),
        ("time", seconds(time)),
    ]
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}
