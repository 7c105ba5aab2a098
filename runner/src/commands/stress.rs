//! `runner stress`

use std::num::{NonZeroU64, NonZeroUsize};
use std::slice;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Args;

use super::flags::SettingFlags;
use super::grading::BuildArgs;
use crate::base::Cancel;
use crate::base::text::{counted, short_path, visible};
use crate::base::units::Time;
use crate::contest::stress::{Counterexample, Schedule, Search, Variety};
use crate::engine::build::{self, Programs, Unbuilt};
use crate::load::cases::store;
use crate::load::workspace::Workspace;
use crate::model::{Problem, Source, ToolRole, Verdict};
use crate::report::{Console, GOOD, Progress, Rerun, Status, WARNING, build_failure, failure};

const OUT: Console = Console::Stdout;

#[derive(Args)]
pub struct StressArgs {
    /// A name, or a source in a problem's folder [default: the one around the current folder]
    problem: Option<String>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "1000")]
    runs: NonZeroUsize,
    /// The largest SIZE to give the generator
    #[arg(long, value_name = "N", default_value = "100")]
    max_size: NonZeroU64,
    /// The first run's seed; each later run takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    build: BuildArgs,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn run(args: &StressArgs, cancel: &Cancel) -> Result<Status> {
    let workspace = Workspace::find(cancel)?;
    let problem = load(&workspace, args)?;
    for warning in &problem.warnings {
        OUT.labelled(WARNING, "warning:", warning);
    }
    let title = visible(&problem.name);
    let programs = build_programs(&problem, args, cancel)?;
    let search = match search_of(&problem, &programs, args, cancel) {
        Ok(search) => search,
        Err(unbuilt) => {
            let verdict = unbuilt.ruling()?.verdict;
            OUT.print(&build_failure(&title, verdict, &unbuilt.failure().log).join("\n"));
            return Ok(if verdict == Verdict::JudgeError { Status::Error } else { Status::Failed });
        }
    };

    let Some(found) = look(&search, &title, args)? else { return Ok(Status::Passed) };
    if found.graded.verdict() == Verdict::JudgeError {
        show(&format!("{title} at {}", found.origin), &found);
        return Ok(Status::Error);
    }
    let found = shrink(&search, found);
    show(&title, &found);

    let folder = workspace.cases_folder_of(&problem.name, &problem.settings);
    let stored = store::add(&folder, "stress", &found.input, found.answer.as_deref())?;
    let rerun =
        Rerun { place: Some(problem.as_typed()), ..Rerun::new("test", args.settings.0.words()) };
    let state = if stored.is_new { "saved" } else { "already saved" };
    OUT.detail(&format!("{state}: {}", short_path(&stored.case.input)));
    OUT.detail(&format!("rerun: {}", rerun.of(&stored.case)));
    Ok(Status::Failed)
}

fn load(workspace: &Workspace, args: &StressArgs) -> Result<Problem> {
    let mut problem = workspace.one_problem(args.problem.as_deref(), &args.settings.0)?;
    let file = short_path(&workspace.member_of(&problem).settings_file());
    let needs = |role: ToolRole| {
        let a = if role == ToolRole::Interactor { "an" } else { "a" };
        format!("stress needs {a} {role}: pass --{role} PROGRAM, or set `{role}` in {file}")
    };
    let settings = &mut problem.settings;
    ensure!(!settings.lacks_interactor(), needs(ToolRole::Interactor));
    ensure!(settings.generator.is_some(), needs(ToolRole::Generator));
    if settings.interactor.is_some() {
        settings.reference = None;
    } else if settings.checker.is_none() || settings.needs_answers() {
        ensure!(settings.reference.is_some(), needs(ToolRole::Reference));
    }
    let solution = &problem.solutions[0].source;
    if settings.reference.as_ref().is_some_and(|reference| runs(reference, solution)) {
        let warning = "the reference is the solution itself, so no wrong answer can be found";
        problem.warnings.push(warning.to_owned());
    }
    Ok(problem)
}

