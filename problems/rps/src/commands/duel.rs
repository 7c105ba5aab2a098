//! `rps match`: two players, one match.

use std::process::ExitCode;

use anyhow::{Result, anyhow};

use super::Arena;
use crate::input::source::PlayerSpec;
use crate::rejection::Rejection;
use crate::report::{self, terminal};
use crate::settings::Series;

pub fn run(specs: [&str; 2], series: Series) -> Result<ExitCode> {
    let specs = [PlayerSpec::parse(specs[0])?, PlayerSpec::parse(specs[1])?];
    let arena = Arena::open(series, None)?;
    let submissions = arena.compile(&specs.each_ref().map(|spec| spec.source.clone()))?;
    // Named as in a class's tournament, the two play the very match that they play there.
    let choose = |side: usize| {
        let PlayerSpec { source, function } = &specs[side];
        submissions[side].choose(source.owner(), function.as_deref()).map_err(|error| {
            match error.is::<Rejection>() {
                true => anyhow!("{} is rejected: {error}", source.file),
                false => error,
            }
        })
    };
    let pairing = [&choose(0)?, &choose(1)?];
    let (referee, bar) = arena.referee(1);
    let scores = referee.play(&[pairing], &|games| bar.advance(games))?;
    drop(bar);
    report::print(&terminal::duel(pairing, scores[0]))?;
    Ok(ExitCode::SUCCESS)
}
