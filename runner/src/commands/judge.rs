//! `runner judge`

use std::env;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::grading::GradingArgs;
use super::test::keep_grading;
use crate::base::Cancel;
use crate::base::text::shell_line;
use crate::contest::watch::{Grader, Scope, WatchedProblem};
use crate::engine::Event;
use crate::load::folder;
use crate::load::settings::Flags;
use crate::load::solutions::{self, HandedIn};
use crate::model::{CommandLine, FileError, Problem, Settings, Solution, Source};
use crate::packages;
use crate::report::{Rerun, Status};

#[derive(Args)]
pub struct JudgeArgs {
    /// A folder of cases, or a judge's package
    #[arg(value_name = "CASES")]
    cases: PathBuf,
    /// Source files, or folders or zips that each hold one program
    #[arg(value_name = "SOURCE", required_unless_present = "command", conflicts_with = "command")]
    sources: Vec<PathBuf>,
    /// A program and its arguments, instead of a source
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Keep running, and grade again when a source or a case is saved
    #[arg(long)]
    watch: bool,
    /// Take settings from this judge.toml; flags override them
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    grading: GradingArgs,
}

pub fn run(args: &JudgeArgs, cancel: &Cancel) -> Result<Status> {
    if args.watch { keep_grading(args, &args.grading, cancel) } else { args.judge(cancel, &|_| ()) }
}

impl JudgeArgs {
    fn judge(&self, cancel: &Cancel, observe: &(dyn Fn(&Event) + Sync)) -> Result<Status> {
        let mut rerun = Rerun {
            place: Some(self.cases.to_string_lossy().into_owned()),
            names_solution: !self.sources.is_empty(),
            program: self.command_words(),
            ..self.grading.rerun("judge")
        };
        if let Some(file) = &self.config {
            rerun.flags.insert(0, format!("--config={}", file.display()));
        }
        self.grading.run(&|errors| Ok(vec![self.load(cancel, errors)?]), rerun, cancel, observe)
    }

    fn load(&self, cancel: &Cancel, errors: &mut Vec<FileError>) -> Result<Problem> {
        ensure!(!self.grading.bless || self.sources.len() <= 1, "--bless takes one source");
        let flags = &self.flags()?;
        let settings = flags.unchecked_over(Settings::default())?;
        let HandedIn { mut solutions, warnings } =
            solutions::handed_in(&self.sources, &self.cases, &settings, cancel, errors)?;
        if !self.command.is_empty() {
            let line = CommandLine::new(&self.command, env::current_dir()?);
            solutions.push(Solution::new(shell_line(self.command_words()), Source::Command(line)));
        }
        let mut problem = if packages::is_one(&self.cases) {
            ensure!(!self.grading.bless, "--bless would write into the package");
            packages::for_judging(&self.cases, flags, solutions, cancel, errors)?
        } else {
            let problem = folder::problem(&self.cases, flags, errors)?;
            let warnings = Vec::from_iter(packages::overlooked(&problem.cases));
            Problem { solutions, validators: Vec::new(), warnings, ..problem }
        };
        problem.warnings.extend(warnings);
        Ok(problem)
    }

    fn flags(&self) -> Result<Flags> {
        let typed = &self.grading.settings.0;
        for (key, instead) in [("solution", "SOURCE"), ("cases-dir", "CASES")] {
            ensure!(
                !typed.has(key),
                "--{key} is for a workspace; judge takes that as its {instead}"
            );
        }
        match &self.config {
            Some(file) => typed.with_config(file),
            None => Ok(typed.clone()),
        }
    }

    fn command_words(&self) -> Vec<String> {
        self.command.iter().map(|word| word.to_string_lossy().into_owned()).collect()
    }
}

impl Grader for JudgeArgs {
    type Surveyed = ();

    fn survey(&self, _: &Cancel) -> Result<((), Scope)> {
        let cases = as_watched(&self.cases);
        let mut sources = Vec::from_iter(self.sources.iter().map(|source| as_watched(source)));
        // A package has settings and programs beside its cases.
        if packages::is_one(&self.cases) {
            sources.push(cases.clone());
        }
        let problem = WatchedProblem { name: String::new(), solution: None, sources, cases };
        let settings_file = self.config.as_deref().map(as_watched);
        Ok(((), Scope { problems: vec![problem], settings_file, workspace: None }))
    }

    fn grade(
        &self,
        (): &(),
        _: &[String],
        cancel: &Cancel,
        observe: &(dyn Fn(&Event) + Sync),
    ) -> Result<()> {
        self.judge(cancel, observe)?;
        Ok(())
    }
}

/// The path under which a change is reported. What does not exist yet may be made later.
fn as_watched(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}
