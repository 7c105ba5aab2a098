//! One solution's section: its charts, the details of its cases, and a table of them all.

use maud::{Markup, html};

use super::cells::{
    anchor, case_anchor, case_heading, error_log, memory, number, preformatted, time, tone,
};
use super::chart;
use super::details::{self, InFull};
use crate::base::text::{counted, visible};
use crate::base::units::Time;
use crate::engine::Graded;
use crate::model::{Case, Points};
use crate::report::failure::log_lines;
use crate::report::solution::SolutionReport;

/// Past these counts things start folded, since a browser does not lay out what is folded.
const FAILURES_UNFOLDED: usize = 3;
const ROWS_UNFOLDED: usize = 30;

pub fn section(solution: &SolutionReport) -> Markup {
    if solution.is_alone() {
        let is_web = |url: &&String| url.starts_with("https://") || url.starts_with("http://");
        let statement = solution.problem().settings.url.as_ref().filter(is_web);
        return html! {
            section id=(anchor(solution)) {
                h2 {
                    (solution.title()) " "
                    @if let Some(url) = statement {
                        a.note href=(url) rel="noreferrer" { "statement" }
                    }
                }
                (contents(solution))
            }
        };
    }
    let broke_its_label = solution.as_declared() == Some(false);
    html! {
        section {
            details.solution id=(anchor(solution)) open[broke_its_label] {
                summary {
                    h2.(tone(solution.is_ok())) { (visible(&solution.solution().name)) }
                    span.note {
                        " " (visible(&solution.problem().name)) " " (solution.tally().failures())
                    }
                }
                (contents(solution))
            }
        }
    }
}

fn contents(solution: &SolutionReport) -> Markup {
    let in_full = InFull::of(solution);
    html! {
        @if let Some(log) = &solution.entry.build_log {
            (error_log(log))
        } @else {
            (facts(solution))
            (compiler_warnings(&solution.entry.warnings))
            div.charts { (chart::time(solution)) (chart::memory(solution)) }
            (filter(solution))
            (cases_in_full(solution, &in_full))
        }
        (case_table(solution, &in_full))
    }
}

/// The score, and the slowest passing case, which says how near the limit the solution is.
fn facts(solution: &SolutionReport) -> Markup {
    let group = |(name, total): &(String, _)| format!("{} {total}", visible(name));
    let groups = Vec::from_iter(solution.summary.groups.iter().map(group));
    let passed = solution.cases().filter(|(_, graded)| graded.passed());
    html! {
        p.facts {
            @if let Some(total) = solution.summary.total {
                "Score: " b { (total) }
                @if !groups.is_empty() { " (" (groups.join(", ")) ")" }
                ". "
            }
            @if let Some((case, graded)) = passed.max_by_key(|(_, graded)| graded.usage.cpu) {
                @let settings = case.settings.as_deref().unwrap_or(&solution.problem().settings);
                "Slowest passing case: " b { (visible(&case.name)) }
                ", " (Time(graded.usage.cpu)) " of " (Time(settings.time_limit)) "."
            } @else {
                "No case passed."
            }
            @if !solution.is_whole() { " Not run: " (counted(solution.not_run(), "case")) "." }
        }
    }
}

fn compiler_warnings(warnings: &str) -> Markup {
    html! {
        @if !warnings.trim().is_empty() {
            details {
                summary.warning { "Warnings from the compiler" }
                (preformatted(&log_lines(warnings).join("\n")))
            }
        }
    }
}

/// A button for each verdict, if there are several. The script reveals them.
fn filter(solution: &SolutionReport) -> Markup {
    let tally = solution.tally();
    html! {
        @if tally.verdicts().count() > 1 {
            div.filter hidden {
                button value="" aria-pressed="true" { "All " (tally.total) }
                @for (verdict, count) in tally.verdicts() {
                    button value=(verdict) aria-pressed="false" { (verdict) " " (count) }
                }
            }
        }
    }
}

/// The first of the cases that count against the solution start unfolded.
fn cases_in_full(solution: &SolutionReport, in_full: &InFull) -> Markup {
    let shown = solution.indexed_cases().filter(|(index, ..)| in_full.cases.contains(index));
    let failures = shown.clone().filter(|(_, case, graded)| !solution.permits(case, graded));
    let unfolded = Vec::from_iter(failures.map(|(index, ..)| index).take(FAILURES_UNFOLDED));
    html! {
        @for (index, case, graded) in shown {
            details.case
                id=(case_anchor(solution, index))
                data-verdict=(graded.verdict())
                open[unfolded.contains(&index)]
            {
                (details::contents(solution, case, graded))
            }
        }
        @if in_full.left_out > 0 {
            p.note {
                "Details of " (counted(in_full.left_out, "more case")) " are left out. "
                "The table lists every case."
            }
        }
    }
}

fn case_table(solution: &SolutionReport, in_full: &InFull) -> Markup {
    let has_scores = solution.cases().any(|(_, graded)| graded.score.is_some());
    let has_bests = solution.cases().any(|(case, _)| case.best.is_some());
    let details_of = |index| in_full.cases.contains(&index).then(|| case_anchor(solution, index));
    let count = solution.cases().count();
    html! {
        details.cases open[count <= ROWS_UNFOLDED] {
            summary { (counted(count, "case")) }
            table.sortable {
                thead {
                    tr {
                        th { "Case" }
                        @if has_scores { th.number { "Score" } }
                        @if has_bests { th.number { "Best" } }
                        th.number { "CPU" }
                        th.number { "Memory" }
                    }
                }
                tbody {
                    @for (index, case, graded) in solution.indexed_cases() {
                        tr data-verdict=(graded.verdict()) {
                            td { (case_heading(case, graded, details_of(index))) }
                            @if has_scores { (score(solution, case, graded)) }
                            @if has_bests { (points(case.best)) }
                            (time(graded.usage.cpu))
                            (memory(graded.usage.memory))
                        }
                    }
                }
            }
        }
    }
}

/// Under an objective, it shows whether it is better or worse than the best so far.
fn score(solution: &SolutionReport, case: &Case, graded: &Graded) -> Markup {
    let score = graded.score.map(|score| score.value());
    match (solution.problem().settings.objective, score, case.best) {
        (Some(objective), Some(score), Some(best)) if score != best => {
            let is_better = objective.is_better(score, best);
            html! {
                td.number.(tone(is_better)) data-value=(score) {
                    (Points(score)) @if is_better { " better" } @else { " worse" }
                }
            }
        }
        _ => points(score),
    }
}

fn points(points: Option<f64>) -> Markup {
    match points {
        Some(points) => number(points, Points(points)),
        None => html! { td {} },
    }
}
