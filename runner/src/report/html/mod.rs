//! The HTML report: one page with no script and nothing to fetch.

mod chart;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::failure::{Section, log_lines, sections};
use super::{Report, SolutionReport, Status};
use crate::base::text::{counted, visible};
use crate::base::units::Time;
use crate::check::{Change, Diff, Row};
use crate::engine::Graded;
use crate::model::{Case, Verdict};

/// For each problem. The rest have their row in its table.
const FAILURES_IN_FULL: usize = 100;
/// Past these counts things start folded, since a browser does not lay out what is folded.
const FAILURES_UNFOLDED: usize = 3;
const ROWS_UNFOLDED: usize = 30;

pub fn render(report: &Report) -> String {
    let passed = report.status() == Status::Passed;
    let mut failed_first = Vec::from_iter(report.solutions.iter().enumerate());
    failed_first.sort_by_key(|(_, problem)| problem.failures().next().is_none());
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy"
                    content="default-src 'none'; style-src 'unsafe-inline'";
                title { (report.headline()) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 class=(tone(passed)) { (report.headline()) }
                p.note { "Finished in " (Time(report.elapsed)) "." }
                @for error in &report.errors {
                    pre.error { (log_lines(&error.to_string()).join("\n")) }
                }
                @if !report.solutions.is_empty() { (overview(report)) }
                @for (index, problem) in failed_first {
                    section id={ "problem-" (index) } { (section(problem)) }
                }
            }
        }
    };
    page.into_string() + "\n"
}

fn tone(passed: bool) -> &'static str {
    if passed { "good" } else { "bad" }
}

fn overview(report: &Report) -> Markup {
    html! {
        table {
            tr { th { "Problem" } th.number { "Passed" } th.number { "Slowest" } th.number { "Peak" } }
            @for (index, problem) in report.solutions.iter().enumerate() {
                @let tally = problem.tally();
                tr {
                    td {
                        a href={ "#problem-" (index) } { (problem.title()) }
                        " " span.bad { (tally.failures()) }
                    }
                    td.number.(tone(tally.all_passed())) { (tally.passed()) "/" (tally.total) }
                    td.number { (Time(tally.slowest)) }
                    td.number { (tally.peak) }
                }
            }
        }
    }
}

fn section(problem: &SolutionReport) -> Markup {
    let is_web = |url: &&String| url.starts_with("https://") || url.starts_with("http://");
    let failures = problem.failures().count();
    html! {
        h2 {
            (problem.title())
            @if let Some(url) = problem.problem().settings.url.as_ref().filter(is_web) {
                " " a.note href=(url) rel="noreferrer" { "statement" }
            }
        }
        @if let Some(log) = &problem.entry.build_log {
            pre.error { (log_lines(log).join("\n")) }
        } @else {
            div.charts { (chart::time(problem)) (chart::memory(problem)) }
            @for (index, (case, graded)) in problem.failures().take(FAILURES_IN_FULL).enumerate() {
                details.failure open[index < FAILURES_UNFOLDED] { (failure(problem, case, graded)) }
            }
            @if failures > FAILURES_IN_FULL {
                p.note {
                    "Details of " (counted(failures - FAILURES_IN_FULL, "more failure"))
                    " are left out. The table lists every case."
                }
            }
        }
        details open[problem.results.len() <= ROWS_UNFOLDED] {
            summary { (counted(problem.results.len(), "case")) }
            (case_table(problem))
        }
    }
}

fn case_table(problem: &SolutionReport) -> Markup {
    html! {
        table {
            tr { th { "Case" } th.number { "CPU" } th.number { "Memory" } }
            @for (case, graded) in problem.cases() {
                tr {
                    td { (heading(case, graded)) }
                    td.number { (Time(graded.usage.cpu)) }
                    td.number { (graded.usage.memory) }
                }
            }
        }
    }
}

fn heading(case: &Case, graded: &Graded) -> Markup {
    let tone = match graded.verdict() {
        Verdict::JudgeError | Verdict::Missing => "warning",
        _ => tone(graded.passed()),
    };
    html! {
        b.verdict.(tone) { (graded.verdict()) } " " (visible(&case.name))
        @if !graded.ruling.message.is_empty() { " " span.note { (visible(&graded.ruling.message)) } }
    }
}

fn failure(problem: &SolutionReport, case: &Case, graded: &Graded) -> Markup {
    html! {
        summary { (heading(case, graded)) }
        @for section in graded.evidence.iter().flat_map(|evidence| sections(evidence)) {
            @match section {
                Section::Text(title, snippet) => { h3 { (title) } pre { (snippet.0.join("\n")) } }
                Section::Diff(diff) => (side_by_side(diff)),
            }
        }
        h3 { "rerun" }
        pre { (problem.rerun.of(case)) }
    }
}

fn side_by_side(diff: &Diff) -> Markup {
    let cells = |row: Option<&Row>| {
        let class = row.map(|row| match row.change {
            Change::Same => "same",
            Change::Expected => "expected",
            Change::Actual => "actual",
        });
        html! {
            td.line { @if let Some(row) = row { (row.line) } }
            td class=[class] { @if let Some(row) = row { (row.text) } }
        }
    };
    let runs = diff.rows.chunk_by(|a, b| (a.change == Change::Same) == (b.change == Change::Same));
    html! {
        table.diff {
            tr { th colspan="2" { "expected" } th colspan="2" { "output" } }
            @for run in runs {
                @let without = |other| Vec::from_iter(run.iter().filter(|row| row.change != other));
                @let (left, right) = (without(Change::Actual), without(Change::Expected));
                @for at in 0..left.len().max(right.len()) {
                    tr { (cells(left.get(at).copied())) (cells(right.get(at).copied())) }
                }
            }
        }
        @if diff.is_cut { p.note { "The rest is left out." } }
    }
}
