//! The CSV report: a row for each solution, safe to open in a spreadsheet.

use super::record::{Report, SolutionReport};
use crate::base::text::visible;
use crate::model::Points;

pub const HEADER: &str = "problem,solution,verdict,passed,cases,score,max_score,\
                          slowest_ms,peak_kib,as_declared,first_failure,message";

pub fn render(report: &Report) -> String {
    let rows = [HEADER.to_owned()].into_iter().chain(report.solutions.iter().map(row));
    let table = String::from_iter(rows.map(|row| row + "\r\n"));
    // Without the mark, Excel reads names with accents in the machine's old code page.
    if table.is_ascii() { table } else { format!("\u{feff}{table}") }
}

fn row(solution: &SolutionReport) -> String {
    let (tally, total) = (solution.tally(), solution.summary.total);
    let number = |points: Option<f64>| points.map(|p| Points(p).to_string()).unwrap_or_default();
    let failure = solution.first_not_passed();
    let was_run = solution.entry.build_log.is_none();
    let cells = [
        text(&solution.problem().name),
        text(&solution.solution().name),
        solution.verdict().to_string(),
        tally.passed().to_string(),
        tally.total.to_string(),
        number(total.map(|total| total.points)),
        number(total.and_then(|total| total.max)),
        tally.slowest.as_millis().to_string(),
        tally.peak.as_kib().to_string(),
        solution.as_declared().map(|is| is.to_string()).unwrap_or_default(),
        text(failure.filter(|_| was_run).map_or("", |(case, _)| &case.name)),
        text(failure.map_or("", |(_, graded)| &graded.ruling.message)),
    ];
    cells.join(",")
}

/// A cell that no spreadsheet takes for a formula, even one that splits rows at semicolons.
fn text(text: &str) -> String {
    let disarm =
        |part: &str| match part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
            true => format!("'{part}"),
            false => part.to_owned(),
        };
    let text = Vec::from_iter(visible(text).split(';').map(disarm)).join(";");
    if text.contains([',', '"', ';']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
