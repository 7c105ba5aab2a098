//! `rps tournament`: a class in, grades out.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

use super::engine::{Engine, Entrant, Played};
use super::enrol::{ClassInput, ClassPaths};
use crate::cli::Tournament;
use crate::house::HOUSE;
use crate::input::lists::{List, Listable, Picks};
use crate::input::roster::Roster;
use crate::input::source::{Author, Source};
use crate::language::{Message, message};
use crate::outcome::{Outcome, Rejected};
use crate::report::{Reports, console, terminal};
use crate::settings::{Scheme, Terms};
use crate::students::Students;
use crate::submission::{Role, Submission};
use crate::warnings::{self, Warning, questions};

pub fn run(options: &Tournament) -> Result<ExitCode> {
    let terms = options.terms();
    let admission = options.file_rules.admission();
    let language = options.wording.language;
    let stop = |error: Message| error.into_error(language);
    if options.picks.is_some() && terms.scheme != Scheme::Picked {
        return Err(stop(message!("--picks needs --scheme 2", "--picks requiere --scheme 2")));
    }

    let house = read_house(options).map_err(stop)?;
    let class = read_class(options, &house).map_err(stop)?;
    let mut inputs = class.inputs();
    inputs.extend(options.picks.clone());
    inputs.extend(house.iter().flat_map(Source::inputs).map(Path::to_owned));
    let mut reports = Reports::plan(options, inputs.iter().map(PathBuf::as_path))?;

    let engine = Engine::start(options.jobs.map(usize::from), language)?;
    let Students { mut submissions, ignored, mut questions, roster } =
        class.enrol(&engine, admission)?;
    let students: Vec<_> = submissions.iter().map(|file| file.source.owner.clone()).collect();
    reports.plan_feedback(&students)?;

    // The students' files come first, then the teacher's, then the built-in players.
    submissions.extend(engine.compile(&house, admission)?);
    let handwritten = submissions.partition_point(|file| !file.source.is_built_in());
    choose_entries(&mut submissions[..handwritten], options).map_err(stop)?;
    let (class, house) = submissions.split_at(students.len());
    require_accepted(house).map_err(stop)?;
    questions.extend(questions::about(class, roster.as_ref()));

    let rejected: Vec<_> = class.iter().flat_map(Rejected::of).collect();
    let field = field(&submissions);
    if field.is_empty() {
        console::print_aside(&terminal::rejections(&rejected, language));
        console::print_aside(&terminal::warnings(&questions, language));
        return Err(stop(message!(
            "there is nobody to play: every file was rejected",
            "no hay quien juegue: se rechazaron todos los archivos"
        )));
    }
    let picks = read_picks(options, class).map_err(stop)?;
    let played = engine.tournament(&field, &students, terms, &picks)?;

    let submissions = &submissions[..handwritten];
    let mut warnings = warn_of_files(submissions);
    warnings.extend(warn_of_grades(&engine, &played, terms)?);
    warnings.extend(played.warnings);
    warnings.extend(warn_of_field(&field, &students, roster.as_ref()));
    warnings.sort_by_cached_key(|warning| {
        (warning.owner.is_none(), warning.owner.as_deref().map(str::to_lowercase))
    });
    // These come last, where they stay on the screen.
    warnings.extend(questions.iter().map(questions::to_decide));

    let results = played.results;
    let outcome =
        Outcome { terms, language, results, submissions, rejected, ignored, warnings, roster };
    reports.write(&outcome)?;
    Ok(ExitCode::SUCCESS)
}

/// The teacher's files, and then the built-in players, each once.
fn read_house(options: &Tournament) -> Result<Vec<Source>, Message> {
    let mut house = Vec::new();
    if !options.no_house {
        house.extend(HOUSE.iter().copied().map(Source::built_in));
    }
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

fn read_class<'a>(options: &'a Tournament, house: &[Source]) -> Result<ClassInput<'a>, Message> {
    let paths = ClassPaths {
        class: &options.class,
        roster: options.roster.as_deref(),
        entries: options.entries.as_deref(),
    };
    let other_files: Vec<_> =
        options.picks.iter().chain(&options.house).map(PathBuf::as_path).collect();
    ClassInput::read(&paths, &other_files, house)
}

