//! What the tables of the summary share.

use crate::report::console::{BAD, GOOD, WARNING};
use crate::report::solution::SolutionReport;

/// The most characters of a cause that stand in a line of a table.
pub const CAUSE_WIDTH: usize = 120;

/// The word that opens a solution's line, four columns wide.
pub fn mark(solution: &SolutionReport) -> String {
    let (style, word) = match solution.is_ok() {
        true if solution.is_decided() => (GOOD, "ok"),
        true => (WARNING, "part"),
        false => (BAD, "FAIL"),
    };
    format!("{style}{word:4}{style:#}")
}

pub fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| text.chars().count()).max().unwrap_or(0)
}
