//! The table of one problem's solutions by its cases, for a class and for `verify`.

use std::ops::Range;

use maud::{Markup, html};

use super::cells::{anchor, case_anchor, has_scores, link, tone, tone_of, totals, usage};
use super::details::InFull;
use crate::base::text::visible;
use crate::model::Verdict;
use crate::report::most_failed::{failure_counts, most_failed};
use crate::report::solution::SolutionReport;
use crate::report::summary::shared_folder;
use crate::report::verification;

/// If any name of a case is longer, all stand upright, so that the columns stay narrow.
const LONGEST_LEVEL_NAME: usize = 3;
/// How many cases fit across A4 paper beside all of the other columns, and beside only the names
/// and totals. Paper does not scroll, so more cases are printed in blocks.
const CASES_IN_PRINTED_TABLE: usize = 16;
const CASES_IN_PRINTED_BLOCK: usize = 25;

struct Matrix<'a> {
    solutions: &'a [SolutionReport],
    /// For each case, its name as it is safe to show, and how many solutions failed it.
    names: Vec<String>,
    failures: Option<Vec<usize>>,
    names_are_upright: bool,
    has_scores: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Medium {
    Screen,
    Paper,
}

pub fn section(solutions: &[SolutionReport]) -> Markup {
    let matrix = Matrix::of(solutions);
    let count = matrix.names.len();
    html! {
        div.matrix {
            h2 { (visible(&solutions[0].problem().name)) }
            @if let Some(cases) = most_failed(solutions) {
                p.most-failed { b { "Most failed: " } (cases) "." }
            }
            @if count > CASES_IN_PRINTED_TABLE {
                @for start in (0..count).step_by(CASES_IN_PRINTED_BLOCK) {
                    @let end = count.min(start + CASES_IN_PRINTED_BLOCK);
                    div.on-paper { (matrix.table(start..end, Medium::Paper)) }
                }
            }
            div.wide tabindex="0" { (matrix.table(0..count, Medium::Screen)) }
            @if solutions[0].is_labelled() { (findings(solutions)) }
        }
    }
}

/// What `verify` found: the labels that were broken, and its remarks on cases and times.
fn findings(solutions: &[SolutionReport]) -> Markup {
    html! {
        ul {
            @for solution in solutions {
                @if let Some(breach) = &solution.summary.breach {
                    li.bad {
                        (link(&anchor(solution), visible(&solution.solution().name)))
                        " is not as declared: " (visible(breach))
                    }
                }
            }
            @for remark in verification::remarks(solutions) { li { (remark) } }
        }
    }
}

impl<'a> Matrix<'a> {
    fn of(solutions: &'a [SolutionReport]) -> Self {
        let problem = solutions[0].problem();
        let top = shared_folder(problem);
        let names = Vec::from_iter(problem.cases.iter().map(|c| visible(&c.name[top.len()..])));
        Self {
            solutions,
            names_are_upright: names.iter().any(|name| name.chars().count() > LONGEST_LEVEL_NAME),
            names,
            failures: failure_counts(solutions),
            has_scores: has_scores(solutions),
        }
    }

    fn table(&self, cases: Range<usize>, medium: Medium) -> Markup {
        html! {
            table.sortable[medium == Medium::Screen] {
                thead {
                    tr {
                        th.name { "Solution" }
                        th.number.total { "Passed" }
                        @if self.has_scores { th.number.total { "Score" } }
                        @for name in &self.names[cases.clone()] {
                            th.cell.upright[self.names_are_upright] { span { (name) } }
                        }
                        @if medium == Medium::Screen {
                            th.number { "Slowest" }
                            th.number { "Peak" }
                        }
                    }
                }
                tbody {
                    @for solution in self.solutions { (self.row(solution, cases.clone(), medium)) }
                }
                @if let Some(failures) = &self.failures {
                    tfoot { (self.failures_row(failures, cases)) }
                }
            }
        }
    }

    fn row(&self, solution: &SolutionReport, cases: Range<usize>, medium: Medium) -> Markup {
        let in_full = InFull::of(solution).cases;
        let has_link = |index| medium == Medium::Screen && in_full.contains(&index);
        let mark = if solution.is_ok() { "ok" } else { "FAIL" };
        html! {
            tr {
                td.name {
                    b.verdict.(tone(solution.is_ok())) { (mark) }
                    " " (link(&anchor(solution), visible(&solution.solution().name)))
                }
                (totals(solution, self.has_scores))
                @for index in cases { (cell(solution, index, has_link(index))) }
                @if medium == Medium::Screen { (usage(solution)) }
            }
        }
    }

    fn failures_row(&self, failures: &[usize], cases: Range<usize>) -> Markup {
        let most = failures.iter().copied().max().unwrap_or(0);
        html! {
            tr {
                th.name { "Failed by" }
                td.total {}
                @if self.has_scores { td.total {} }
                @for &count in &failures[cases] {
                    td.cell.most[count > 0 && count == most] { (count) }
                }
            }
        }
    }
}

/// A case that was not run is blank, and a failure that the solution's label permits is grey.
fn cell(solution: &SolutionReport, index: usize, links_to_details: bool) -> Markup {
    let Some(graded) = solution.result_on(index) else { return html! { td.cell {} } };
    let (case, verdict) = (&solution.problem().cases[index], graded.verdict());
    let is_quiet = !graded.passed() && solution.permits(case, graded);
    // The one long code would widen its column.
    let code = if verdict == Verdict::Missing { "?" } else { verdict.code() };
    let tooltip = (!graded.passed()).then(|| format!("{verdict} on {}", visible(&case.name)));
    html! {
        td.cell.(if is_quiet { "permitted" } else { tone_of(verdict) }) title=[tooltip] {
            @if links_to_details { (link(&case_anchor(solution, index), code)) } @else { (code) }
        }
    }
}
