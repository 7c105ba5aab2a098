//! `rps check`: the tournament's verdict on one file, and a trial against the house.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use super::Arena;
use crate::house::HOUSE;
use crate::input::source::{Source, is_c_file};
use crate::rejection::Rejection;
use crate::report::{self, terminal};
use crate::settings::Series;
use crate::submission::Submission;

pub fn run(path: &Path) -> Result<ExitCode> {
    let mut source = Source::named(path)?;
    if !is_c_file(path) {
        source.text = Err(Rejection::because("a tournament only takes files named LOGIN.c"));
    }
    let sources: Vec<_> =
        [source].into_iter().chain(HOUSE.iter().copied().map(Source::built_in)).collect();
    let arena = Arena::open(Series::DEFAULT, None)?;
    let submissions = arena.compile(&sources)?;
    let (file, house) = (&submissions[0], &submissions[1..]);
    report::print(&terminal::verdict(file))?;
    if file.rejection().is_some() {
        return Ok(ExitCode::FAILURE);
    }

    let house: Vec<_> = house.iter().flat_map(Submission::players).collect();
    for entry in file.players() {
        let pairings: Vec<_> = house.iter().map(|rival| [&entry, rival]).collect();
        let (referee, bar) = arena.referee(pairings.len());
        let scores = referee.play(&pairings, &|games| bar.advance(games))?;
        drop(bar);
        report::print(&terminal::trial(&entry, &house, &scores, referee.games))?;
    }
    Ok(ExitCode::SUCCESS)
}
