//! The end of the report for people: a line for each solution, and a total.

use super::console::{BAD, Console, DIM, GOOD, WARNING};
use super::matrix::Matrix;
use super::record::{Report, SolutionReport, Status};
use super::verification;
use crate::base::text::{clipped, counted, listed, visible};
use crate::base::units::Time;
use crate::model::{Objective, Points};

pub fn summarize(console: Console, report: &Report) {
    let is_verified = report.solutions.iter().any(|solution| solution.as_declared().is_some());
    let mut lines = match is_verified {
        true => report.problems().flat_map(verified).collect(),
        false => table(&report.solutions),
    };
    for (name, reason) in &report.skipped {
        lines.push(format!("{WARNING}skip{WARNING:#} {}: {reason}", visible(name)));
    }
    for input in &report.invalid_inputs {
        lines.push(format!("{BAD}invalid{BAD:#} {}", visible(input.to_string())));
    }
    lines.iter().for_each(|line| console.print(line));
    report.errors.iter().for_each(Console::error);
    if !report.solutions.is_empty() || report.errors.is_empty() {
        let style = if report.status() == Status::Passed { GOOD } else { BAD };
        let (headline, time) = (report.headline(), Time(report.elapsed));
        console.print(&format!("{style}{headline}{style:#} in {time}"));
    }
}

fn mark(solution: &SolutionReport) -> String {
    let (style, word) = if solution.is_ok() { (GOOD, "ok") } else { (BAD, "FAIL") };
    format!("{style}{word:4}{style:#}")
}

fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| text.chars().count()).max().unwrap_or(0)
}

fn score_of(solution: &SolutionReport) -> String {
    solution.summary.total.map(|total| total.to_string()).unwrap_or_default()
}

fn table(solutions: &[SolutionReport]) -> Vec<String> {
    let name_of =
        |s: &SolutionReport| if s.is_alone() { s.title() } else { visible(&s.solution().name) };
    let names = Vec::from_iter(solutions.iter().map(name_of));
    let name_width = widest(&names);
    let digits = solutions.iter().map(|s| s.results.len().to_string().len()).max().unwrap_or(0);
    let outcomes = Vec::from_iter(solutions.iter().map(|solution| match score_of(solution) {
        score if !score.is_empty() => format!("{score} points"),
        _ => {
            let passed = format!("{}/{}", solution.tally().passed(), solution.results.len());
            format!("{passed:>0$} passed", 2 * digits + 1)
        }
    }));
    let outcome_width = widest(&outcomes);

    let mut lines = Vec::new();
    for ((solution, name), outcome) in solutions.iter().zip(names).zip(outcomes) {
        let tally = solution.tally();
        let mut line = format!("{} {name:name_width$}  {outcome:>outcome_width$}", mark(solution));
        if solution.entry.build_log.is_none() {
            line += &format!("  slowest {:>6}  peak {:>8}", Time(tally.slowest), tally.peak);
        }
        if let Some((case, graded)) = solution.first_not_passed() {
            line += &format!("  {BAD}{}{BAD:#}", tally.failures());
            let cause = match solution.entry.build_log {
                Some(_) => graded.ruling.message.clone(),
                None => format!("first on {}", visible(&case.name)),
            };
            line.extend((!solution.is_alone()).then(|| format!("  {}", clipped(&cause, 120))));
        }
        // With no groups or objective there is no total, but a checker's scores must not vanish.
        let scores = solution.results.iter().filter_map(|graded| Some(graded.score?.value()));
        if let (None, Some(sum)) = (solution.summary.total, scores.reduce(|a, b| a + b)) {
            line += &format!("  score {}", Points(sum));
        }
        let noisy = solution.results.iter().filter(|g| g.passed() && g.wrote_to_stderr).count();
        if noisy > 0 && solution.is_alone() {
            line += &format!("  {DIM}stderr in {}; see -v{DIM:#}", counted(noisy, "case"));
        }
        lines.push(line);
        let groups = &solution.summary.groups;
        if groups.len() > 1 && solution.is_alone() {
            let each = Vec::from_iter(groups.iter().map(|(name, total)| format!("{name} {total}")));
            lines.extend(each.chunks(5).map(|some| format!("     {}", visible(some.join(", ")))));
        }
        let objective = solution.problem().settings.objective.filter(|_| solution.is_alone());
        lines.extend(objective.and_then(|objective| against_bests(solution, objective)));
    }
    lines
}

/// Compares the cases that have both a score and an earlier best.
fn against_bests(solution: &SolutionReport, objective: Objective) -> Option<String> {
    let (mut better, mut worse, mut bests) = (0, Vec::new(), None);
    for (case, graded) in solution.cases() {
        let Some(best) = case.best else { continue };
        *bests.get_or_insert(0.0) += best;
        match graded.score.filter(|_| graded.passed()).map(|score| score.value()) {
            Some(score) if objective.is_better(score, best) => better += 1,
            Some(score) if score == best => {}
            _ => worse.push(visible(&case.name)),
        }
    }
    let (bests, better) = (Points(bests?), counted(better, "case"));
    let worse = match worse.len() {
        0 => "none".to_owned(),
        count => format!("{WARNING}{count}{WARNING:#}: {}", listed(&worse)),
    };
    Some(format!("     the earlier bests add up to {bests}; better on {better}, worse on {worse}"))
}

/// One problem's matrix, and what it says of the cases and the time limit.
fn verified(solutions: &[SolutionReport]) -> Vec<String> {
    const WIDEST_HEADER: usize = 60;
    let Matrix { columns, rows } = Matrix::of(solutions);
    let is_numbered = columns.iter().map(|name| name.len() + 1).sum::<usize>() > WIDEST_HEADER;
    let labels = match is_numbered {
        true => Vec::from_iter((1..=columns.len()).map(|number| number.to_string())),
        false => columns.clone(),
    };
    let rows =
        Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(|c| c.to_string()))));
    let width = |at: usize| widest(rows.iter().map(|row| &row[at]).chain([&labels[at]]));
    let cells = |row: &[String]| {
        String::from_iter(
            row.iter().enumerate().map(|(at, cell)| format!(" {cell:>0$}", width(at))),
        )
    };

    let problem = visible(&solutions[0].problem().name);
    let names = Vec::from_iter(solutions.iter().map(|solution| visible(&solution.solution().name)));
    let name_width = widest(&names).max(problem.chars().count().saturating_sub(5));
    let mut lines = vec![format!("{problem:0$} {DIM}{1}{DIM:#}", name_width + 5, cells(&labels))];
    for ((solution, name), row) in solutions.iter().zip(&names).zip(&rows) {
        let (mark, slowest) = (mark(solution), Time(solution.tally().slowest));
        let line = format!(
            "{mark} {name:name_width$} {}  {slowest:>7}  {}",
            cells(row),
            score_of(solution)
        );
        lines.push(line.trim_end().to_owned());
    }
    if is_numbered {
        let keys =
            Vec::from_iter(labels.iter().zip(&columns).map(|(n, name)| format!("{n} {name}")));
        lines.extend(keys.chunks(5).map(|keys| format!("     {DIM}{}{DIM:#}", keys.join(", "))));
    }
    for (solution, name) in solutions.iter().zip(&names) {
        let breach = solution.summary.breach.as_ref().map(visible);
        lines.extend(breach.map(|breach| format!("{BAD}not as declared{BAD:#} {name}: {breach}")));
    }
    lines.extend(verification::remarks(solutions).iter().map(|remark| format!("     {remark}")));
    lines.push(String::new());
    lines
}
