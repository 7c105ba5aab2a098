//! What the engine is asked to do.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::load::cases::{FileRole, Filter, Shard};
use crate::model::{FileError, Problem, Profile, Settings};

/// Every solution of each problem, on every case of that problem, after its validators.
pub struct Plan {
    pub problems: Vec<Problem>,
    pub options: Options,
}

#[derive(Clone, Default)]
pub struct Options {
    pub profile: Profile,
    /// One for each core, if it is not given.
    pub jobs: Option<NonZeroUsize>,
    /// Stop at the first case whose verdict is not the wanted one.
    pub fail_fast: bool,
    /// Write the expected files that are missing.
    pub bless: bool,
    /// Keep each case's stdout and stderr below this folder.
    pub save_output: Option<PathBuf>,
    /// Keep stderr whole in the evidence, that of passing cases too.
    pub shows_stderr: bool,
}

impl Options {
    /// How the programs of a problem with these settings are built.
    pub fn profile_for(&self, settings: &Settings) -> Profile {
        match self.profile {
            Profile::Release if settings.checked => Profile::Checked,
            profile => profile,
        }
    }

    pub fn jobs(&self) -> NonZeroUsize {
        self.jobs.or(std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}

/// The part of the work that was asked for.
#[derive(Default)]
pub struct Selection {
    pub filters: Vec<Filter>,
    pub shard: Option<Shard>,
}

impl Selection {
    pub fn narrow(&self, problems: &mut Vec<Problem>, errors: &mut Vec<FileError>) {
        errors.extend(self.filters.iter().filter_map(|filter| unmatched(filter, problems)));
        let counts = Vec::from_iter(problems.iter().map(|problem| problem.cases.len()));
        for problem in problems.iter_mut().filter(|_| !self.filters.is_empty()) {
            problem.cases.retain(|case| self.filters.iter().any(|f| f.matches(&case.name)));
        }
        if let Some(shard) = self.shard {
            keep_share(shard, problems);
        }
        for (problem, count) in problems.iter_mut().zip(counts) {
            problem.is_partial = problem.cases.len() < count;
            problem.tool_tests.retain(|_| self.filters.is_empty());
        }
        problems.retain(|problem| {
            // Sites give most interactive problems no sample, and those must still be reported.
            let is_skipped = problem.settings.lacks_interactor() || problem.is_not_started;
            let is_wanted = is_skipped && !problem.is_partial;
            (is_wanted || !problem.cases.is_empty())
                && (!problem.solutions.is_empty() || has_validation(problem))
        });
    }
}

fn unmatched(filter: &Filter, problems: &[Problem]) -> Option<FileError> {
    let names = || problems.iter().flat_map(|problem| &problem.cases).map(|case| &*case.name);
    if names().any(|name| filter.matches(name)) {
        return None;
    }
    // The filter may be a case's file, or its title with the problem's name in front.
    let typed = FileRole::split(&filter.text).map_or(filter.text.clone(), |(stem, _)| stem);
    let meant = names().filter(|name| Path::new(&typed).ends_with(name)).max_by_key(|n| n.len());
    let advice = meant.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
    let message = format!("--case `{}` matches no case{advice}", filter.text);
    Some(FileError { path: None, message })
}

/// A shard is a run of cases. But a declared verdict and a class's table are about all of the
/// cases, so there it is a run of whole solutions. A problem's validation counts as one more.
fn keep_share(shard: Shard, problems: &mut [Problem]) {
    let by_program = problems
        .iter()
        .any(|problem| problem.solutions.len() != 1 || problem.solutions[0].declared.is_some());
    let size = |problem: &Problem| match by_program {
        true => usize::from(has_validation(problem)) + problem.solutions.len(),
        false => problem.cases.len(),
    };
    let (share, mut positions) = (shard.range(problems.iter().map(size).sum()), 0..);
    let mut is_ours = || positions.next().is_some_and(|position| share.contains(&position));
    for problem in problems {
        if by_program {
            if has_validation(problem) && !is_ours() {
                (problem.validators, problem.tool_tests) = Default::default();
            }
            let count = problem.solutions.len();
            problem.solutions.retain(|_| is_ours());
            problem.has_other_solutions = problem.solutions.len() < count;
        } else {
            problem.cases.retain(|_| is_ours());
        }
    }
}

fn has_validation(problem: &Problem) -> bool {
    !problem.validators.is_empty() || !problem.tool_tests.is_empty()
}
