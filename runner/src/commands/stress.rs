//! `runner stress`

use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::base::Cancel;
use crate::base::text::short_path;
use crate::commands::cli::StressArgs;
use crate::compile::{self, Failure, Plan, Recipe};
use crate::engine::verdict;
use crate::load::cases::store;
use crate::load::workspace::{Problem, Workspace};
use crate::model::Verdict;
use crate::report::{Progress, Rerun, Status, notices};
use crate::tools::stress::{Schedule, Search};

pub fn run(args: &StressArgs, cancel: &Cancel) -> Result<Status> {
    let workspace = Workspace::find(cancel)?;
    let problem = workspace.problem(&args.problem)?;
    let rig = match build_rig(&workspace, problem, args, cancel)? {
        Ok(rig) => rig,
        Err(failure) => {
            let verdict = verdict::of_build(&failure).verdict;
            notices::did_not_build(&problem.name, verdict, &failure.log);
            return Ok(if verdict == Verdict::JudgeError { Status::Error } else { Status::Failed });
        }
    };

    let (runs, started) = (args.runs.get(), Instant::now());
    let schedule = Schedule { first_seed: args.seed, runs, max_size: args.max_size.get() };
    let progress = Progress::counting("stress", runs);
    let find = rig.search(runs, |run| schedule.origin(run), || progress.advance())?;
    drop(progress);
    let Some(find) = find else {
        let (first, last) = (schedule.origin(0), schedule.origin(runs - 1));
        notices::survived_stress(&problem.name, first, last, runs, started.elapsed());
        return Ok(Status::Passed);
    };
    if find.graded.verdict() == Verdict::JudgeError {
        notices::counterexample(&format!("{} at {}", problem.name, find.origin), &find);
        return Ok(Status::Error);
    }

    notices::found(&find);
    let (progress, started) =
        (Progress::spinning("shrinking; Ctrl-C keeps the best so far"), Instant::now());
    let (find, shrinking) = rig.shrink(find);
    drop(progress);
    notices::shrunk(&find, shrinking, started.elapsed());
    notices::counterexample(&problem.name, &find);

    let folder = workspace.cases_folder().join(&problem.name);
    let stored = store::add(&folder, "stress", &find.input, find.answer.as_deref())?;
    let flags = args.build.words().into_iter().chain(args.settings.words());
    notices::saved(&stored, &Rerun::test(&problem.name, flags));
    Ok(Status::Failed)
}

fn build_rig(
    workspace: &Workspace,
    problem: &Problem,
    args: &StressArgs,
    cancel: &Cancel,
) -> Result<Result<Search, Failure>> {
    let settings = args.settings.over(problem.settings(workspace.settings()?)?)?;
    let needs = |key: &str| {
        let manifest = short_path(problem.manifest());
        format!("stress needs a {key}: pass --{key} PROGRAM, or set `{key}` in {manifest}")
    };
    let generator = Recipe::tool("generator", settings.generator.as_ref(), Some(problem))?;
    let generator = generator.with_context(|| needs("generator"))?;
    let reference = Recipe::tool("reference", settings.reference.as_ref(), Some(problem))?;
    ensure!(reference.is_some() || settings.interactor.is_some(), needs("reference"));
    let reference = reference.filter(|_| settings.interactor.is_none());
    let plan = Plan::for_problem(problem, settings)?;

    let progress = Progress::spinning("building");
    let recipes = plan.recipes().chain([&generator]).chain(&reference);
    let built =
        compile::build(workspace, recipes, args.build.profile(), cancel, |s| progress.say(s))?;
    Ok(plan.judge(&built).and_then(|judge| {
        let generator = generator.program(&built)?;
        let reference = reference.as_ref().map(|recipe| recipe.program(&built)).transpose()?;
        Ok(Search { judge, generator, reference, jobs: args.jobs.count(), cancel: cancel.clone() })
    }))
}
