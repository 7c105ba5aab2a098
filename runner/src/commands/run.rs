//! `runner run`. Stdout is the program's alone.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::slice;

use anyhow::{Result, bail, ensure};
use clap::Args;

use super::bundle::warn;
use crate::base::Cancel;
use crate::base::file_name::is_portable;
use crate::base::text::{listed, short_path, visible};
use crate::contest::run::{Debugger, RunFolder, TypedInput};
use crate::engine::Options;
use crate::engine::build::{self, Unbuilt};
use crate::load::cases::{self, Filter, store};
use crate::load::settings::Flags;
use crate::load::workspace::Workspace;
use crate::model::{Case, End, Problem, Profile, Program, Settings, Verdict};
use crate::report::{BAD, Console, DIM, GOOD, Progress, Rerun, Status, build_failure};

const ERR: Console = Console::Stderr;

#[derive(Args)]
pub struct RunArgs {
    /// A name, or a source in a problem's folder [default: the one around the current folder]
    problem: Option<String>,
    /// Give it this case's input, instead of what you type or pipe
    #[arg(long, value_name = "NAME")]
    case: Option<Filter>,
    /// Keep what you type or pipe as a case
    #[arg(long, value_name = "NAME", conflicts_with_all = ["case", "debug"])]
    save: Option<String>,
    /// Build with overflow checks and backtraces, or C and C++ with sanitizers
    #[arg(long)]
    checked: bool,
    /// Build without optimisation, and start gdb or lldb on it
    #[arg(long)]
    debug: bool,
    /// Run this source file, in any known language, instead of the problem's own
    #[arg(long, value_name = "SOURCE")]
    solution: Option<String>,
}

pub fn run(args: &RunArgs, cancel: &Cancel) -> Result<Status> {
    let workspace = Workspace::find(cancel)?;
    let problem = workspace.one_problem(args.problem.as_deref(), &args.flags())?;
    problem.warnings.iter().for_each(|warning| warn(warning));
    let case = args.case.as_ref().map(|name| find_case(&workspace, &problem, name)).transpose()?;
    let new_case = args.save.as_deref().map(case_name).transpose()?;
    let debugger = args.debug.then(Debugger::find).transpose()?;
    let program = match build_solution(&problem, args, cancel)? {
        Ok(program) => program,
        Err(status) => return Ok(status),
    };

    let (mut folder, mut typed) = (RunFolder::new(&problem.settings)?, TypedInput::default());
    give_input(&mut folder, case.as_ref(), &mut typed, &problem.settings, args, cancel)?;
    let end = match debugger {
        Some(debugger) => {
            let command = folder.debugger_on(debugger, &program)?;
            ERR.print(&format!("{DIM}Type {}.{DIM:#}", debugger.advice));
            folder.debug(&command, cancel)
        }
        None => folder.run(&program, new_case.and(Some(&mut typed)), cancel),
    };
    // The input on which it had to be interrupted is the one most worth keeping.
    if let Some(name) = new_case {
        let is_over = io::stdin().is_terminal() || cancel.check().is_err();
        let input = if is_over { typed.so_far()? } else { typed.whole(cancel)? };
        if input.is_empty() {
            // A program that could not start is the cause, if there is one.
            end?;
            bail!("there was no input to save");
        }
        let settings = &problem.settings;
        let case = save(&workspace.cases_folder_of(&problem.name, settings), name, input)?;
        if case.expected.is_none() && settings.needs_answers() && !settings.interactive {
            ask_for_answer(&case, &problem, args, matches!(end, Ok(End::Exit(0))));
        }
    }
    match end? {
        End::Exit(0) => Ok(Status::Passed),
        end => {
            ERR.labelled(BAD, "failed:", &format!("{} {end}", problem.name));
            Ok(Status::Failed)
        }
    }
}

impl RunArgs {
    /// Those of its flags that are settings.
    fn flags(&self) -> Flags {
        Flags::new(|key| match key.name {
            "solution" => self.solution.clone(),
            "checked" if self.checked => Some("true".to_owned()),
            _ => None,
        })
    }
}

