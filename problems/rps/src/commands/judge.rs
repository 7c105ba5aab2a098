//! `rps` with no command: a tournament from stdin, as a judge gives it.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};

use super::TROUBLE;
use super::engine::{Engine, Entrant, Played};
use crate::cli;
use crate::input::judge::{self, EntryLine};
use crate::input::lists::Picks;
use crate::input::source::Source;
use crate::language::Language;
use crate::outcome::{Outcome, Rejected};
use crate::report::{console, terminal};
use crate::settings::Admission;
use crate::submission::{NoPlayer, Submission};

pub fn run() -> Result<ExitCode> {
    if io::stdin().is_terminal() {
        console::print_aside(&cli::definition().render_help().ansi().to_string());
        return Ok(ExitCode::from(TROUBLE));
    }
    let input = match judge::read(io::stdin().lock()) {
        Ok(input) => input,
        Err(error) => return Ok(bad_input(&error)),
    };
    let mut sources: Vec<Source> = Vec::new();
    let mut students: Vec<String> = Vec::new();
    for EntryLine { owner, spec, .. } in &input.entries {
        if !sources.iter().any(|source| source.is_same_file(&spec.source)) {
            sources.push(spec.source.clone());
        }
        if let Some(owner) = owner
            && !students.contains(owner)
        {
            students.push(owner.clone());
        }
    }

    let (terms, language) = (input.terms, Language::English);
    let engine = Engine::start(None, language)?;
    let submissions = engine.compile(&sources, Admission::default())?;
    let mut rejected = Vec::new();
    let field = match seat(&input.entries, &submissions, &mut rejected) {
        Ok(field) => field,
        Err(error) => return Ok(bad_input(&error)),
    };
    let Played { results, warnings, .. } =
        engine.tournament(&field, &students, terms, &Picks::new())?;
    let outcome = Outcome {
        terms,
        language,
        results,
        submissions: &[],
        rejected,
        ignored: Vec::new(),
        warnings,
        roster: None,
    };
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
    entries: &[EntryLine],
    submissions: &'a [Submission],
    rejected: &mut Vec<Rejected>,
) -> Result<Vec<Entrant<'a>>> {
    let mut field: Vec<Entrant> = Vec::new();
    for EntryLine { line, owner, spec } in entries {
        let submission = submissions.iter().find(|file| file.source.is_same_file(&spec.source));
        let submission = submission.expect("every entry's source was compiled");
        match submission.choose(owner.as_deref(), spec.function.as_deref()) {
            Ok(player) => {
                let name = &player.function;
                let is_same = |other: &Entrant| {
                    other.player.owner == *owner && other.player.function == *name
                };
                ensure!(
                    !field.iter().any(is_same),
                    "line {line}: found {name} again, expected another player of this owner's"
                );
                field.push(Entrant { player, file: submission });
            }
            Err(NoPlayer::Rejected(rejection)) => {
                let file = Rejected { file: submission.source.file.clone(), rejection };
                if !rejected.contains(&file) {
                    rejected.push(file);
                }
            }
            Err(NoPlayer::Unclear(error)) => bail!("line {line}: {}", error.en),
        }
    }
    Ok(field)
}
