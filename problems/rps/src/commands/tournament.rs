//! `rps tournament`: a class in, grades out.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};

use super::engine::Engine;
use crate::cli::Tournament;
use crate::house::HOUSE;
use crate::input::class::{self, Class};
use crate::input::lists::{self, Choices, Picks};
use crate::input::roster::Roster;
use crate::input::source::{Author, Source};
use crate::outcome::{Outcome, Rejected};
use crate::player::Player;
use crate::report::{Reports, console, terminal};
use crate::settings::Scheme;
use crate::submission::{Role, Submission};
use crate::warnings::{self, Warning};

pub fn run(options: &Tournament) -> Result<ExitCode> {
    let terms = options.terms();
    let language = options.wording.language;
    ensure!(options.picks.is_none() || terms.scheme == Scheme::Picked, "--picks needs --scheme 2");
    let house = read_house(options)?;
    let lists = [&options.picks, &options.entries, &options.roster];
    let teachers = lists.into_iter().flatten().chain(&options.house);
    let Class { mut sources, ignored, inputs } =
        class::read(&options.class, &Vec::from_iter(teachers.map(PathBuf::as_path)))?;
    // The teacher's file may have been handed in with the class, too.
    let is_teachers =
        |source: &Source| house.iter().any(|own| !own.is_built_in() && own.is_copy_of(source));
    sources.retain(|source| !is_teachers(source));
    let students: Vec<_> = sources.iter().map(|source| source.owner.clone()).collect();
    let roster = options.roster.as_deref().map(|path| Roster::read(path, &sources)).transpose()?;
    let inputs = inputs.iter().chain(lists.into_iter().flatten()).map(Path::new);
    let inputs = inputs.chain(house.iter().flat_map(Source::inputs));
    let reports = Reports::plan(options, inputs, &students)?;

    sources.extend(house);
    let engine = Engine::start(options.jobs.map(usize::from), language)?;
    let mut submissions = engine.compile(&sources, options.file_rules.admission())?;
    let files = submissions.partition_point(|file| !file.source.is_built_in());
    choose_entries(&mut submissions[..files], options)?;
    let (class, house) = submissions.split_at(students.len());
    if let Some(Rejected { file, rejection }) = house.iter().flat_map(Rejected::of).next() {
        bail!("the house file {file} is rejected: {}", rejection.summary().en);
    }
    let rejected: Vec<_> = class.iter().flat_map(Rejected::of).collect();
    let field = field(&submissions);
    if field.is_empty() {
        console::print_aside(&terminal::rejections(&rejected, language));
        bail!("there is nobody to play: every file was rejected");
    }
    let picks = match &options.picks {
        Some(path) => lists::read_picks(path, &entries_by_owner(class))?,
        None => Picks::new(),
    };

    let mut warnings = Vec::new();
    for file in &submissions[..files] {
        let found = warnings::source::of(file).into_iter();
        warnings.extend(found.map(|message| Warning::about(&file.source, message)));
    }
    let (results, found) = engine.tournament(&field, &students, terms, &picks)?;
    warnings.extend(found);
    warnings.extend(engine.luck_warning(&results, terms)?);
    warnings.extend(warnings::field::possible_copies(class));
    warnings.extend(warnings::field::outsized_shares(field.iter().map(|(player, _)| player)));
    warnings.extend(roster.iter().flat_map(|roster| warnings::field::roster(roster, &students)));
    warnings.extend(warnings::luck::default_seed(terms.series));
    warnings.sort_by_cached_key(|warning| {
        (warning.owner.is_none(), warning.owner.as_deref().map(str::to_lowercase))
    });

    let submissions = &submissions[..files];
    reports.write(&Outcome {
        terms,
        language,
        results,
        submissions,
        rejected,
        ignored,
        warnings,
        roster,
    })?;
    Ok(ExitCode::SUCCESS)
}

/// The teacher's files, and then the built-in players, each once.
fn read_house(options: &Tournament) -> Result<Vec<Source>> {
    let built_in = HOUSE.iter().filter(|_| !options.no_house).copied().map(Source::built_in);
    let mut house: Vec<_> = built_in.collect();
    for path in &options.house {
        for source in Source::house(path)? {
            if !house.iter().any(|other| other.is_copy_of(&source)) {
                house.push(source);
            }
        }
    }
    house.sort_by_key(Source::is_built_in);
    Ok(house)
}

fn choose_entries(files: &mut [Submission], options: &Tournament) -> Result<()> {
    if let Some(path) = &options.entries {
        // Where a house file has a student's name, the student is meant.
        let choices = files.iter().rev().map(|file| (file.source.owner.as_str(), file.playable()));
        let mut entries = lists::read_entries(path, &choices.collect())?;
        for file in files.iter_mut() {
            if let Some(names) = entries.remove(&file.source.owner) {
                file.set_entries(&names);
            }
        }
    }
    if let Some(most) = options.max_entries {
        let students = files.iter_mut().filter(|file| file.source.author == Author::Student);
        students.for_each(|file| file.limit_entries(most.get()));
    }
    Ok(())
}

/// Every player, with its file. A teacher's function is shown as `FILE:FUNCTION` if the house has
/// another of its name.
fn field(submissions: &[Submission]) -> Vec<(Player, &Submission)> {
    let players = submissions
        .iter()
        .flat_map(|file| file.players().into_iter().map(move |player| (player, file)));
    let mut field: Vec<_> = players.collect();
    let house = field.iter().filter(|(player, _)| player.owner.is_none());
    let names: Vec<_> = house.map(|(player, _)| player.function.clone()).collect();
    for (player, file) in field.iter_mut().filter(|(_, file)| file.source.author == Author::Teacher)
    {
        if names.iter().filter(|&name| *name == player.function).count() > 1 {
            player.function = format!("{}:{}", file.source.file, player.function);
        }
    }
    field
}

fn entries_by_owner(class: &[Submission]) -> Choices<'_> {
    let entries = class.iter().map(|file| match file.rejection() {
        None => (file.source.owner.as_str(), file.with_role(&Role::Entry)),
        Some(_) => (file.source.owner.as_str(), Vec::new()),
    });
    entries.collect()
}
