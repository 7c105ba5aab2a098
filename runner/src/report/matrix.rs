//! One problem's solutions by its cases or, where those are many, by their groups.

use std::collections::HashMap;
use std::fmt;

use super::record::SolutionReport;
use crate::base::text::visible;
use crate::model::{Group, Problem, Verdict};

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
    /// The solution may get the verdict of each of its cases.
    pub is_permitted: bool,
}

impl Matrix {
    pub fn of(solutions: &[SolutionReport]) -> Self {
        let columns = solutions.first().map_or(Vec::new(), |solution| columns(solution.problem()));
        let (columns, members): (_, Vec<_>) = columns.into_iter().unzip();
        let row = |solution: &SolutionReport| {
            let cell = |cases: &Vec<usize>| {
                let results = cases.iter().filter_map(|&at| solution.results.get(at));
                let mut failures = results.clone().filter(|graded| !graded.passed());
                let (total, failed) = (results.clone().count(), failures.clone().count());
                let verdict = failures.next().or(results.clone().next()).map(|g| g.verdict());
                let is_permitted = cases.iter().zip(results).all(|(&at, graded)| {
                    solution.solution().permits(&solution.problem().cases[at], graded.verdict())
                });
                Cell { verdict, failed, total, is_permitted }
            };
            members.iter().map(cell).collect()
        };
        Self { columns, rows: solutions.iter().map(row).collect() }
    }
}

/// Each column's name, and the indices of its cases.
fn columns(Problem { cases, groups, .. }: &Problem) -> Vec<(String, Vec<usize>)> {
    let subtasks = groups.as_ref().map_or(Vec::new(), Group::subtasks);
    let members = subtasks.iter().flat_map(|group| group.cases().map(|case| (case, &*group.name)));
    let group_of = HashMap::<_, _>::from_iter(members);
    // Such as a package's `data/`, which tells no case from another.
    let top = cases.first().and_then(|case| case.name.split_inclusive('/').next());
    let is_shared =
        |top: &&str| top.ends_with('/') && cases.iter().all(|case| case.name.starts_with(top));
    let top = top.filter(is_shared).unwrap_or_default();

    let mut columns: Vec<(String, Vec<usize>)> = Vec::new();
    for (at, case) in cases.iter().enumerate() {
        let name = visible(match (group_of.get(&*case.name), case.folder()) {
            _ if cases.len() <= MOST_CASES => &case.name[top.len()..],
            (Some(group), _) if !group.is_empty() => group,
            (_, "") => "cases",
            (_, folder) => folder.strip_prefix(top).unwrap_or(folder),
        });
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
