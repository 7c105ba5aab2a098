//! `rps match`: two players, one match.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::engine::Engine;
use super::enrol::{ClassInput, ClassPaths};
use crate::cli::Match;
use crate::input::source::PlayerSpec;
use crate::language::{Message, message};
use crate::report::{Destinations, Format, History, Trace, console, match_page, terminal};
use crate::submission::NoPlayer;
use crate::warnings;

pub fn run(options: &Match) -> Result<ExitCode> {
    let language = options.wording.language;
    let series = options.series();
    let admission = options.file_rules.admission();
    let stop = |error: Message| error.into_error(language);
    let engine = Engine::start(None, language)?;

    let mut students = Vec::new();
    let mut inputs = Vec::new();
    if let Some(class) = &options.class {
        let (roster, entries) = (options.roster.as_deref(), options.entries.as_deref());
        let class = ClassInput::read(&ClassPaths { class, roster, entries }, &[], &[]);
        let class = class.map_err(stop)?;
        inputs = class.inputs();
        let submissions = class.enrol(&engine, admission)?.submissions;
        students.extend(submissions.into_iter().map(|file| file.source));
    }
    let parse = |player| PlayerSpec::parse(player, &students).map_err(stop);
    let specs = [parse(&options.first)?, parse(&options.second)?];
    inputs.extend(specs.iter().flat_map(|spec| spec.source.inputs()).map(Path::to_owned));
    let mut destinations = Destinations::new(inputs.iter().map(Path::new), language);
    let trace_file = destinations.add(Format::Trace, options.trace.as_deref())?;
    let page_file = destinations.add(Format::MatchPage, options.html.as_deref())?;

    let submissions =
        engine.compile(&specs.each_ref().map(|spec| spec.source.clone()), admission)?;
    // Named as in a class's tournament, the two play the very match that they play there.
    let choose = |side: usize| {
        let PlayerSpec { source, function } = &specs[side];
        submissions[side].choose(source.student(), function.as_deref()).map_err(|error| {
            let file = &source.file;
            let error = match error {
                NoPlayer::Rejected(why) => {
                    message!("{file} is rejected: {}", "se rechazó {file}: {}", why.summary())
                }
                NoPlayer::Unclear(error) => error,
            };
            stop(error)
        })
    };
    let pairing = [&choose(0)?, &choose(1)?];

    // A long trace does not fit in memory, and must not be left half written.
    let spool = || Trace::create(&engine.cleanup.scratch().join("trace.csv"));
    let mut trace = trace_file.as_ref().map(|_| spool()).transpose()?;
    let mut history = page_file.as_ref().map(|_| History::new(series.games));
    let bar = engine.progress(series.games.into());
    let scores =
        engine.referee(series).trace(pairing, &|games| bar.advance(games), &mut |game| {
            if let Some(trace) = &mut trace {
                trace.record(game);
            }
            if let Some(history) = &mut history {
                history.record(game);
            }
        })?;
    drop(bar);

    let mut found = Vec::new();
    for (side, score) in scores.iter().enumerate() {
        found.extend(score.forfeit.map(|forfeit| warnings::play::forfeit(pairing[side], forfeit)));
        let illegal = warnings::play::illegal(pairing[side], score.illegal, &submissions[side]);
        found.extend(illegal.map(|warning| warning.message));
    }
    if let Some((file, trace)) = trace_file.zip(trace) {
        file.write(&mut trace.finish().context("cannot write the trace")?)?;
    }
    if let Some((file, history)) = page_file.zip(history) {
        file.write(
            &mut match_page::render(pairing, scores, &history, &found, language).as_bytes(),
        )?;
    }
    let found = terminal::warnings(&found, language);
    match destinations.takes_stdout() {
        true => console::print_aside(&found),
        false => console::print(&(terminal::single_match(pairing, scores, language) + &found))?,
    }
    Ok(ExitCode::SUCCESS)
}
