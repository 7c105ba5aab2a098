//! Under GitHub Actions: an annotation for each failure, and tables in the job summary.

use std::env;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use super::console::{Console, is_github_actions};
use super::record::Report;
use super::solution::SolutionReport;
use crate::base::text::{short_path, visible};
use crate::base::units::Time;
use crate::model::{FileError, Verdict};

/// A summary may hold 1 MiB.
const FAILURES_IN_SUMMARY: usize = 100;

/// Something that fails the run.
struct Fault {
    /// The command that makes its annotation.
    annotation: String,
    /// This and the rest are the cells of its row in the summary.
    subject: String,
    kind: &'static str,
    message: String,
}

pub fn publish(console: Console, report: &Report) -> Result<()> {
    if !is_github_actions() {
        return Ok(());
    }
    let faults = faults(report);
    for fault in &faults {
        console.print(&fault.annotation);
    }
    let Some(path) = env::var_os("GITHUB_STEP_SUMMARY") else { return Ok(()) };
    let file = File::options().create(true).append(true).open(&path);
    file.and_then(|mut file| file.write_all(summary(report, &faults).as_bytes()))
        .with_context(|| format!("cannot write the job summary to {}", path.display()))
}

/// GitHub keeps ten annotations of a step, so the faults of the judging come before those of the
/// solutions, and each solution's first before any second.
fn faults(report: &Report) -> Vec<Fault> {
    let of_file = |title: &str, kind, error: &FileError| Fault {
        annotation: annotation(error.place().as_ref(), title, &error.to_string()),
        subject: error.place(),
        kind,
        message: error.message.clone(),
    };
    let mut faults = Vec::from_iter(report.errors.iter().map(|e| of_file("runner", "error", e)));
    faults.extend(report.invalid_inputs.iter().map(|e| of_file("invalid input", "invalid", e)));

    let each_solutions = report.solutions.iter().map(faults_of_solution);
    let mut numbered = Vec::from_iter(each_solutions.flat_map(|own| own.into_iter().enumerate()));
    numbered.sort_by_key(|(number, fault)| (*number, fault.kind != Verdict::JudgeError.code()));
    faults.extend(numbered.into_iter().map(|(_, fault)| fault));
    faults
}

fn faults_of_solution(solution: &SolutionReport) -> Vec<Fault> {
    let mut faults = Vec::new();
    if let Some(breach) = &solution.summary.breach {
        let file = solution.solution().source.file().or(solution.problem().manifest.as_deref());
        let title = format!("{} is not as declared", solution.title());
        faults.push(Fault {
            annotation: annotation(file.unwrap_or(Path::new(".")), &title, breach),
            subject: solution.title(),
            kind: "not as declared",
            message: breach.clone(),
        });
    }
    // A build fails once, however many cases it takes with it.
    let distinct = if solution.was_built() { usize::MAX } else { 1 };
    for (case, graded) in solution.failures().take(distinct) {
        let title = format!("{} {}", graded.verdict(), solution.title_of(case));
        faults.push(Fault {
            annotation: annotation(&case.input, &title, &graded.ruling.message),
            subject: solution.title_of(case),
            kind: graded.verdict().code(),
            message: graded.ruling.message.clone(),
        });
    }
    faults.sort_by_key(|fault| fault.kind != Verdict::JudgeError.code());
    faults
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

fn summary(report: &Report, faults: &[Fault]) -> String {
    let mut lines = vec![format!("### {}\n", report.headline())];
    lines.push("| Problem | Passed | Failed | Slowest | Peak memory |".to_owned());
    lines.push("|---|--:|---|--:|--:|".to_owned());
    for solution in &report.solutions {
        let (name, passed) = (markdown(&solution.title()), solution.passed_of_all());
        let tally = solution.tally();
        let (failed, slowest, peak) = (tally.failures(), Time(tally.slowest), tally.peak);
        lines.push(format!("| {name} | {passed} | {failed} | {slowest} | {peak} |"));
    }
    if !faults.is_empty() {
        lines.push("\n| Case | Verdict | Cause |\n|---|---|---|".to_owned());
    }
    for Fault { subject, kind, message, .. } in faults.iter().take(FAILURES_IN_SUMMARY) {
        lines.push(format!("| {} | {kind} | {} |", markdown(subject), markdown(message)));
    }
    if let more @ 1.. = faults.len().saturating_sub(FAILURES_IN_SUMMARY) {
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
