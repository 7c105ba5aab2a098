//! Turns sources into programs that are ready to run.

pub mod cargo;
mod command;
mod crash_report;
mod java;
mod outcome;

use std::path::{Path, PathBuf};

use anyhow::Result;

pub use crash_report::{Cause, CrashReport};
pub use outcome::{Blame, Compiled, Failure};

use crate::model::{CommandLine, Settings, Source, ToolRole};

/// One program to make ready.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub source: &'a Source,
    /// A solution has none.
    pub role: Option<ToolRole>,
    pub settings: &'a Settings,
}

/// `built` holds the source if that is one of cargo's targets.
pub fn program(request: Request, built: &cargo::Built) -> Result<Compiled, Failure> {
    match request.source {
        Source::Command(line) => of_command(line, request).map_err(|e| Failure::of_usage(&e)),
        Source::Target(target, CommandLine { words, base }) => {
            let compiled = built.get(target)?;
            let args = words[1..].iter().map(|word| command::anchor(word, base, &[]));
            Ok(Compiled { program: compiled.program.with_args(args), ..compiled })
        }
    }
}

fn of_command(line: &CommandLine, Request { role, settings, .. }: Request) -> Result<Compiled> {
    let program = match role {
        Some(_) => command::resolve(&line.words, &line.base, &[])?,
        None => {
            let named = [&settings.input_file, &settings.output_file].into_iter().flatten();
            let named = Vec::from_iter(named.map(String::as_str));
            let program = command::resolve(&line.words, &line.base, &named)?;
            java::with_memory(program, settings.memory_limit)
        }
    };
    let words = [&program.path].into_iter().chain(&program.args).map(Path::new);
    let inputs = words.filter(|path| path.is_absolute() && path.is_file()).map(PathBuf::from);
    Ok(Compiled { inputs: inputs.collect(), warnings: String::new(), program })
}
