//! A rock-paper-scissors tournament, from a folder of students' C files to their grades.
//!
//! ```text
//! input  ->  compile  ->  submission  ->  referee  ->  round  ->  grades  ->  report
//! (files,    (cc, the     (which are      (matches,    (who       (the two    (terminal, JSON,
//!  picks)     rules)       entries)        limits)      beat whom) schemes)    CSV, HTML)
//! ```
//!
//! `commands` drives these stages, `os` holds all that is `unsafe`, and only `report` prints.

mod budget;
mod cli;
mod commands;
mod compile;
mod game;
mod grades;
mod house;
mod input;
mod login;
mod os;
mod parallel;
mod referee;
mod rejection;
mod report;
mod round;
mod settings;
mod submission;

use std::process::ExitCode;

use clap::Parser;

/// The whole program. It runs its own executable again for its helper processes, so that
/// executable's `main` must do nothing but call this.
pub fn main() -> ExitCode {
    match os::serve_if_helper() {
        Some(Ok(())) => ExitCode::SUCCESS,
        Some(Err(_)) => ExitCode::FAILURE,
        None => commands::run(cli::Cli::parse()),
    }
}
