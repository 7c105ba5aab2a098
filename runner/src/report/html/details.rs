//! One case in full: its input, what went wrong, and the command that runs it again.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::cells::{case_heading, preformatted};
use crate::check::{Change, Diff, DiffRow};
use crate::engine::{Graded, Snippet};
use crate::model::Case;
use crate::report::failure::{Section, sections};
use crate::report::solution::SolutionReport;

/// How many cases are shown in full for a problem's only solution, and for one of several.
const MOST_IN_FULL: usize = 100;
const MOST_IN_FULL_OF_SEVERAL: usize = 12;

/// The cases of a solution that the page shows in full.
pub struct InFull {
    /// Indices into the problem's cases.
    pub cases: BTreeSet<usize>,
    /// How many more have something to show.
    pub left_out: usize,
}

/// A case that has something to show. Those that sort first are shown.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The cases that count against the solution come first.
    is_permitted: bool,
    /// The verdicts take turns, so that one RE is not crowded out by a hundred WA.
    earlier_with_verdict: usize,
    index: usize,
}

impl InFull {
    pub fn of(solution: &SolutionReport) -> Self {
        let mut candidates = Vec::new();
        let mut seen = BTreeMap::new();
        for (index, case, graded) in solution.indexed_cases() {
            if solution.was_built() && (!graded.passed() || graded.evidence.is_some()) {
                let count = seen.entry(graded.verdict()).or_insert(0);
                let is_permitted = solution.permits(case, graded);
                candidates.push(Candidate { is_permitted, earlier_with_verdict: *count, index });
                *count += 1;
            }
        }
        candidates.sort();
        let most = if solution.is_alone() { MOST_IN_FULL } else { MOST_IN_FULL_OF_SEVERAL };
        Self {
            cases: candidates.iter().take(most).map(|candidate| candidate.index).collect(),
            left_out: candidates.len().saturating_sub(most),
        }
    }
}

/// The contents of a case's `details` element.
pub fn contents(solution: &SolutionReport, case: &Case, graded: &Graded) -> Markup {
    html! {
        summary { (case_heading(case, graded, None)) }
        @for section in graded.evidence.iter().flat_map(|evidence| sections(evidence)) {
            @match section {
                Section::Text(title, Snippet(lines)) if lines.is_empty() => {
                    h3 { (title) ": empty" }
                }
                Section::Text(title, Snippet(lines)) => {
                    h3 { (title) }
                    (preformatted(&(lines.join("\n") + "\n")))
                }
                Section::Diff(diff) => (side_by_side(diff)),
            }
        }
        h3 { "rerun" }
        (preformatted(&solution.rerun.of(case)))
    }
}

fn side_by_side(diff: &Diff) -> Markup {
    let is_same = |row: &DiffRow| row.change == Change::Same;
    html! {
        table.diff {
            tr { th colspan="2" { "expected" } th colspan="2" { "output" } }
            @for run in diff.rows.chunk_by(|a, b| is_same(a) == is_same(b)) { (paired(run)) }
        }
        @if diff.is_cut { p.note { "The rest is left out." } }
    }
}

/// A run of lines that are the same, or that differ, with each expected one beside an actual one.
fn paired(run: &[DiffRow]) -> Markup {
    let left = Vec::from_iter(run.iter().filter(|row| row.change != Change::Actual));
    let right = Vec::from_iter(run.iter().filter(|row| row.change != Change::Expected));
    html! {
        @for at in 0..left.len().max(right.len()) {
            tr { (side(left.get(at).copied())) (side(right.get(at).copied())) }
        }
    }
}

/// A line's number and its text, in which the token that differs is marked.
fn side(row: Option<&DiffRow>) -> Markup {
    let Some(row) = row else { return html! { td.line {} td {} } };
    let [before, token, after] = row.parts();
    html! {
        td.line { (row.line) }
        td.expected[row.change == Change::Expected].actual[row.change == Change::Actual] {
            (before)
            @if !token.is_empty() { mark { (token) } }
            (after)
        }
    }
}
