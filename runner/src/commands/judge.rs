//! `runner judge`

use anyhow::{Context, Result, ensure};

use super::grading::{self, Suite};
use crate::base::Cancel;
use crate::commands::cli::JudgeArgs;
use crate::compile::{Built, Plan, command};
use crate::load::cases;
use crate::model::FileError;
use crate::report::{Rerun, Status};

pub fn run(args: &JudgeArgs, cancel: &Cancel) -> Result<Status> {
    grading::run(&args.grading, cancel, |errors| prepare(args, errors).map(|suite| vec![suite]))
}

fn prepare(args: &JudgeArgs, errors: &mut Vec<FileError>) -> Result<Suite> {
    let here = std::env::current_dir().context("cannot find the current folder")?;
    let settings = args.grading.settings.over(Default::default())?;
    let named_files = [&settings.input_file, &settings.output_file];
    let named_files: Vec<_> = named_files.into_iter().flatten().map(String::as_str).collect();
    let solution = command::resolve(&args.command, &here, &named_files)?;
    let plan = Plan::for_program(solution, settings)?;

    let folder = here.join(&args.cases);
    ensure!(folder.is_dir(), "{}: no such folder of cases", args.cases.display());
    let mut found = [cases::in_folder(&folder, errors)];
    if found[0].is_empty() {
        errors.push(FileError::new(&folder, "no cases here; looked for NAME.in and NAME.inp"));
    }
    grading::narrow(&mut found, &args.grading, errors);
    let [cases] = found;

    let name = folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into();
    let rerun = Rerun::judge(&args.cases, args.grading.settings.words(), &args.command);
    Ok(Suite { name, judge: plan.judge(&Built::default()), settings: plan.settings, cases, rerun })
}
