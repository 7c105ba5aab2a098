//! A case and its evidence as styled text, for the terminal and for JUnit.

use anstyle::{AnsiColor, Style};

use super::console::{BAD, DIM, GOOD, WARNING};
use crate::base::text::{counted, visible};
use crate::base::units::Time;
use crate::check::{Change, Diff};
use crate::engine::{Evidence, Graded, Snippet};
use crate::model::{Points, Verdict};

const LOG_LINES: usize = 60;

pub fn build_failure(name: &str, verdict: Verdict, log: &str) -> Vec<String> {
    let style = style_of(verdict);
    let mut lines = vec![format!("{style}{verdict:3}{style:#} {} did not build", visible(name))];
    lines.extend(log_lines(log).iter().map(|line| quoted(line)));
    lines.push(String::new());
    lines
}

/// A case's heading and its evidence. Under `-v` a case that passed has some too.
pub fn failure(title: &str, graded: &Graded, with_usage: bool) -> Vec<String> {
    let evidence = graded.evidence.as_deref().map(evidence_lines).unwrap_or_default();
    [heading(title, graded, with_usage)].into_iter().chain(evidence).collect()
}

pub fn heading(title: &str, graded: &Graded, with_usage: bool) -> String {
    let (verdict, style) = (graded.verdict(), style_of(graded.verdict()));
    let mut line = format!("{style}{verdict:3}{style:#} {title}");
    if with_usage {
        line += &format!(" {DIM}({}, {}){DIM:#}", Time(graded.usage.cpu), graded.usage.memory);
    }
    if let Some(score) = graded.score {
        line += &format!(" (score {})", Points(score.value()));
    }
    match graded.ruling.message.as_str() {
        "" => line,
        message => format!("{line}: {}", visible(message)),
    }
}

fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::JudgeError | Verdict::Missing => WARNING,
        _ => BAD,
    }
}

/// One part of the evidence, in the order that reports show them.
pub enum Section<'a> {
    Text(&'static str, &'a Snippet),
    Diff(&'a Diff),
}

pub fn sections(evidence: &Evidence) -> impl Iterator<Item = Section<'_>> {
    fn text<'a>(title: &'static str, snippet: &'a Option<Snippet>) -> Option<Section<'a>> {
        snippet.as_ref().map(|snippet| Section::Text(title, snippet))
    }
    let sections = [
        text("input", &evidence.input),
        evidence.diff.as_ref().map(Section::Diff),
        text("output", &evidence.output),
        text("transcript", &evidence.transcript),
        text("stderr", &evidence.stderr),
    ];
    sections.into_iter().flatten()
}

pub fn evidence_lines(evidence: &Evidence) -> Vec<String> {
    let mut lines = Vec::new();
    for section in sections(evidence) {
        match section {
            Section::Text(title, Snippet(text)) if text.is_empty() => {
                lines.push(format!("  {title}: empty"));
            }
            Section::Text(title, Snippet(text)) => {
                lines.push(format!("  {title}:"));
                lines.extend(text.iter().map(|line| quoted(line)));
            }
            Section::Diff(diff) => lines.extend(diff_lines(diff)),
        }
    }
    lines
}

/// The start of a compiler's output.
pub fn log_lines(log: &str) -> Vec<String> {
    let all = log.trim_end().lines();
    let mut lines: Vec<_> = all.clone().take(LOG_LINES).map(visible).collect();
    if let more @ 1.. = all.count() - lines.len() {
        lines.push(format!("… ({} left out)", counted(more, "more line")));
    }
    lines
}

/// Someone else's line, behind a margin so that it cannot pass for one of ours.
pub fn quoted(line: &str) -> String {
    format!("    {DIM}|{DIM:#}{}{line}", if line.is_empty() { "" } else { " " })
}

fn diff_lines(diff: &Diff) -> Vec<String> {
    // Green is for what is right, whatever its sign.
    let (minus, plus) = (AnsiColor::Green.on_default(), AnsiColor::Red.on_default());
    let width = diff.rows.iter().map(|row| row.line.to_string().len()).max().unwrap_or(1);
    let mut lines = vec![format!("  diff ({minus}- expected{minus:#}, {plus}+ output{plus:#}):")];
    for row in &diff.rows {
        let (style, sign) = match row.change {
            Change::Same => (Style::new(), ' '),
            Change::Expected => (minus, '-'),
            Change::Actual => (plus, '+'),
        };
        let text = format!("{sign} {}", row.text);
        lines.push(format!(
            "    {DIM}{:width$}{DIM:#} {style}{}{style:#}",
            row.line,
            text.trim_end()
        ));
    }
    if diff.is_cut {
        lines.push("    … (the rest is left out)".to_owned());
    }
    lines
}
