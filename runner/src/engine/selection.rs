//! Narrows a plan down to what `--case` and `--shard` ask for.

use std::ops::Range;
use std::path::Path;

use crate::load::cases::{FileRole, Filter, Shard};
use crate::model::{FileError, Problem};

#[derive(Default)]
pub struct Selection {
    pub filters: Vec<Filter>,
    pub shard: Option<Shard>,
}

impl Selection {
    /// Takes out the cases and solutions that are not selected, and the problems that then have
    /// nothing to do.
    pub fn narrow(&self, problems: &mut Vec<Problem>, errors: &mut Vec<FileError>) {
        for filter in &self.filters {
            errors.extend(complaint_if_unmatched(filter, problems));
        }
        for problem in problems.iter_mut() {
            self.keep_matching_cases(problem, errors);
        }
        if let Some(shard) = self.shard {
            keep_share(shard, problems);
        }
        problems.retain(has_something_to_report);
    }

    fn keep_matching_cases(&self, problem: &mut Problem, errors: &mut Vec<FileError>) {
        // A package that lacks its secret cases is graded only on cases that the user names.
        if let Some(lack) = problem.package.as_ref().and_then(|p| p.lacks_cases.clone()) {
            problem.is_partial = true;
            if self.filters.is_empty() {
                errors.push(FileError { path: None, message: lack });
                problem.cases.clear();
            }
        }
        if !self.filters.is_empty() {
            let count = problem.cases.len();
            problem.cases.retain(|case| self.filters.iter().any(|it| it.matches(&case.name)));
            problem.is_partial |= problem.cases.len() < count;
            problem.tool_tests.clear();
        }
    }
}

fn has_something_to_report(problem: &Problem) -> bool {
    // A problem that is skipped is reported even if it has no cases. Most interactive ones have none.
    let is_skipped = problem.settings.lacks_interactor() || problem.is_not_started;
    let has_cases = !problem.cases.is_empty() || (is_skipped && !problem.is_partial);
    has_cases && (!problem.solutions.is_empty() || has_validation(problem))
}

fn has_validation(problem: &Problem) -> bool {
    !problem.validators.is_empty() || !problem.tool_tests.is_empty()
}

fn complaint_if_unmatched(filter: &Filter, problems: &[Problem]) -> Option<FileError> {
    let cases = problems.iter().flat_map(|problem| &problem.cases);
    let names: Vec<&str> = cases.map(|case| case.name.as_str()).collect();
    if names.iter().any(|name| filter.matches(name)) {
        return None;
    }
    // People type a case's file, or its title with the problem's name in front.
    let typed = FileRole::split(&filter.text).map_or(filter.text.clone(), |(stem, _)| stem);
    let endings = names.into_iter().filter(|name| Path::new(&typed).ends_with(name));
    let advice = match endings.max_by_key(|name| name.len()) {
        Some(meant) => format!("; did you mean `{meant}`?"),
        None => String::new(),
    };
    let message = format!("--case `{}` matches no case{advice}", filter.text);
    Some(FileError { path: None, message })
}

/// A shard is a run of cases. But a declared verdict and a class's table are about all of the
/// cases, so there it is a run of whole solutions. A problem's validation counts as one more.
fn keep_share(shard: Shard, problems: &mut [Problem]) {
    let has_one_plain_solution =
        |problem: &Problem| matches!(&problem.solutions[..], [only] if only.declared.is_none());
    if problems.iter().all(has_one_plain_solution) {
        keep_share_of_cases(shard, problems);
    } else {
        keep_share_of_programs(shard, problems);
    }
}

fn keep_share_of_cases(shard: Shard, problems: &mut [Problem]) {
    let mut share = Share::new(shard, problems.iter().map(|problem| problem.cases.len()).sum());
    for problem in problems {
        problem.is_partial |= share.keep_ours(&mut problem.cases);
    }
}

fn keep_share_of_programs(shard: Shard, problems: &mut [Problem]) {
    let programs =
        |problem: &Problem| usize::from(has_validation(problem)) + problem.solutions.len();
    let mut share = Share::new(shard, problems.iter().map(programs).sum());
    for problem in problems {
        if has_validation(problem) && !share.is_next_ours() {
            problem.validators.clear();
            problem.tool_tests.clear();
        }
        problem.has_other_solutions = share.keep_ours(&mut problem.solutions);
    }
}

/// Counts through the items of all problems, and knows which of them are this shard's.
struct Share {
    ours: Range<usize>,
    next: usize,
}

impl Share {
    fn new(shard: Shard, total: usize) -> Self {
        Self { ours: shard.range(total), next: 0 }
    }

    fn is_next_ours(&mut self) -> bool {
        let is_ours = self.ours.contains(&self.next);
        self.next += 1;
        is_ours
    }

    /// Counts through `items`, and removes those of other shards. Says whether there were any.
    fn keep_ours<T>(&mut self, items: &mut Vec<T>) -> bool {
        let count = items.len();
        for item in std::mem::take(items) {
            if self.is_next_ours() {
                items.push(item);
            }
        }
        items.len() < count
    }
}
