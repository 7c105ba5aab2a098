//! `rps check`: the tournament's verdict on one file, and a trial against the house.

use std::process::ExitCode;

use anyhow::Result;

use super::engine::Engine;
use crate::cli::Check;
use crate::input::source::{Source, is_source_file};
use crate::language::message;
use crate::rejection::Rejection;
use crate::report::{console, terminal};
use crate::{students, warnings};

pub fn run(options: &Check) -> Result<ExitCode> {
    let language = options.wording.language;
    let series = options.series();
    let mut source = Source::named(&options.file).map_err(|error| error.into_error(language))?;
    if !is_source_file(&options.file) {
        source.text = Err(Rejection::because(message!(
            "a tournament only takes files named LOGIN.c",
            "el torneo solo acepta archivos llamados LOGIN.c"
        )));
    }
    let engine = Engine::start(None, language)?;
    let compiled = engine.compile(&[source], options.file_rules.admission())?.remove(0);
    let file = &students::on_its_own(compiled);
    console::print(&terminal::verdict(file, language))?;
    if file.rejection().is_some() {
        return Ok(ExitCode::FAILURE);
    }
    let mut found = warnings::source::of(file);
    found.extend(file.build.iter().flat_map(|compiled| compiled.warnings.clone()));
    console::print(&terminal::warnings(&found, language))?;

    let house = engine.house()?;
    for entry in file.players() {
        let pairings: Vec<_> = house.iter().map(|rival| [&entry, rival]).collect();
        let scores = engine.play(engine.referee(series), &pairings)?;
        console::print(&terminal::trial(&entry, &house, &scores, series.games, language))?;
        let illegal = scores.iter().filter_map(|[own, _]| own.illegal).min();
        let mut found = engine.clock_warnings(std::slice::from_ref(&entry), series)?;
        found.extend(warnings::play::illegal(&entry, illegal, file));
        let found: Vec<_> = found.into_iter().map(|warning| warning.message).collect();
        console::print(&terminal::warnings(&found, language))?;
    }
    Ok(ExitCode::SUCCESS)
}
