//! The JUnit XML report. XML cannot hold most control codes even escaped, so all text in it has
//! been made [`visible`].

use std::io;
use std::time::Duration;

use anstream::adapter::strip_str;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::failure::{evidence_lines, log_lines};
use super::{ProblemReport, Report, Tally};
use crate::base::text::visible;
use crate::engine::Graded;
use crate::model::{Case, FileError, Verdict};

type Writer = quick_xml::Writer<Vec<u8>>;

pub fn render(report: &Report) -> String {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    write_report(&mut xml, report).expect("writing to memory does not fail");
    String::from_utf8(xml.into_inner()).expect("only text was written") + "\n"
}

fn write_report(xml: &mut Writer, report: &Report) -> io::Result<()> {
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let totals = totals("runner", &report.tally(), report.errors.len(), report.elapsed);
    element(xml, "testsuites", &totals, |xml| {
        report.problems.iter().try_for_each(|problem| write_problem(xml, problem))?;
        if report.errors.is_empty() { Ok(()) } else { write_errors(xml, &report.errors) }
    })
}

fn write_problem(xml: &mut Writer, problem: &ProblemReport) -> io::Result<()> {
    let time = problem.cases.iter().map(|(_, graded)| graded.usage.wall).sum();
    element(xml, "testsuite", &totals(&problem.name, &problem.tally(), 0, time), |xml| {
        let mut cases = problem.cases.iter().enumerate();
        cases.try_for_each(|(index, (case, graded))| {
            let log = problem.build_log.as_deref().filter(|_| index == 0);
            write_case(xml, problem, case, graded, log)
        })
    })
}

fn write_case(
    xml: &mut Writer,
    problem: &ProblemReport,
    case: &Case,
    graded: &Graded,
    build_log: Option<&str>,
) -> io::Result<()> {
    let identity = identity(&problem.name, &case.name, graded.usage.wall);
    if graded.passed() {
        return open(xml, "testcase", &identity).write_empty().map(drop);
    }
    let mut lines = build_log.map(log_lines).unwrap_or_default();
    lines.extend(graded.evidence.as_deref().map(evidence_lines).unwrap_or_default());
    lines.push(format!("  rerun: {}", problem.rerun.of(case)));
    let tag = if graded.verdict() == Verdict::JudgeError { "error" } else { "failure" };
    let cause =
        [("type", graded.verdict().to_string()), ("message", graded.ruling.message.clone())];
    let details = strip_str(&lines.join("\n")).to_string();
    element(xml, "testcase", &identity, |xml| {
        open(xml, tag, &cause).write_text_content(BytesText::new(&details)).map(drop)
    })
}

/// What belongs to no case gets a suite of its own, so that the report fails when the run does.
fn write_errors(xml: &mut Writer, errors: &[FileError]) -> io::Result<()> {
    let totals = totals("errors", &Tally::default(), errors.len(), Duration::ZERO);
    element(xml, "testsuite", &totals, |xml| {
        errors.iter().try_for_each(|error| {
            let cause = [("type", "error".to_owned()), ("message", error.message.clone())];
            element(xml, "testcase", &identity("errors", &error.path, Duration::ZERO), |xml| {
                open(xml, "error", &cause).write_empty().map(drop)
            })
        })
    })
}

type Attribute = (&'static str, String);

fn identity(suite: &str, name: &str, time: Duration) -> [Attribute; 3] {
    [("classname", suite.to_owned()), ("name", name.to_owned()), seconds(time)]
}

fn totals(name: &str, tally: &Tally, errors: usize, time: Duration) -> [Attribute; 5] {
    let judge_errors = tally.count(Verdict::JudgeError);
    [
        ("name", name.to_owned()),
        ("tests", (tally.total + errors).to_string()),
        ("failures", (tally.total - tally.passed() - judge_errors).to_string()),
        ("errors", (judge_errors + errors).to_string()),
        seconds(time),
    ]
}

fn seconds(time: Duration) -> Attribute {
    ("time", format!("{:.3}", time.as_secs_f64()))
}

fn open<'a>(
    xml: &'a mut Writer,
    tag: &'static str,
    attributes: &[Attribute],
) -> quick_xml::ElementWriter<'a, Vec<u8>> {
    attributes.iter().fold(xml.create_element(tag), |element, (name, value)| {
        element.with_attribute((*name, visible(value).as_str()))
    })
}

fn element(
    xml: &mut Writer,
    tag: &'static str,
    attributes: &[Attribute],
    content: impl FnOnce(&mut Writer) -> io::Result<()>,
) -> io::Result<()> {
    open(xml, tag, attributes).write_inner_content(content).map(drop)
}
