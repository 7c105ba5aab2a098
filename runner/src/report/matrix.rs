//! One problem's solutions by its cases or, where those are many, by their groups.

use std::fmt;

use super::record::SolutionReport;
use crate::base::text::visible;
use crate::model::{Case, Verdict};

const MOST_CASES: usize = 24;

pub struct Matrix {
    /// Safe to show.
    pub columns: Vec<String>,
    /// One for each solution.
    pub rows: Vec<Vec<Cell>>,
}

pub struct Cell {
    /// That of the first case that did not pass. A cell whose cases were not run has none.
    pub verdict: Option<Verdict>,
    pub failed: usize,
    pub total: usize,
}

impl Matrix {
    pub fn of(solutions: &[SolutionReport]) -> Self {
        let cases = solutions.first().map_or(&[][..], |solution| &solution.problem().cases);
        let (columns, members): (_, Vec<_>) = columns(cases).into_iter().unzip();
        let row = |solution: &SolutionReport| {
            let cell = |cases: &Vec<usize>| {
                let results = cases.iter().filter_map(|&at| solution.results.get(at));
                let mut failures = results.clone().filter(|graded| !graded.passed());
                let (total, failed) = (results.clone().count(), failures.clone().count());
                let verdict = failures.next().or(results.clone().next()).map(|g| g.verdict());
                Cell { verdict, failed, total }
            };
            members.iter().map(cell).collect()
        };
        Self { columns, rows: solutions.iter().map(row).collect() }
    }
}

/// Each column's name, and the indices of its cases.
fn columns(cases: &[Case]) -> Vec<(String, Vec<usize>)> {
    let mut columns: Vec<(String, Vec<usize>)> = Vec::new();
    for (at, case) in cases.iter().enumerate() {
        let name = match case.folder() {
            _ if cases.len() <= MOST_CASES => visible(&case.name),
            "" => "cases".to_owned(),
            folder => visible(folder),
        };
        match columns.iter_mut().rfind(|column| column.0 == name) {
            Some((_, members)) => members.push(at),
            None => columns.push((name, vec![at])),
        }
    }
    columns
}

/// `.` for a pass, `WA` for one case, `WA 3/10` where 3 of 10 fail.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.verdict {
            None => f.pad(""),
            Some(Verdict::Accepted) => f.pad("."),
            Some(verdict) if self.total == 1 => verdict.fmt(f),
            Some(verdict) => f.pad(&format!("{verdict} {}/{}", self.failed, self.total)),
        }
    }
}
