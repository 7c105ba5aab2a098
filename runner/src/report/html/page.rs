//! The page as a whole.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::cells::{anchor, error_log, has_scores, link, tone, totals, usage};
use super::{matrix, solution};
use crate::base::text::{counted, visible};
use crate::base::units::Time;
use crate::report::record::{Report, Status};
use crate::report::solution::SolutionReport;

/// Lets no script run but the page's own. After a change to that, the new hash is what
/// `openssl dgst -sha256 -binary script.js | base64` prints.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; \
                      script-src 'sha256-y4fyrDR2i0Nq3V/aEp8d+7IS7lZRf/vwfeIbmH/gyaI='";

/// How every page of every release begins.
const OPENING: &str = r#"<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">"#;
const GENERATOR: &str = "runner report";
/// The first two releases named no generator. Their pages are known by their style sheet.
const EARLY_STYLE: &str = "--page: #fff; --panel: #f5f7f9; --rule: #d9dee4; --text: #1c2127;";

/// Whether a file that starts with this text is a page of ours.
pub fn recognises(start: &str) -> bool {
    let generator = html! { meta name="generator" content=(GENERATOR); }.into_string();
    let is_ours = |rest: &str| rest.starts_with(&generator) || rest.contains(EARLY_STYLE);
    start.strip_prefix(OPENING).is_some_and(is_ours)
}

pub fn render(report: &Report) -> String {
    let mut failed_first = Vec::from_iter(&report.solutions);
    failed_first.sort_by_key(|solution| solution.is_ok());
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content=(GENERATOR);
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (report.headline()) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                (heading(report))
                (messages(report))
                @if !report.packages.is_empty() { (packages(report)) }
                @if !report.solutions.iter().all(SolutionReport::is_alone) {
                    @for solutions in report.problems() { (matrix::section(solutions)) }
                } @else if !report.solutions.is_empty() {
                    (problems(&report.solutions))
                }
                @for solution in failed_first { (solution::section(solution)) }
                script { (PreEscaped(include_str!("script.js"))) }
            }
        }
    };
    page.into_string() + "\n"
}

fn heading(report: &Report) -> Markup {
    html! {
        h1.(tone(report.status() == Status::Passed)) {
            (report.headline())
            @if !report.warnings.is_empty() {
                span.warning { "; " (counted(report.warnings.len(), "warning")) }
            }
        }
        p.note { "Finished in " (Time(report.elapsed)) "." }
    }
}

/// All that the terminal said beside the verdicts.
fn messages(report: &Report) -> Markup {
    let lines = |text: &str| Vec::from_iter(text.lines().map(visible)).join("\n");
    html! {
        @for error in &report.errors { (error_log(&error.to_string())) }
        @for input in &report.invalid_inputs { (error_log(&format!("invalid input {input}"))) }
        @for warning in &report.warnings { p.warning { b { "Warning: " } (lines(warning)) } }
        @for problem in &report.skipped {
            p.warning { (visible(&problem.name)) " is skipped: " (problem.reason) }
        }
        @if !report.not_started.is_empty() {
            p.note { "Not started: " (visible(report.not_started.join(", "))) }
        }
        @for note in &report.notes { p.note { (lines(note)) } }
    }
}

fn packages(report: &Report) -> Markup {
    html! {
        table.packages {
            thead { tr { th { "Package" } th { "Result" } } }
            tbody {
                @for package in &report.packages {
                    tr {
                        td { (package.path) }
                        td.(tone(package.status == Status::Passed)) { (visible(&package.headline)) }
                    }
                }
            }
        }
    }
}

/// A row for each problem, where each has one solution.
fn problems(solutions: &[SolutionReport]) -> Markup {
    let has_scores = has_scores(solutions);
    html! {
        div.wide {
            table.sortable {
                thead {
                    tr {
                        th { "Problem" }
                        th.number { "Passed" }
                        @if has_scores { th.number { "Score" } }
                        th.number { "Slowest" }
                        th.number { "Peak" }
                    }
                }
                tbody {
                    @for solution in solutions {
                        tr {
                            td {
                                (link(&anchor(solution), solution.title()))
                                " " span.bad { (solution.tally().failures()) }
                            }
                            (totals(solution, has_scores))
                            (usage(solution))
                        }
                    }
                }
            }
        }
    }
}
