//! One case in full: its input, what went wrong, and the command that runs it again.

use super::cells::heading;
use super::element::{Element, tag};
use crate::check::{Change, Diff, Row};
use crate::engine::{Graded, Snippet};
use crate::model::Case;
use crate::report::failure::{Section, sections};
use crate::report::record::SolutionReport;

pub fn of(solution: &SolutionReport, case: &Case, graded: &Graded) -> Element {
    let part = |section| match section {
        Section::Text(title, Snippet(lines)) if lines.is_empty() => {
            vec![tag("h3").text(format!("{title}: empty"))]
        }
        Section::Text(title, Snippet(lines)) => {
            vec![tag("h3").text(title), tag("pre").text(lines.join("\n") + "\n")]
        }
        Section::Diff(diff) => side_by_side(diff),
    };
    tag("details.case")
        .child(heading(tag("summary"), case, graded, None))
        .children(graded.evidence.iter().flat_map(|evidence| sections(evidence)).flat_map(part))
        .children([tag("h3").text("rerun"), tag("pre").text(solution.rerun.of(case))])
}

fn side_by_side(diff: &Diff) -> Vec<Element> {
    let header = |name| tag("th").attribute("colspan", 2).text(name);
    let mut table = tag("table.diff").child(tag("tr").children(["expected", "output"].map(header)));
    for run in diff.rows.chunk_by(|a, b| (a.change == Change::Same) == (b.change == Change::Same)) {
        let without = |other| Vec::from_iter(run.iter().filter(|row| row.change != other));
        let (left, right) = (without(Change::Actual), without(Change::Expected));
        for at in 0..left.len().max(right.len()) {
            let sides = [&left, &right].map(|side| cells(side.get(at).copied()));
            table = table.child(tag("tr").children(sides.into_iter().flatten()));
        }
    }
    let cut = diff.is_cut.then(|| tag("p.note").text("The rest is left out."));
    [table].into_iter().chain(cut).collect()
}

fn cells(row: Option<&Row>) -> [Element; 2] {
    let Some(row) = row else { return [tag("td.line"), tag("td")] };
    let cell = tag(match row.change {
        Change::Same => "td",
        Change::Expected => "td.expected",
        Change::Actual => "td.actual",
    });
    let [before, token, after] = row.parts();
    let mark = (!token.is_empty()).then(|| tag("mark").text(token));
    [tag("td.line").text(row.line), cell.text(before).children(mark).text(after)]
}
