//! Asks a validator whether an input is valid.

use std::io::Read;

use anyhow::{Result, bail};

use crate::base::text::one_line;
use crate::compile::crash_report::CrashReport;
use crate::execute::Worker;
use crate::model::{Case, End, FileError, Job, Limits, Problem, Program, Run, Validator};

/// What the validator says against the case's input, which it reads byte for byte.
/// An error means that the validator gave no answer.
pub fn input(
    validator: &Validator,
    program: &Program,
    problem: &Problem,
    case: &Case,
    worker: &mut Worker,
) -> Result<Option<FileError>> {
    let limits = Limits::of_tool(case.settings.as_deref().unwrap_or(&problem.settings));
    let args = validator.args.get(&case.name).into_iter().flatten();
    let program = program.clone().with_args(args).with_files(case.files.clone());
    let run = worker.run(&Job { stdin: Some(case.input.clone()), ..Job::new(program, limits) })?;
    if let Some(overrun) = run.overrun {
        bail!("{} {overrun}", validator.name);
    }
    if matches!(run.end, End::Exit(code) if validator.accepting_codes.contains(&code)) {
        return Ok(None);
    }
    // Many validators reject by a failed assertion, so a crash is a rejection too.
    let complaint = format!("rejected by {}: {}", validator.name, reason(&run)?);
    Ok(Some(FileError::new(&case.input, complaint)))
}

/// The most telling thing that a validator left behind.
fn reason(run: &Run) -> Result<String> {
    if let Some(report) = CrashReport::of(run) {
        return Ok(report.gist);
    }
    let mut stdout = Vec::new();
    run.output.open()?.take(4096).read_to_end(&mut stdout)?;
    let said = [one_line(&run.stderr.bytes), one_line(&stdout)];
    Ok(said.into_iter().find(|said| !said.is_empty()).unwrap_or(format!("it {}", run.end)))
}
