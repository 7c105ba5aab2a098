//! Decides which programs run in the sandbox, and refuses those that it would not hold.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, anyhow, bail};

use crate::base::text::short_path;
use crate::execute::sandbox_support;
use crate::model::{Problem, Source};

fn sources(problem: &Problem) -> impl Iterator<Item = &Source> {
    let solutions = problem.solutions.iter().map(|solution| &solution.source);
    let validators = problem.validators.iter().map(|validator| &validator.source);
    let helpers = problem.package.iter().flat_map(|package| package.sources());
    solutions.chain(validators).chain(helpers).chain(problem.settings.tools().map(|tool| tool.1))
}

fn is_wanted(problem: &Problem, source: &Source) -> bool {
    problem.settings.sandbox.unwrap_or(matches!(source, Source::Code(_)))
}

/// What to say if other people's programs are about to run without it.
pub fn warning(problems: &[Problem]) -> Option<String> {
    let by_default =
        |p: &Problem| p.settings.sandbox.is_none() && sources(p).any(|s| is_wanted(p, s));
    let lack = problems.iter().any(by_default).then(sandbox_support)?.err()?;
    Some(format!("the programs run without a sandbox: {lack}"))
}

/// The sandbox as one problem has it.
pub struct Policy<'a> {
    problem: &'a Problem,
    /// What every program may read, if any is sandboxed.
    system: Option<Vec<PathBuf>>,
    /// The folders of the expected outputs.
    answers: BTreeSet<PathBuf>,
}

impl<'a> Policy<'a> {
    pub fn of(problem: &'a Problem) -> Result<Self> {
        let is_needed = sources(problem).any(|source| is_wanted(problem, source));
        let system = match is_needed.then(sandbox_support) {
            Some(Err(lack)) if problem.settings.sandbox == Some(true) => {
                bail!("the sandbox was asked for, but {lack}")
            }
            support => support.and_then(Result::ok),
        };
        let expected = problem.cases.iter().filter(|_| system.is_some());
        let folders = BTreeSet::from_iter(expected.filter_map(|c| c.expected.as_ref()?.parent()));
        let answers = folders.into_iter().flat_map(fs::canonicalize).collect();
        Ok(Self { problem, system, answers })
    }

    pub fn covers(&self, source: &Source) -> bool {
        self.system.is_some() && is_wanted(self.problem, source)
    }

    /// Refuses to let a program read a folder that holds the user's home or, unless the program
    /// is a tool, the expected outputs.
    pub fn check(&self, readable: &[PathBuf], is_tool: bool) -> Result<()> {
        let home = env::home_dir().and_then(|home| fs::canonicalize(home).ok());
        let answers = self.answers.iter().filter(|_| !is_tool);
        let refusal = |what, folder: &Path| {
            anyhow!("the sandbox cannot hide {what}, as it must read {}", short_path(folder))
        };
        let own = Vec::from_iter(readable.iter().flat_map(fs::canonicalize));
        if let Some(folder) = own.iter().find(|f| home.as_ref().is_some_and(|h| h.starts_with(f))) {
            return Err(refusal("the home folder", folder));
        }
        let mut folders = own.iter().chain(self.system.iter().flatten());
        let holding = folders.find(|folder| answers.clone().any(|a| a.starts_with(folder)));
        holding.map_or(Ok(()), |folder| Err(refusal("the expected outputs", folder)))
    }
}
