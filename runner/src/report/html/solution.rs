//! One solution's section: its charts, the details of its cases, and a table of them all.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::{anchor, heading, log, memory, number, sortable, time, tone};
use super::element::{Element, tag};
use super::{chart, details};
use crate::base::text::{counted, visible};
use crate::base::units::Time;
use crate::engine::Graded;
use crate::model::{Case, Points, Verdict};
use crate::report::record::SolutionReport;

/// The cases in full for a problem's only solution, and for one of several. Every verdict gets
/// its turn, and the other cases have their row in the table.
const MOST_IN_FULL: usize = 100;
const MOST_IN_FULL_OF_SEVERAL: usize = 12;
/// Past these counts things start folded, since a browser does not lay out what is folded.
const FAILURES_UNFOLDED: usize = 3;
const ROWS_UNFOLDED: usize = 30;

pub fn section(solution: &SolutionReport) -> Element {
    let is_web = |url: &&String| url.starts_with("https://") || url.starts_with("http://");
    let statement = solution.problem().settings.url.as_ref().filter(is_web).map(|url| {
        tag("a.note").attribute("href", url).attribute("rel", "noreferrer").text("statement")
    });
    let (id, contents) = (anchor(solution), contents(solution));
    if solution.is_alone() {
        let title = tag("h2").text(solution.title()).text(" ").children(statement);
        return tag("section").attribute("id", id).child(title).children(contents);
    }
    let name = tag("h2").class(tone(solution.is_ok())).text(visible(&solution.solution().name));
    let note = format!(" {} {}", visible(&solution.problem().name), solution.tally().failures());
    let summary = tag("summary").child(name).child(tag("span.note").text(note));
    let folded = tag("details.solution").attribute("id", id).child(summary);
    tag("section").child(folded.children(contents))
}

fn contents(solution: &SolutionReport) -> Vec<Element> {
    if let Some(build_log) = &solution.entry.build_log {
        return vec![log(build_log), case_table(solution, &BTreeSet::new())];
    }
    let mut parts = vec![facts(solution)];
    parts.push(tag("div.charts").children([chart::time(solution), chart::memory(solution)]));
    parts.extend(filter(solution));

    let (in_full, left_out) = cases_in_full(solution);
    let (cases, mut failures) = (&solution.problem().cases, 0);
    for &at in &in_full {
        let graded = &solution.results[at];
        failures += usize::from(!graded.passed());
        let details = details::of(solution, &cases[at], graded)
            .attribute("id", format!("{}-{at}", anchor(solution)))
            .attribute("data-verdict", graded.verdict());
        parts.push(details.flag("open", !graded.passed() && failures <= FAILURES_UNFOLDED));
    }
    parts.extend((left_out > 0).then(|| {
        let more = counted(left_out, "more case");
        tag("p.note").text(format!("Details of {more} are left out. The table lists every case."))
    }));
    parts.push(case_table(solution, &in_full));
    parts
}

/// The score, and the slowest passing case, which says how near the limit the solution is.
fn facts(solution: &SolutionReport) -> Element {
    let mut facts = tag("p.facts");
    if let Some(total) = solution.summary.total {
        facts = facts.text("Score: ").child(tag("b").text(total));
        let group = |(name, total): &(String, _)| format!("{} {total}", visible(name));
        facts = match Vec::from_iter(solution.summary.groups.iter().map(group)).join(", ") {
            groups if groups.is_empty() => facts.text(". "),
            groups => facts.text(format!(" ({groups}). ")),
        };
    }
    let passed = solution.cases().filter(|(_, graded)| graded.passed());
    let Some((case, graded)) = passed.max_by_key(|(_, graded)| graded.usage.cpu) else {
        return facts.text("No case passed.");
    };
    let limit = case.settings.as_deref().unwrap_or(&solution.problem().settings).time_limit;
    facts.text("Slowest passing case: ").child(tag("b").text(visible(&case.name))).text(format!(
        ", {} of {}.",
        Time(graded.usage.cpu),
        Time(limit)
    ))
}

/// A button for each verdict, if there are several. The script reveals them.
fn filter(solution: &SolutionReport) -> Option<Element> {
    let tally = solution.tally();
    let verdicts = BTreeSet::from_iter(solution.results.iter().map(Graded::verdict));
    let button = |value: &str, label: &str, count: usize| {
        let button = tag("button").attribute("value", value);
        button.attribute("aria-pressed", value.is_empty()).text(format!("{label} {count}"))
    };
    (verdicts.len() > 1).then(|| {
        let filter = tag("div.filter").flag("hidden", true).child(button("", "All", tally.total));
        filter.children(verdicts.iter().map(|&v| button(v.code(), v.code(), tally.count(v))))
    })
}

/// The indices of the cases to show in full, and how many more have something to show.
fn cases_in_full(solution: &SolutionReport) -> (BTreeSet<usize>, usize) {
    let most = if solution.is_alone() { MOST_IN_FULL } else { MOST_IN_FULL_OF_SEVERAL };
    let mut seen: BTreeMap<Verdict, usize> = BTreeMap::new();
    let mut by_turn = BTreeSet::new();
    for (at, graded) in solution.results.iter().enumerate() {
        if !graded.passed() || graded.evidence.is_some() {
            let turn = seen.entry(graded.verdict()).or_default();
            by_turn.insert((*turn, at));
            *turn += 1;
        }
    }
    (by_turn.iter().take(most).map(|&(_, at)| at).collect(), by_turn.len().saturating_sub(most))
}

fn case_table(solution: &SolutionReport, in_full: &BTreeSet<usize>) -> Element {
    let has_scores = solution.results.iter().any(|graded| graded.score.is_some());
    let has_bests = solution.cases().any(|(case, _)| case.best.is_some());
    let numbers = [("Score", has_scores), ("Best", has_bests), ("CPU", true), ("Memory", true)];
    let mut headers = vec![tag("th").text("Case")];
    headers.extend(numbers.iter().filter(|n| n.1).map(|(name, _)| tag("th.number").text(name)));

    let id = anchor(solution);
    let row = |(at, (case, graded)): (usize, (&Case, &Graded))| {
        let details = in_full.contains(&at).then(|| format!("{id}-{at}"));
        tag("tr")
            .attribute("data-verdict", graded.verdict())
            .child(heading(tag("td"), case, graded, details.as_deref()))
            .children(has_scores.then(|| score(solution, case, graded)))
            .children(has_bests.then(|| points(case.best)))
            .children([time(graded.usage.cpu), memory(graded.usage.memory)])
    };
    let count = solution.results.len();
    tag("details.cases")
        .flag("open", count <= ROWS_UNFOLDED)
        .child(tag("summary").text(counted(count, "case")))
        .child(sortable(headers, solution.cases().enumerate().map(row)))
}

/// Under an objective, it shows whether it is better or worse than the best so far.
fn score(solution: &SolutionReport, case: &Case, graded: &Graded) -> Element {
    let score = graded.score.map(|score| score.value());
    match (solution.problem().settings.objective, score, case.best) {
        (Some(objective), Some(score), Some(best)) if score != best => {
            let is_better = objective.is_better(score, best);
            points(Some(score)).class(tone(is_better)).text(if is_better {
                " better"
            } else {
                " worse"
            })
        }
        _ => points(score),
    }
}

fn points(points: Option<f64>) -> Element {
    points.map_or_else(|| tag("td"), |points| number(points, Points(points)))
}
