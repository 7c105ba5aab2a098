//! The CSV report: a row for each solution.

use super::record::Report;
use super::solution::SolutionReport;
use super::spreadsheet;
use crate::base::text::visible;
use crate::model::Points;

pub const HEADER: &str = "problem,solution,verdict,passed,cases,score,max_score,\
                          slowest_ms,peak_kib,as_declared,first_failure,message";

pub fn render(report: &Report) -> String {
    let rows = Vec::from_iter(report.solutions.iter().map(row));
    spreadsheet::with_byte_order_mark(format!("{HEADER}\r\n{}", spreadsheet::table(&rows, b',')))
}

fn row(solution: &SolutionReport) -> Vec<String> {
    let (tally, total) = (solution.tally(), solution.summary.total);
    let number = |points: Option<f64>| points.map(|p| Points(p).to_string()).unwrap_or_default();
    let (failed_case, message) = match solution.first_not_passed() {
        Some((case, graded)) if solution.was_built() => (&*case.name, &*graded.ruling.message),
        Some((_, graded)) => ("", &*graded.ruling.message),
        None => ("", ""),
    };
    vec![
        visible(&solution.problem().name),
        visible(&solution.solution().name),
        solution.verdict().to_string(),
        tally.passed().to_string(),
        solution.case_count().to_string(),
        number(total.map(|total| total.points)),
        number(total.and_then(|total| total.max)),
        tally.slowest.as_millis().to_string(),
        tally.peak.as_kib().to_string(),
        solution.as_declared().map(|is| is.to_string()).unwrap_or_default(),
        visible(failed_case),
        visible(message),
    ]
}
