//! The small pieces that several parts of the page are made of.

use std::fmt::Display;
use std::time::Duration;

use super::element::{Element, tag};
use crate::base::text::visible;
use crate::base::units::{Bytes, Time};
use crate::engine::Graded;
use crate::model::{Case, Verdict};
use crate::report::failure::log_lines;
use crate::report::record::SolutionReport;

pub fn tone(is_good: bool) -> &'static str {
    if is_good { "good" } else { "bad" }
}

pub fn tone_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::JudgeError | Verdict::Missing => "warning",
        _ => tone(verdict == Verdict::Accepted),
    }
}

/// The id of a solution's section: the bytes of its problem's name, and its place there.
pub fn anchor(solution: &SolutionReport) -> String {
    let name = solution.problem().name.bytes().map(|byte| match byte.is_ascii_alphanumeric() {
        true => char::from(byte).to_string(),
        false => format!("_{byte:02x}"),
    });
    format!("{}-{}", String::from_iter(name), solution.entry.index)
}

pub fn link(anchor: &str, text: impl Display) -> Element {
    tag("a").attribute("href", format!("#{anchor}")).text(text)
}

pub fn log(text: &str) -> Element {
    tag("pre.error").text(log_lines(text).join("\n"))
}

/// Adds a case's verdict, name and message. The name leads to `details`, if there are any.
pub fn heading(to: Element, case: &Case, graded: &Graded, details: Option<&str>) -> Element {
    let (verdict, name, message) = (graded.verdict(), visible(&case.name), &graded.ruling.message);
    to.child(tag("b.verdict").class(tone_of(verdict)).text(verdict))
        .text(" ")
        .child(details.map_or_else(|| tag("span").text(&name), |anchor| link(anchor, &name)))
        .text(" ")
        .child(tag("span.note").text(visible(message)))
}

/// A cell that sorts by `value`.
pub fn number(value: impl Display, shown: impl Display) -> Element {
    tag("td.number").attribute("data-value", value).text(shown)
}

pub fn time(time: Duration) -> Element {
    number(time.as_micros(), Time(time))
}

pub fn memory(memory: Bytes) -> Element {
    number(memory.0, memory)
}

pub fn sortable(headers: Vec<Element>, rows: impl Iterator<Item = Element>) -> Element {
    let head = tag("thead").child(tag("tr").children(headers));
    tag("table.sortable").children([head, tag("tbody").children(rows)])
}
