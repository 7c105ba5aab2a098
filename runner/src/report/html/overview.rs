//! The tables at the top: a row for each problem, or for each solution of one.

use super::cells::{anchor, link, memory, number, sortable, time, tone, tone_of};
use super::element::{Element, tag};
use crate::base::text::visible;
use crate::model::Verdict;
use crate::report::matrix::{Cell, Matrix};
use crate::report::record::{Report, SolutionReport};
use crate::report::verification;

/// Longer names of columns stand upright, so that many fit side by side.
const LEVEL_NAME: usize = 4;

pub fn of(report: &Report) -> Vec<Element> {
    match report.solutions.iter().all(SolutionReport::is_alone) {
        true if report.solutions.is_empty() => Vec::new(),
        true => vec![table("Problem", &report.solutions, None)],
        false => report.problems().map(solutions_of_one_problem).collect(),
    }
}

fn solutions_of_one_problem(solutions: &[SolutionReport]) -> Element {
    let breaches = solutions.iter().filter_map(|solution| {
        let (name, breach) = (&solution.solution().name, solution.summary.breach.as_ref()?);
        Some(tag("li.bad").text(visible(format!("{name} is not as declared: {breach}"))))
    });
    let is_verified = solutions[0].as_declared().is_some();
    let remarks = if is_verified { verification::remarks(solutions) } else { Vec::new() };
    tag("div.matrix").children([
        tag("h2").text(visible(&solutions[0].problem().name)),
        table("Solution", solutions, Some(&Matrix::of(solutions))),
        tag("ul").children(breaches).children(remarks.iter().map(|text| tag("li").text(text))),
    ])
}

fn table(title: &str, solutions: &[SolutionReport], matrix: Option<&Matrix>) -> Element {
    let has_scores = solutions.iter().any(|solution| solution.summary.total.is_some());
    let columns = matrix.map_or(&[][..], |matrix| &matrix.columns);
    let is_upright = columns.len() > 4 && columns.iter().any(|name| name.len() > LEVEL_NAME);
    let column = if is_upright { "th.cell.upright" } else { "th.cell" };

    let mut headers = vec![tag("th").text(title)];
    headers.extend(columns.iter().map(|name| tag(column).child(tag("span").text(name))));
    let numbers = has_scores.then_some("Score").into_iter().chain(["Passed", "Slowest", "Peak"]);
    headers.extend(numbers.map(|name| tag("th.number").text(name)));

    let row = |(index, solution): (usize, &SolutionReport)| {
        let (tally, id) = (solution.tally(), anchor(solution));
        let name = match matrix {
            None => tag("td")
                .child(link(&id, solution.title()))
                .text(" ")
                .child(tag("span.bad").text(tally.failures())),
            Some(_) => tag("td")
                .child(tag("b.verdict").class(tone(solution.is_ok())).text(mark(solution)))
                .text(" ")
                .child(link(&id, visible(&solution.solution().name))),
        };
        let cells = matrix.iter().flat_map(|matrix| &matrix.rows[index]);
        let score = match solution.summary.total {
            Some(total) => number(total.points, total),
            None => tag("td"),
        };
        let passed = number(tally.passed(), format!("{}/{}", tally.passed(), tally.total));
        let usage = match solution.entry.build_log {
            None => [time(tally.slowest), memory(tally.peak)],
            Some(_) => [tag("td"), tag("td")],
        };
        tag("tr")
            .child(name)
            .children(cells.map(cell))
            .children(has_scores.then_some(score))
            .child(if matrix.is_some() { passed } else { passed.class(tone(solution.is_ok())) })
            .children(usage)
    };
    tag("div.wide").child(sortable(headers, solutions.iter().enumerate().map(row)))
}

fn mark(solution: &SolutionReport) -> &'static str {
    if solution.is_ok() { "ok" } else { "FAIL" }
}

/// A failure that the solution's label permits is shown quietly.
fn cell(cell: &Cell) -> Element {
    match cell.verdict {
        None => tag("td.cell"),
        Some(Verdict::Accepted) => tag("td.cell.good").text(Verdict::Accepted),
        Some(_) if cell.is_permitted => tag("td.cell.permitted").text(cell),
        Some(verdict) => tag("td.cell").class(tone_of(verdict)).text(cell),
    }
}
