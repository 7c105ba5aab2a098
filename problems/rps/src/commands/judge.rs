//! `rps` with no command: a tournament from stdin, as a judge gives it.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};

use super::TROUBLE;
use super::engine::Engine;
use crate::cli;
use crate::input::judge::{self, Entry};
use crate::input::lists::Picks;
use crate::input::source::Source;
use crate::language::Language;
use crate::outcome::{Outcome, Rejected};
use crate::player::Player;
use crate::report::{console, terminal};
use crate::settings::Admission;
use crate::submission::{NoPlayer, Submission};

pub fn run() -> Result<ExitCode> {
    if io::stdin().is_terminal() {
        console::print_aside(&cli::definition().render_help().ansi().to_string());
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

    let (terms, language) = (request.terms, Language::English);
    let engine = Engine::start(None, language)?;
    let submissions = engine.compile(&sources, Admission::default())?;
    let mut rejected = Vec::new();
    let field = match seat(&request.entries, &submissions, &mut rejected) {
        Ok(field) => field,
        Err(error) => return Ok(bad_input(&error)),
    };
    let (results, warnings) = engine.tournament(&field, &students, terms, &Picks::new())?;
    let (submissions, ignored, roster) = (&[], Vec::new(), None);
    let outcome =
        Outcome { terms, language, results, submissions, rejected, ignored, warnings, roster };
    // A judge compares stdout, so advice goes beside it.
    console::print(&terminal::tournament(&outcome, false))?;
    console::print_aside(&terminal::tournament_warnings(&outcome));
    Ok(ExitCode::SUCCESS)
}

/// Like every solution in the workspace, this one exits with 1 on bad input.
fn bad_input(error: &anyhow::Error) -> ExitCode {
    console::print_error(error);
    ExitCode::FAILURE
}

/// The player that each entry names, with its file, unless that is added to `rejected`.
fn seat<'a>(
    entries: &[Entry],
    submissions: &'a [Submission],
    rejected: &mut Vec<Rejected>,
) -> Result<Vec<(Player, &'a Submission)>> {
    let mut field: Vec<(Player, _)> = Vec::new();
    for Entry { line, owner, spec } in entries {
        let submission = submissions.iter().find(|file| file.source.is(&spec.source));
        let submission = submission.expect("every entry's source was compiled");
        match submission.choose(owner.as_deref(), spec.function.as_deref()) {
            Ok(player) => {
                let name = &player.function;
                ensure!(
                    field.iter().all(|(other, _)| (&other.owner, &other.function) != (owner, name)),
                    "line {line}: found {name} again, expected another player of this owner's"
                );
                field.push((player, submission));
            }
            Err(NoPlayer::Rejected(rejection)) => {
                let file = Rejected { file: submission.source.file.clone(), rejection };
                rejected.extend(Some(file).filter(|file| !rejected.contains(file)));
            }
            Err(NoPlayer::Unclear(error)) => bail!("line {line}: {}", error.en),
        }
    }
    Ok(field)
}
