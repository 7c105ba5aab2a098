//! The commands: short drivers over the same stages.

mod check;
mod engine;
mod enrol;
mod judge;
mod single_match;
mod tournament;

use std::process::ExitCode;

use crate::cli::{self, Command};
use crate::report::console;

/// The exit status of a command that could not do its work.
const TROUBLE: u8 = 2;

pub fn run(command: Option<Command>) -> ExitCode {
    let result = match command {
        None => judge::run(),
        Some(Command::Tournament(options)) => tournament::run(&options),
        Some(Command::Check(options)) => check::run(&options),
        Some(Command::Match(options)) => single_match::run(&options),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut cli::definition(), "rps", &mut script);
            console::print_verbatim(&mut &script[..]).map(|()| ExitCode::SUCCESS)
        }
    };
    result.unwrap_or_else(|error| {
        console::print_error(&error);
        ExitCode::from(TROUBLE)
    })
}
