//! The small pieces that several parts of the page are made of.

use std::fmt::Display;
use std::time::Duration;

use maud::{Markup, html};

use crate::base::text::visible;
use crate::base::units::{Bytes, Time};
use crate::engine::Graded;
use crate::model::{Case, Verdict};
use crate::report::failure::log_lines;
use crate::report::solution::SolutionReport;

/// The class that colours a text or a cell.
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

/// The id of the details of one of a solution's cases.
pub fn case_anchor(solution: &SolutionReport, case_index: usize) -> String {
    format!("{}-{case_index}", anchor(solution))
}

pub fn link(anchor: &str, text: impl Display) -> Markup {
    html! { a href={ "#" (anchor) } { (text) } }
}

pub fn preformatted(text: &str) -> Markup {
    // A parser drops the line end that follows `<pre>`, which must not be the text's own.
    html! { pre { "\n" (text) } }
}

pub fn error_log(text: &str) -> Markup {
    html! { pre.error { (log_lines(text).join("\n")) } }
}

/// A case's verdict, name and message. The name leads to the anchor `details`, if there is one.
pub fn case_heading(case: &Case, graded: &Graded, details: Option<String>) -> Markup {
    let name = visible(&case.name);
    html! {
        b.verdict.(tone_of(graded.verdict())) { (graded.verdict()) } " "
        @match details {
            Some(anchor) => (link(&anchor, name)),
            None => span { (name) },
        }
        " " span.note { (visible(&graded.ruling.message)) }
    }
}

/// A cell that sorts by `value`.
pub fn number(value: impl Display, shown: impl Display) -> Markup {
    html! { td.number data-value=(value) { (shown) } }
}

pub fn time(time: Duration) -> Markup {
    number(time.as_micros(), Time(time))
}

pub fn memory(memory: Bytes) -> Markup {
    number(memory.0, memory)
}

/// The cells under "Slowest" and "Peak".
pub fn usage(solution: &SolutionReport) -> Markup {
    let tally = solution.tally();
    html! {
        @if solution.was_built() { (time(tally.slowest)) (memory(tally.peak)) }
        @else { td {} td {} }
    }
}

/// The cells under "Passed" and, if the table has that column, "Score".
pub fn totals(solution: &SolutionReport, has_scores: bool) -> Markup {
    html! {
        td.number.total.(tone(solution.is_ok())) data-value=(solution.tally().passed()) {
            (solution.passed_of_all())
        }
        @if let Some(total) = solution.summary.total {
            td.number.total data-value=(total.points) { (total) }
        } @else if has_scores {
            td.total {}
        }
    }
}

pub fn has_scores(solutions: &[SolutionReport]) -> bool {
    solutions.iter().any(|solution| solution.summary.total.is_some())
}
