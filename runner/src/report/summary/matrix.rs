//! What `verify` prints for one problem: its solutions by its cases or, where those are too many
//! for a terminal, by their groups.

use std::collections::HashMap;

use super::cells::{mark, widest};
use crate::base::text::visible;
use crate::base::units::Time;
use crate::model::{Group, Problem};
use crate::report::console::{BAD, DIM};
use crate::report::solution::SolutionReport;
use crate::report::tally::Tally;
use crate::report::verification;

/// More cases than this share columns.
const MOST_CASES: usize = 24;
/// Columns whose names need more room than this are numbered, and named below the matrix.
const WIDEST_HEADER: usize = 60;
const KEYS_IN_A_LINE: usize = 5;
/// The room for a solution's mark, with the space after it.
const MARGIN: &str = "     ";

struct Column {
    /// Safe to show.
    name: String,
    /// Indices into the problem's cases.
    cases: Vec<usize>,
}

pub fn lines(solutions: &[SolutionReport]) -> Vec<String> {
    let columns = columns(solutions[0].problem());
    let is_numbered = columns.iter().map(|c| c.name.len() + 1).sum::<usize>() > WIDEST_HEADER;
    let labels = match is_numbered {
        true => Vec::from_iter((1..=columns.len()).map(|number| number.to_string())),
        false => Vec::from_iter(columns.iter().map(|column| column.name.clone())),
    };

    let mut lines = table(solutions, &columns, &labels);
    if is_numbered {
        let key = |(label, column): (&String, &Column)| format!("{label} {}", column.name);
        let keys = Vec::from_iter(labels.iter().zip(&columns).map(key));
        for some in keys.chunks(KEYS_IN_A_LINE) {
            lines.push(format!("{MARGIN}{DIM}{}{DIM:#}", some.join(", ")));
        }
    }
    for solution in solutions {
        if let Some(breach) = &solution.summary.breach {
            let (name, breach) = (visible(&solution.solution().name), visible(breach));
            lines.push(format!("{BAD}not as declared{BAD:#} {name}: {breach}"));
        }
    }
    // The remarks compare all of the solutions, which an interrupted run has not seen.
    let problem = solutions[0].problem();
    if solutions.len() == problem.solutions.len() && solutions.iter().all(|s| s.is_decided()) {
        lines.extend(verification::remarks(solutions).iter().map(|text| format!("{MARGIN}{text}")));
    }
    lines.push(String::new());
    lines
}

fn table(solutions: &[SolutionReport], columns: &[Column], labels: &[String]) -> Vec<String> {
    let row_of = |solution| Vec::from_iter(columns.iter().map(|column| cell(solution, column)));
    let rows = Vec::from_iter(solutions.iter().map(row_of));
    let width_of = |at: usize| widest(rows.iter().map(|row| &row[at]).chain([&labels[at]]));
    let widths = Vec::from_iter((0..columns.len()).map(width_of));
    let aligned = |row: &[String]| -> String {
        row.iter().zip(&widths).map(|(cell, &width)| format!(" {cell:>width$}")).collect()
    };

    let problem = visible(&solutions[0].problem().name);
    let names = Vec::from_iter(solutions.iter().map(|solution| visible(&solution.solution().name)));
    let title_width = problem.chars().count().max(MARGIN.len() + widest(&names));
    let name_width = title_width - MARGIN.len();

    let mut lines = vec![format!("{problem:title_width$} {DIM}{}{DIM:#}", aligned(labels))];
    for ((solution, name), row) in solutions.iter().zip(&names).zip(&rows) {
        let (mark, cells) = (mark(solution), aligned(row));
        let slowest = Time(solution.tally().slowest);
        let score = solution.summary.total.map(|total| total.to_string()).unwrap_or_default();
        let line = format!("{mark} {name:name_width$} {cells}  {slowest:>7}  {score}");
        lines.push(line.trim_end().to_owned());
    }
    lines
}

fn columns(problem: &Problem) -> Vec<Column> {
    let mut group_of = HashMap::new();
    for group in problem.groups.iter().flat_map(Group::subtasks) {
        group_of.extend(group.cases().map(|case| (case, group.name.as_str())));
    }
    let top = shared_folder(problem);

    let mut columns: Vec<Column> = Vec::new();
    for (index, case) in problem.cases.iter().enumerate() {
        let name = visible(match (group_of.get(&*case.name), case.folder()) {
            _ if problem.cases.len() <= MOST_CASES => &case.name[top.len()..],
            (Some(group), _) if !group.is_empty() => group,
            (_, "") => "cases",
            (_, folder) => folder.strip_prefix(top).unwrap_or(folder),
        });
        match columns.iter_mut().rfind(|column| column.name == name) {
            Some(column) => column.cases.push(index),
            None => columns.push(Column { name, cases: vec![index] }),
        }
    }
    columns
}

/// The top folder that holds all of the cases, such as a package's `data/`, or else nothing. It
/// tells no case from another, so the names of columns leave it out.
pub fn shared_folder(Problem { cases, .. }: &Problem) -> &str {
    let top = cases.first().and_then(|case| case.name.split_inclusive('/').next());
    let is_shared = |top: &&str| cases.iter().all(|case| case.name.starts_with(top));
    top.filter(|top| top.ends_with('/')).filter(is_shared).unwrap_or_default()
}

/// `.` for a pass and `WA` for one case. Of ten cases, `WA 3/10`, or `WA 3+RE 1/10` where the
/// failures differ. It is empty if no case of the column was run.
fn cell(solution: &SolutionReport, column: &Column) -> String {
    let tally: Tally = column.cases.iter().filter_map(|&index| solution.result_on(index)).collect();
    let failures = Vec::from_iter(tally.failures_by_verdict());
    match failures[..] {
        [] if tally.total == 0 => String::new(),
        [] => ".".to_owned(),
        [(verdict, _)] if column.cases.len() == 1 => verdict.to_string(),
        _ => {
            let counts = failures.iter().map(|(verdict, count)| format!("{verdict} {count}"));
            format!("{}/{}", Vec::from_iter(counts).join("+"), tally.total)
        }
    }
}
