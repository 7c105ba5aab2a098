//! Under GitHub Actions: an annotation for each failure, and tables in the job summary.

use std::env;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use super::console::{Console, is_github_actions};
use super::record::Report;
use crate::base::text::{short_path, visible};
use crate::base::units::Time;

/// A summary may hold 1 MiB.
const FAILURES_IN_SUMMARY: usize = 100;

pub fn publish(console: Console, report: &Report) -> Result<()> {
    if !is_github_actions() {
        return Ok(());
    }
    for solution in &report.solutions {
        // A build fails once, however many cases it takes with it.
        let distinct = if solution.entry.build_log.is_some() { 1 } else { usize::MAX };
        for (case, graded) in solution.failures().take(distinct) {
            let title = format!("{} {}", graded.verdict(), solution.title_of(case));
            console.print(&annotation(&case.input, &title, &graded.ruling.message));
        }
        if let Some(breach) = &solution.summary.breach {
            let file = solution.solution().source.file().or(solution.problem().manifest.as_deref());
            let title = format!("{} is not as declared", solution.title());
            console.print(&annotation(file.unwrap_or(Path::new(".")), &title, breach));
        }
    }
    for (title, errors) in [("invalid input", &report.invalid_inputs), ("runner", &report.errors)] {
        for error in errors {
            console.print(&annotation(error.place().as_ref(), title, &error.to_string()));
        }
    }
    let Some(path) = env::var_os("GITHUB_STEP_SUMMARY") else { return Ok(()) };
    let file = File::options().create(true).append(true).open(&path);
    file.and_then(|mut file| file.write_all(summary(report).as_bytes()))
        .with_context(|| format!("cannot write the job summary to {}", path.display()))
}

fn annotation(file: &Path, title: &str, message: &str) -> String {
    let data = |text: &str| {
        let lines = text.lines().map(|line| visible(line).replace('%', "%25"));
        lines.collect::<Vec<_>>().join("%0A")
    };
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let file = std::path::absolute(file).unwrap_or_default();
    let checkout = env::var_os("GITHUB_WORKSPACE");
    let file = short_path(checkout.and_then(|root| file.strip_prefix(root).ok()).unwrap_or(&file));
    format!("::error file={},title={}::{}", property(&file), property(title), data(message))
}

fn summary(report: &Report) -> String {
    let mut lines = vec![format!("### {}\n", report.headline())];
    lines.push("| Problem | Passed | Failed | Slowest | Peak memory |".to_owned());
    lines.push("|---|--:|---|--:|--:|".to_owned());
    for solution in &report.solutions {
        let (name, tally) = (markdown(&solution.title()), solution.tally());
        let (passed, total, failed) = (tally.passed(), tally.total, tally.failures());
        let (slowest, peak) = (Time(tally.slowest), tally.peak);
        lines.push(format!("| {name} | {passed}/{total} | {failed} | {slowest} | {peak} |"));
    }

    let mut rows = Vec::new();
    for (kind, errors) in [("error", &report.errors), ("invalid", &report.invalid_inputs)] {
        rows.extend(errors.iter().map(|error| (error.place(), kind, &error.message)));
    }
    for solution in &report.solutions {
        let breach = solution.summary.breach.as_ref();
        rows.extend(breach.map(|breach| (solution.title(), "not as declared", breach)));
        rows.extend(solution.failures().map(|(case, graded)| {
            (solution.title_of(case), graded.verdict().code(), &graded.ruling.message)
        }));
    }
    if !rows.is_empty() {
        lines.push("\n| Case | Verdict | Cause |\n|---|---|---|".to_owned());
    }
    for (name, verdict, cause) in rows.iter().take(FAILURES_IN_SUMMARY) {
        lines.push(format!("| {} | {verdict} | {} |", markdown(name), markdown(cause)));
    }
    if let more @ 1.. = rows.len().saturating_sub(FAILURES_IN_SUMMARY) {
        lines.push(format!("\n{more} more are left out."));
    }
    lines.join("\n") + "\n\n"
}

/// Text that neither Markdown nor HTML takes for markup, and that stays in its table cell.
fn markdown(text: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '|' | '`' | '*' | '_' | '~' | '[' | ']' | '$' | '@' | '#' => format!("\\{c}"),
        _ => c.to_string(),
    };
    let escaped: String = visible(text).chars().map(escape).collect();
    escaped.replace("://", r"\://").replace("www.", r"www\.")
}
