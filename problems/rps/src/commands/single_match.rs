//! `rps match`: two players, one match.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::engine::Engine;
use super::enrol::{ClassInput, ClassPaths};
use crate::cli::Match;
use crate::input::source::{PlayerSpec, Source};
use crate::language::{Message, message};
use crate::player::Player;
use crate::report::{Destinations, Format, History, Trace, console, match_page, terminal};
use crate::submission::{NoPlayer, Submission};
use crate::{students, warnings};

/// The class that `--class` names, whose students can be named by login.
#[derive(Default)]
struct Classmates {
    files: Vec<Submission>,
    /// What was read, which no report may replace.
    inputs: Vec<PathBuf>,
}

pub fn run(options: &Match) -> Result<ExitCode> {
    let language = options.wording.language;
    let series = options.series();
    let stop = |error: Message| error.into_error(language);
    let engine = Engine::start(None, language)?;

    let class = read_class(options, &engine)?;
    let known: Vec<_> = class.files.iter().map(|file| file.source.clone()).collect();
    let parse = |player| PlayerSpec::parse(player, &known).map_err(stop);
    let specs = [parse(&options.first)?, parse(&options.second)?];
    let sources = specs.each_ref().map(|spec| spec.source.clone());

    let inputs = class.inputs.iter().map(Path::new).chain(sources.iter().flat_map(Source::inputs));
    let mut destinations = Destinations::new(inputs, language);
    let trace_file = destinations.add(Format::Trace, options.trace.as_deref())?;
    let page_file = destinations.add(Format::MatchPage, options.html.as_deref())?;

    let compile = |spec: &PlayerSpec| -> Result<Submission> {
        let is_meant = |file: &&Submission| file.source.is_same_file(&spec.source);
        if let Some(file) = class.files.iter().find(is_meant) {
            return Ok(file.clone());
        }
        let admission = options.file_rules.admission();
        let file = engine.compile(std::slice::from_ref(&spec.source), admission)?.remove(0);
        // A function that is named plays whatever the login is.
        Ok(if spec.function.is_some() { file } else { students::on_its_own(file) })
    };
    let submissions = [compile(&specs[0])?, compile(&specs[1])?];
    let first = player(&submissions[0], &specs[0]).map_err(stop)?;
    let second = player(&submissions[1], &specs[1]).map_err(stop)?;
    let pairing = [&first, &second];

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
        let page = match_page::render(pairing, scores, &history, &found, language);
        file.write(&mut page.as_bytes())?;
    }
    let found = terminal::warnings(&found, language);
    match destinations.takes_stdout() {
        true => console::print_aside(&found),
        false => console::print(&(terminal::single_match(pairing, scores, language) + &found))?,
    }
    Ok(ExitCode::SUCCESS)
}

fn read_class(options: &Match, engine: &Engine) -> Result<Classmates> {
    let Some(class) = &options.class else {
        return Ok(Classmates::default());
    };
    let paths = ClassPaths {
        class,
        roster: options.roster.as_deref(),
        entries: options.entries.as_deref(),
    };
    let class =
        ClassInput::read(&paths, &[], &[]).map_err(|error| error.into_error(engine.language))?;
    let inputs = class.inputs();
    let students = class.enrol(engine, options.file_rules.admission())?;
    Ok(Classmates { files: students.submissions, inputs })
}

/// The player is named as in a class's tournament, so it plays the very match that it plays there.
fn player(submission: &Submission, spec: &PlayerSpec) -> Result<Player, Message> {
    let file = &spec.source.file;
    match submission.choose(spec.source.student(), spec.function.as_deref()) {
        Ok(player) => Ok(player),
        Err(NoPlayer::Unclear(error)) => Err(error),
        Err(NoPlayer::Rejected(why)) => {
            Err(message!("{file} is rejected: {}", "se rechazó {file}: {}", why.summary()))
        }
    }
}