/// Whether the reference runs the solution's own source. With arguments after that, it may do so
/// in another way.
fn runs(reference: &Source, solution: &Source) -> bool {
    match (reference, solution) {
        (Source::Target(target, line), Source::Target(own, _)) => {
            target == own && line.words.len() == 1
        }
        (Source::Command(line), _) => {
            let last = line.words.last().and_then(|word| line.base.join(word).canonicalize().ok());
            last.is_some() && last == solution.file().and_then(|file| file.canonicalize().ok())
        }
        _ => false,
    }
}

fn build_programs(problem: &Problem, args: &StressArgs, cancel: &Cancel) -> Result<Programs> {
    use ToolRole::{Checker, Generator, Interactor, Reference};
    let (progress, options) = (Progress::spinning("building"), args.build.options());
    let roles = [Checker, Interactor, Generator, Reference];
    let say = &mut |status: &str| progress.say(status);
    Ok(build::build(slice::from_ref(problem), &roles, &options, cancel, say)?.remove(0))
}

fn search_of<'a>(
    problem: &Problem,
    programs: &'a Programs,
    args: &StressArgs,
    cancel: &Cancel,
) -> Result<Search, Unbuilt<'a>> {
    Ok(Search {
        judge: programs.judge(problem, 0)?,
        generator: programs.tool(ToolRole::Generator)?.expect("the problem has a generator"),
        reference: programs.tool(ToolRole::Reference)?,
        jobs: args.build.options().jobs(),
        cancel: cancel.clone(),
    })
}

fn look(search: &Search, title: &str, args: &StressArgs) -> Result<Option<Counterexample>> {
    let (runs, started) = (args.runs.get(), Instant::now());
    let schedule = Schedule { first_seed: args.seed, runs, max_size: args.max_size.get() };
    let progress = Progress::counting("stress", runs);
    let mut variety = Variety::default();
    let on_run = |input| {
        variety.add(input);
        progress.advance();
    };
    let found = search.first_failure(runs, |run| schedule.origin(run), on_run)?;
    drop(progress);
    if found.is_none() {
        let (first, last) = (schedule.origin(0), schedule.origin(runs - 1));
        let seeds = format!("seeds {} to {}", first.seed, last.seed);
        let sizes = format!("sizes {} to {}", first.size, last.size);
        let (passed, time) = (counted(runs, "run"), Time(started.elapsed()));
        OUT.labelled(GOOD, "ok", &format!("{title} passed {passed} ({seeds}, {sizes}) in {time}"));
        warn_of_repeats(&variety, runs);
    }
    Ok(found)
}

/// Runs prove little if most of them had the same inputs.
fn warn_of_repeats(variety: &Variety, runs: usize) {
    let what = match variety.different_inputs() {
        Some(1) if runs > 1 => "the same input every time".to_owned(),
        Some(count) if count <= runs / 2 => format!("only {count} different inputs"),
        _ => return,
    };
    let advice = "It is called as GENERATOR SEED SIZE: seed its random numbers with SEED.";
    OUT.labelled(WARNING, "warning:", &format!("the generator gave {what}. {advice}"));
}

fn shrink(search: &Search, found: Counterexample) -> Counterexample {
    let size = |found: &Counterexample| counted(found.input.len(), "byte");
    let (verdict, origin) = (found.graded.verdict(), found.origin);
    OUT.labelled(WARNING, "found", &format!("{verdict} at {origin}: {}", size(&found)));

    let progress = Progress::spinning("shrinking; Ctrl-C keeps the best so far");
    let started = Instant::now();
    let (found, shrinking) = search.shrink(found);
    drop(progress);
    let how = match shrinking.by_draws {
        true => format!("by reducing the random draws of {}", found.origin),
        false => format!("at {}, the smallest size seen to fail", found.origin),
    };
    let early = if shrinking.out_of_time { ", which is all the time that it gets" } else { "" };
    let time = Time(started.elapsed());
    OUT.labelled(GOOD, "shrunk", &format!("to {} {how}, in {time}{early}", size(&found)));
    found
}

fn show(title: &str, found: &Counterexample) {
    OUT.print(&failure(title, &found.graded, false).join("\n"));
}