fn find_case(workspace: &Workspace, problem: &Problem, name: &Filter) -> Result<Case> {
    // What is wrong with its other cases is for grading to report.
    let cases = workspace.inputs_of(problem, &mut Vec::new());
    let exact = cases.iter().find(|case| case.name == name.text);
    let matching = Vec::from_iter(cases.iter().filter(|case| name.matches(&case.name)));
    let names = |cases: &[&Case]| listed(&Vec::from_iter(cases.iter().map(|c| visible(&c.name))));
    match (exact, &matching[..]) {
        (Some(case), _) | (None, &[case]) => Ok(case.clone()),
        _ if cases.is_empty() => bail!("{} has no cases", problem.name),
        (None, []) => {
            let all = names(&Vec::from_iter(&cases));
            bail!("--case `{}` matches no case; the cases are {all}", name.text)
        }
        (None, several) => bail!("--case `{}` must be one of {}", name.text, names(several)),
    }
}

fn case_name(typed: &str) -> Result<&str> {
    let name = typed.strip_suffix(".in").unwrap_or(typed);
    ensure!(
        name.split('/').all(|part| is_portable(part) && !part.starts_with('.')),
        "--save takes a case's name that every system allows, such as `edge` or `small/edge`"
    );
    Ok(name)
}

/// The program, or the status to end with once the compiler's errors have been shown.
fn build_solution(
    problem: &Problem,
    args: &RunArgs,
    cancel: &Cancel,
) -> Result<Result<Program, Status>> {
    let profile = if args.debug { Profile::Debug } else { Profile::default() };
    let options = Options { profile, ..Options::default() };
    let progress = Progress::spinning("building");
    let say = &mut |status: &str| progress.say(status);
    let mut programs = build::build(slice::from_ref(problem), &[], &options, cancel, say)?;
    drop(progress);
    match programs.remove(0).solutions.remove(0) {
        Ok(compiled) => {
            for line in compiled.warnings.lines() {
                ERR.detail(line);
            }
            Ok(Ok(compiled.program))
        }
        Err(failure) => {
            let verdict = Unbuilt::of_solution(&failure).ruling()?.verdict;
            ERR.print(&build_failure(&visible(&problem.name), verdict, &failure.log).join("\n"));
            Ok(Err(if verdict == Verdict::JudgeError { Status::Error } else { Status::Failed }))
        }
    }
}

/// Gives the program the input that has to be whole before the program starts.
fn give_input(
    folder: &mut RunFolder,
    case: Option<&Case>,
    typed: &mut TypedInput,
    settings: &Settings,
    args: &RunArgs,
    cancel: &Cancel,
) -> Result<()> {
    if let Some(case) = case {
        return folder.give_file(&case.input);
    }
    if io::stdin().is_terminal() && (!args.debug || settings.input_file.is_some()) {
        let end = if std::env::consts::OS == "windows" { "Ctrl-Z, Enter" } else { "Ctrl-D" };
        ERR.print(&format!("{DIM}Type the input; {end} ends it.{DIM:#}"));
    }
    if settings.input_file.is_some() {
        typed.start(io::sink());
        folder.give(typed.whole(cancel)?)?;
    }
    Ok(())
}

fn save(folder: &Path, name: &str, input: &[u8]) -> Result<Case> {
    let stored = store::add(folder, name, input, None)?;
    let label = if stored.is_new { "saved" } else { "already saved" };
    ERR.labelled(GOOD, label, &short_path(&stored.case.input));
    Ok(stored.case)
}

fn ask_for_answer(case: &Case, problem: &Problem, args: &RunArgs, has_answered: bool) {
    ERR.detail(&format!("Write its answer in {}", short_path(&cases::home_of_expected(case))));
    if has_answered {
        let solution = args.solution.iter().map(|path| format!("--solution={path}"));
        let bless = Rerun::new("test", solution.chain(["--bless".to_owned()]));
        let bless = Rerun { place: Some(problem.as_typed()), ..bless };
        ERR.detail(&format!("or keep this one: {}", bless.of(case)));
    }
}
