//! `rps tournament`: a class folder in, grades out.

use std::process::ExitCode;

use anyhow::{Result, bail, ensure};

use super::Arena;
use crate::cli::Tournament;
use crate::house::HOUSE;
use crate::input::picks::{self, Entries, Picks};
use crate::input::{class, source::Source};
use crate::report::{self, Destinations, Format, Rejected, Taken, terminal};
use crate::settings::Scheme;
use crate::submission::Submission;

pub fn run(options: &Tournament) -> Result<ExitCode> {
    ensure!(
        options.picks.is_none() || options.scheme == Scheme::Picked,
        "--picks needs --scheme 2"
    );
    let class::Class { mut sources, mut ignored } = class::read(&options.folder)?;
    let wanted =
        [(Format::Json, &options.json), (Format::Csv, &options.csv), (Format::Html, &options.html)];
    let inputs =
        sources.iter().filter_map(|source| source.path.as_deref()).chain(options.picks.as_deref());
    let destinations = Destinations::check(&wanted, &inputs.collect::<Vec<_>>())?;
    let picks_name = options.picks.as_deref().and_then(|path| path.file_name());
    ignored.retain(|name| Some(name.as_ref()) != picks_name);

    let class_size = sources.len();
    if !options.no_house {
        sources.extend(HOUSE.iter().copied().map(Source::built_in));
    }
    let arena = Arena::open(options.series, options.jobs.map(usize::from))?;
    let submissions = arena.compile(&sources)?;
    let class = &submissions[..class_size];
    let rejected: Vec<_> = class.iter().filter_map(Rejected::of).collect();
    let players: Vec<_> = submissions.iter().flat_map(Submission::players).collect();
    if players.is_empty() {
        report::print_aside(&terminal::rejections(&rejected));
        bail!("there is nobody to play: every file was rejected");
    }

    let mut entries: Entries =
        class.iter().map(|file| (file.source.login.as_str(), Vec::new())).collect();
    for player in &players {
        if let Some(owner) = &player.owner {
            entries.entry(owner).or_default().push(&player.function);
        }
    }
    let picks = match &options.picks {
        Some(path) => picks::read(path, &entries)?,
        None => Picks::new(),
    };
    let students: Vec<_> = entries.into_keys().map(str::to_owned).collect();

    let mut outcome = arena.tournament(&players, &students, options.scheme, &picks)?;
    outcome.functions = class.iter().flat_map(Taken::all).collect();
    (outcome.rejected, outcome.ignored) = (rejected, ignored);
    destinations.write(&outcome)?;
    Ok(ExitCode::SUCCESS)
}
