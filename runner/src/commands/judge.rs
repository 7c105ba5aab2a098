//! `runner judge`

use std::env;
use std::ffi::OsString;
use std::path::{self, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::grading::GradingArgs;
use crate::base::Cancel;
use crate::base::text::shell_line;
use crate::load::{folder, solutions};
use crate::model::{Code, CommandLine, FileError, Problem, Solution, Source};
use crate::packages;
use crate::report::{Rerun, Status};

#[derive(Args)]
pub struct JudgeArgs {
    /// A folder of cases, or a judge's package
    #[arg(value_name = "CASES")]
    cases: PathBuf,
    /// Source files, or folders that each hold one program
    #[arg(value_name = "SOURCE", required_unless_present = "command", conflicts_with = "command")]
    sources: Vec<PathBuf>,
    /// A program and its arguments, instead of a source
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    grading: GradingArgs,
}

pub fn run(args: &JudgeArgs, cancel: &Cancel) -> Result<Status> {
    let rerun = Rerun {
        place: Some(args.cases.to_string_lossy().into_owned()),
        names_solution: !args.sources.is_empty(),
        program: args.command.iter().map(|word| word.to_string_lossy().into_owned()).collect(),
        ..args.grading.rerun("judge")
    };
    let name = shell_line(&rerun.program);
    args.grading.run(&|errors| Ok(vec![args.load(&name, cancel, errors)?]), rerun, cancel, &|_| ())
}

impl JudgeArgs {
    fn load(
        &self,
        command_name: &str,
        cancel: &Cancel,
        errors: &mut Vec<FileError>,
    ) -> Result<Problem> {
        ensure!(!self.grading.bless || self.sources.len() <= 1, "--bless takes one source");
        let mut solutions = Vec::new();
        for path in &self.sources {
            match solutions::at(path) {
                Ok(solution) if self.sources.len() == 1 => solutions.push(solution),
                Ok(solution) => {
                    let source = Source::Code(Code::at(path::absolute(path)?));
                    solutions.push(Solution { source, ..solution });
                }
                Err(error) => errors.push(FileError::at(None, &error)),
            }
        }
        if !self.command.is_empty() {
            let line = CommandLine::new(&self.command, env::current_dir()?);
            solutions.push(Solution::new(command_name, Source::Command(line)));
        }
        let flags = &self.grading.settings.0;
        if packages::is_one(&self.cases) {
            ensure!(!self.grading.bless, "--bless would write into the package");
            return packages::for_judging(&self.cases, flags, solutions, cancel, errors);
        }
        let problem = folder::problem(&self.cases, flags, errors)?;
        let warnings = Vec::from_iter(packages::overlooked(&problem.cases));
        Ok(Problem { solutions, validators: Vec::new(), warnings, ..problem })
    }
}
