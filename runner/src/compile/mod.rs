//! Turns problems and settings into programs that are ready to run.

mod cargo;
pub mod command;
mod crash_report;
mod java;

use std::ffi::OsString;

use anyhow::{Context, Result};
use cargo_metadata::Target;

pub use cargo::{Built, Profile, build};
pub use crash_report::{Cause, CrashReport};

use crate::base::text::one_line;
use crate::load::workspace::Problem;
use crate::model::{CommandLine, Program, Settings};

/// Everything that it takes to grade a problem's cases.
#[derive(Clone)]
pub struct Judge {
    pub settings: Settings,
    pub solution: Program,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
}

/// A [`Judge`] before its programs are built.
pub struct Plan<'a> {
    pub settings: Settings,
    solution: Recipe<'a>,
    checker: Option<Recipe<'a>>,
    interactor: Option<Recipe<'a>>,
}

impl<'a> Plan<'a> {
    pub fn for_problem(problem: &'a Problem, settings: Settings) -> Result<Self> {
        let source = Source::Target(problem, problem.solution()?, Vec::new());
        Self::new(source, settings, Some(problem))
    }

    pub fn for_program(solution: Program, settings: Settings) -> Result<Self> {
        let solution = java::with_memory(solution, settings.memory_limit);
        Self::new(Source::Ready(solution), settings, None)
    }

    fn new(source: Source<'a>, settings: Settings, problem: Option<&'a Problem>) -> Result<Self> {
        let checker = Recipe::tool("checker", settings.checker.as_ref(), problem)?;
        let interactor = Recipe::tool("interactor", settings.interactor.as_ref(), problem)?;
        Ok(Self { settings, solution: Recipe { tool: None, source }, checker, interactor })
    }

    pub fn recipes(&self) -> impl Iterator<Item = &Recipe<'a>> {
        [&self.solution].into_iter().chain(&self.checker).chain(&self.interactor)
    }

    pub fn judge(&self, built: &Built) -> Result<Judge, Failure> {
        let optional = |tool: &Option<Recipe>| tool.as_ref().map(|t| t.program(built)).transpose();
        Ok(Judge {
            settings: self.settings.clone(),
            solution: self.solution.program(built)?,
            checker: optional(&self.checker)?,
            interactor: optional(&self.interactor)?,
        })
    }
}

/// A program that may have to be built first.
pub struct Recipe<'a> {
    /// The setting that names it, unless it is the solution.
    tool: Option<&'static str>,
    source: Source<'a>,
}

enum Source<'a> {
    Ready(Program),
    /// A target of a problem's crate, and its arguments.
    Target(&'a Problem, &'a Target, Vec<OsString>),
}

impl<'a> Recipe<'a> {
    /// What the setting `key` names: a target of the problem's crate, else a command.
    pub fn tool(
        key: &'static str,
        line: Option<&CommandLine>,
        problem: Option<&'a Problem>,
    ) -> Result<Option<Self>> {
        let Some(CommandLine { words, base }) = line else { return Ok(None) };
        let source = match problem.and_then(|problem| Some((problem, problem.target(&words[0])?))) {
            Some((problem, target)) => {
                let args = words[1..].iter().map(|word| command::anchor(word.as_ref(), base, &[]));
                Source::Target(problem, target, args.collect())
            }
            None => Source::Ready(command::resolve(words, base, &[]).with_context(|| {
                let may_mean_a_target = words.len() == 1 && !words[0].contains(['/', '.']);
                match problem.filter(|_| may_mean_a_target) {
                    Some(_) => format!("cannot run the {key} (no examples/{}.rs)", words[0]),
                    None => format!("cannot run the {key}"),
                }
            })?),
        };
        Ok(Some(Self { tool: Some(key), source }))
    }

    pub fn program(&self, built: &Built) -> Result<Program, Failure> {
        match &self.source {
            Source::Ready(program) => Ok(program.clone()),
            Source::Target(problem, target, args) => match built.program(problem, target) {
                Ok(program) => Ok(program.with_args(args)),
                Err(log) => Err(Failure { tool: self.tool, log: log.clone() }),
            },
        }
    }
}

/// Why a program did not build.
pub struct Failure {
    /// The setting that names the program, unless it is the solution.
    pub tool: Option<&'static str>,
    /// What the compiler said.
    pub log: String,
}

impl Failure {
    /// `src/main.rs:3:9: error[E0308]: mismatched types`
    pub fn first_error(&self) -> String {
        let mut lines = self.log.lines().skip_while(|line| !line.starts_with("error"));
        let error = lines.next().unwrap_or("did not build");
        let place = lines.next().and_then(|line| line.trim().strip_prefix("--> "));
        one_line(place.map_or(error.to_owned(), |place| format!("{place}: {error}")).as_bytes())
    }

    /// The disk is full, or there is no linker.
    pub fn is_caused_by_machine(&self) -> bool {
        self.log.contains("No space left on device") || self.log.contains("error: linker `")
    }
}
