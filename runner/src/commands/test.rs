//! `runner test`

use anyhow::Result;

use super::grading::{self, Suite};
use crate::base::Cancel;
use crate::commands::cli::TestArgs;
use crate::commands::flags::SettingFlags;
use crate::compile::{self, Plan};
use crate::load::cases;
use crate::load::workspace::{Problem, Workspace};
use crate::model::{Case, FileError};
use crate::report::{Progress, Rerun, Status};

pub fn run(args: &TestArgs, cancel: &Cancel) -> Result<Status> {
    grading::run(&args.grading, cancel, |errors| {
        let workspace = Workspace::find(cancel)?;
        prepare(&workspace, &workspace.select(&args.problems)?, args, cancel, errors)
    })
}

/// Finds the problems' cases, and builds what those need.
pub fn prepare(
    workspace: &Workspace,
    problems: &[&Problem],
    args: &TestArgs,
    cancel: &Cancel,
    errors: &mut Vec<FileError>,
) -> Result<Vec<Suite>> {
    let (inherited, flags) = (workspace.settings()?, setting_flags(args));
    flags.over(Default::default())?;

    let mut cases = find_cases(workspace, problems, errors);
    grading::narrow(&mut cases, &args.grading, errors);

    let mut planned = Vec::new();
    for (&problem, cases) in problems.iter().zip(cases).filter(|(_, cases)| !cases.is_empty()) {
        let settings = problem.settings(inherited.clone()).and_then(|own| flags.over(own));
        match settings.and_then(|settings| Plan::for_problem(problem, settings)) {
            Ok(plan) => planned.push((problem, cases, plan)),
            Err(error) => errors.push(FileError::new(problem.manifest(), format!("{error:#}"))),
        }
    }

    let progress = Progress::spinning("building");
    let recipes = planned.iter().flat_map(|(.., plan)| plan.recipes());
    let built =
        compile::build(workspace, recipes, args.build.profile(), cancel, |s| progress.say(s))?;

    let suites = planned.into_iter().map(|(problem, cases, plan)| {
        let stdio = args.stdio.then(|| "--stdio".to_owned());
        let flags =
            stdio.into_iter().chain(args.build.words()).chain(args.grading.settings.words());
        let (judge, rerun) = (plan.judge(&built), Rerun::test(&problem.name, flags));
        Suite { name: problem.name.clone(), settings: plan.settings, cases, judge, rerun }
    });
    Ok(suites.collect())
}

pub fn setting_flags(args: &TestArgs) -> SettingFlags {
    let flags = &args.grading.settings;
    if args.stdio { flags.with_stdio() } else { flags.clone() }
}

fn find_cases(
    workspace: &Workspace,
    problems: &[&Problem],
    errors: &mut Vec<FileError>,
) -> Vec<Vec<Case>> {
    let root = workspace.cases_folder();
    let names: Vec<_> = problems.iter().map(|problem| problem.name.as_str()).collect();
    let cases = cases::in_workspace(&root, &workspace.names(), &names, errors);
    for (name, _) in names.iter().zip(&cases).filter(|(_, cases)| cases.is_empty()) {
        let advice = "add NAME.in and NAME.out here";
        errors.push(FileError::new(&root.join(name), format!("{name} has no cases; {advice}")));
    }
    cases
}