fn require_accepted(house: &[Submission]) -> Result<(), Message> {
    match house.iter().flat_map(Rejected::of).next() {
        Some(Rejected { file, rejection }) => Err(message!(
            "the house file {file} is rejected: {}",
            "se rechazó el archivo de la casa {file}: {}",
            rejection.summary()
        )),
        None => Ok(()),
    }
}

/// Applies `--entries` and `--max-entries`. Where a house file has a student's name, the student
/// is meant, since they come first.
fn choose_entries(files: &mut [Submission], options: &Tournament) -> Result<(), Message> {
    if let Some(path) = &options.entries {
        let listables: Vec<_> = files.iter().map(|file| listable(file, file.playable())).collect();
        let mut entries = List::read(path)?.entries(&listables)?;
        for file in files.iter_mut() {
            if let Some(names) = entries.remove(&file.source.owner) {
                file.set_entries(&names);
            }
        }
    }
    if let Some(most) = options.max_entries {
        for file in files.iter_mut().filter(|file| file.source.author == Author::Student) {
            file.limit_entries(most.get());
        }
    }
    Ok(())
}

fn read_picks(options: &Tournament, class: &[Submission]) -> Result<Picks, Message> {
    let Some(path) = &options.picks else {
        return Ok(Picks::new());
    };
    let listables = class.iter().map(|file| match file.rejection() {
        None => listable(file, file.with_role(&Role::Entry)),
        Some(_) => listable(file, Vec::new()),
    });
    List::read(path)?.picks(&listables.collect::<Vec<_>>())
}

fn listable<'a>(file: &'a Submission, functions: Vec<&'a str>) -> Listable<'a> {
    Listable { owner: &file.source.owner, aliases: &file.source.enrolment.aliases, functions }
}

/// Every player. A teacher's function is shown as `FILE:FUNCTION` if the house has another of its
/// name.
fn field(submissions: &[Submission]) -> Vec<Entrant<'_>> {
    let mut field = Vec::new();
    for file in submissions {
        field.extend(file.players().into_iter().map(|player| Entrant { player, file }));
    }
    let house = field.iter().filter(|entrant| entrant.player.owner.is_none());
    let house_names: Vec<_> = house.map(|entrant| entrant.player.function.clone()).collect();
    for Entrant { player, file } in &mut field {
        let namesakes = house_names.iter().filter(|&name| *name == player.function).count();
        if file.source.author == Author::Teacher && namesakes > 1 {
            player.function = format!("{}:{}", file.source.file, player.function);
        }
    }
    field
}

fn warn_of_files(files: &[Submission]) -> Vec<Warning> {
    let mut found = Vec::new();
    for file in files {
        for message in warnings::source::of(file) {
            found.push(Warning::about(&file.source, message));
        }
    }
    found
}

fn warn_of_field(field: &[Entrant], students: &[String], roster: Option<&Roster>) -> Vec<Warning> {
    let mut found = warnings::field::outsized_shares(field.iter().map(|entrant| &entrant.player));
    if let Some(roster) = roster {
        found.extend(warnings::field::roster(roster, students));
    }
    found
}

fn warn_of_grades(engine: &Engine, played: &Played, terms: Terms) -> Result<Vec<Warning>> {
    let (grades, recounted) = (&played.results.grades, &played.under_other_rule);
    let mut found = Vec::new();
    found.extend(warnings::grades::moved_by_forfeits(grades, recounted, terms.series.forfeits));
    // Where forfeits decide the 10, luck is not to blame.
    if !warnings::grades::moves_the_ten(grades, recounted) {
        found.extend(engine.luck_warning(&played.results, terms)?);
    }
    found.extend(warnings::grades::outside_range(grades));
    found.extend(warnings::luck::default_seed(terms.series));
    Ok(found)
}
