//! `rps` with no command: a tournament from stdin, as a judge gives it.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use clap::CommandFactory;

use super::{Arena, TROUBLE};
use crate::cli::Cli;
use crate::input::judge::{self, Entry};
use crate::input::picks::Picks;
use crate::input::source::Source;
use crate::referee::Player;
use crate::rejection::Rejection;
use crate::report::{self, Rejected, terminal};
use crate::submission::Submission;

pub fn run() -> Result<ExitCode> {
    if io::stdin().is_terminal() {
        report::print_aside(&Cli::command().render_help().ansi().to_string());
        return Ok(ExitCode::from(TROUBLE));
    }
    let request = match judge::read(io::stdin().lock()) {
        Ok(request) => request,
        Err(error) => return Ok(bad_input(&error)),
    };
    let mut sources: Vec<Source> = Vec::new();
    let mut students: Vec<String> = Vec::new();
    for Entry { owner, spec, .. } in &request.entries {
        if !sources.iter().any(|source| source.is(&spec.source)) {
            sources.push(spec.source.clone());
        }
        students.extend(owner.clone().filter(|owner| !students.contains(owner)));
    }

    let arena = Arena::open(request.series, None)?;
    let (players, rejected) = match seat(&request.entries, &arena.compile(&sources)?) {
        Ok(field) => field,
        Err(error) => return Ok(bad_input(&error)),
    };
    let mut outcome = arena.tournament(&players, &students, request.scheme, &Picks::new())?;
    outcome.rejected = rejected;
    report::print(&terminal::tournament(&outcome))?;
    Ok(ExitCode::SUCCESS)
}

/// Like every solution in the workspace, this one exits with 1 on bad input.
fn bad_input(error: &anyhow::Error) -> ExitCode {
    report::print_error(error);
    ExitCode::FAILURE
}

/// The player that each entry names, and the files that were rejected.
fn seat(entries: &[Entry], submissions: &[Submission]) -> Result<(Vec<Player>, Vec<Rejected>)> {
    let (mut players, mut rejected) = (Vec::<Player>::new(), Vec::new());
    for Entry { line, owner, spec } in entries {
        let submission = submissions.iter().find(|file| file.source.is(&spec.source));
        let submission = submission.expect("every entry's source was compiled");
        match submission.choose(owner.as_deref(), spec.function.as_deref()) {
            Ok(player) => {
                let is_new =
                    |other: &Player| (&other.owner, &other.function) != (owner, &player.function);
                let name = &player.function;
                ensure!(
                    players.iter().all(is_new),
                    "line {line}: found {name} again, expected another player of this owner's"
                );
                players.push(player);
            }
            Err(error) if error.is::<Rejection>() => {
                rejected.extend(Rejected::of(submission).filter(|file| !rejected.contains(file)));
            }
            Err(error) => return Err(anyhow!("line {line}: {error}")),
        }
    }
    Ok((players, rejected))
}
