//! `runner judge`

use anyhow::{Context, Result, ensure};

use super::grading::{self, Suite};
use crate::build::{Built, Plan, command};
use crate::cases::{self, Flaw};
use crate::cli::{JudgeArgs, invocation};
use crate::execute::Cancel;
use crate::report::{ProblemReport, Rerun, Status};

pub fn run(args: &JudgeArgs, cancel: &Cancel) -> Result<Status> {
    grading::run(&args.grading, cancel, |flaws| prepare(args, flaws).map(|suite| vec![suite]))
}

fn prepare(args: &JudgeArgs, flaws: &mut Vec<Flaw>) -> Result<Suite> {
    let here = std::env::current_dir().context("cannot find the current folder")?;
    let settings = args.grading.settings.over(Default::default())?;
    let named_files = [&settings.input_file, &settings.output_file];
    let named_files: Vec<_> = named_files.into_iter().flatten().map(String::as_str).collect();
    let solution = command::resolve(&args.command, &here, &named_files)?;
    let plan = Plan::for_program(solution, settings)?;

    let folder = here.join(&args.cases);
    ensure!(folder.is_dir(), "{}: no such folder of cases", args.cases.display());
    let mut found = [cases::in_folder(&folder, flaws)];
    if found[0].is_empty() {
        flaws.push(Flaw::new(&folder, "no cases here; looked for NAME.in and NAME.inp"));
    }
    grading::narrow(&mut found, &args.grading, flaws);
    let [cases] = found;

    let mut before = invocation(&["judge", &args.cases.to_string_lossy()]);
    before.extend(args.grading.settings.words());
    let command = args.command.iter().map(|word| word.to_string_lossy().into_owned());
    let rerun = Rerun { before, after: ["--".to_owned()].into_iter().chain(command).collect() };
    let name = folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into();
    let judge = plan.judge(&Built::default()).map_err(|failure| failure.ruling);
    let report =
        ProblemReport { name, settings: plan.settings, build_log: None, rerun, cases: Vec::new() };
    Ok(Suite { report, cases, judge })
}
