//! Decides which programs run in the sandbox, and refuses those that it would not hold.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, bail, ensure};

use crate::base::text::short_path;
use crate::execute::sandbox_support;
use crate::model::{Problem, Source};

fn is_wanted_for(source: &Source, problem: &Problem) -> bool {
    problem.settings.sandbox.unwrap_or(matches!(source, Source::Code(_)))
}

fn is_wanted_for_any(problem: &Problem) -> bool {
    problem.sources().any(|source| is_wanted_for(source, problem))
}

/// What to say if other people's programs are about to run without it.
pub fn warning(problems: &[Problem]) -> Option<String> {
    let by_default =
        |problem: &Problem| problem.settings.sandbox.is_none() && is_wanted_for_any(problem);
    if !problems.iter().any(by_default) {
        return None;
    }
    let lack = sandbox_support().err()?;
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
        let unconfined = Self { problem, system: None, answers: BTreeSet::new() };
        if !is_wanted_for_any(problem) {
            return Ok(unconfined);
        }
        let system = match sandbox_support() {
            Ok(system) => system,
            Err(lack) if problem.settings.sandbox == Some(true) => {
                bail!("the sandbox was asked for, but {lack}")
            }
            Err(_) => return Ok(unconfined),
        };
        let expected = problem.cases.iter().filter_map(|case| case.expected.as_ref());
        let folders = BTreeSet::from_iter(expected.filter_map(|file| file.parent()));
        let answers = folders.into_iter().flat_map(fs::canonicalize).collect();
        Ok(Self { problem, system: Some(system), answers })
    }

    pub fn covers(&self, source: &Source) -> bool {
        self.system.is_some() && is_wanted_for(source, self.problem)
    }

    /// Refuses to let a program read a folder that holds the user's home or, unless the program
    /// is a tool, the expected outputs.
    pub fn check(&self, readable: &[PathBuf], is_tool: bool) -> Result<()> {
        let home = env::home_dir().and_then(|home| fs::canonicalize(home).ok());
        let own = Vec::from_iter(readable.iter().flat_map(fs::canonicalize));
        for folder in &own {
            let holds_home = home.as_ref().is_some_and(|home| home.starts_with(folder));
            ensure!(!holds_home, cannot_hide("the home folder", folder));
        }
        if !is_tool {
            for folder in own.iter().chain(self.system.iter().flatten()) {
                let holds_answers = self.answers.iter().any(|answers| answers.starts_with(folder));
                ensure!(!holds_answers, cannot_hide("the expected outputs", folder));
            }
        }
        Ok(())
    }
}

fn cannot_hide(what: &str, readable: &Path) -> String {
    format!("the sandbox cannot hide {what}, as it must read {}", short_path(readable))
}
