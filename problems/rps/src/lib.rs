//! A rock-paper-scissors tournament, from a folder of students' C files to their grades.
//!
//! ```text
//! input  ->  compile  ->  submission  ->  referee  ->  round  ->  grades  ->  report
//! (class,    (cc, the     (which are      (matches,    (who       (the two    (terminal, JSON,
//!  lists)     rules)       entries)        limits)      beat whom) schemes)    CSV, pages)
//! ```
//!
//! `commands` drives these stages, `warnings` looks over what they found, `os` holds all that is
//! `unsafe`, and only `report` prints.
#![cfg(unix)]

mod budget;
mod cli;
mod commands;
mod compile;
mod game;
mod grades;
mod house;
mod input;
mod language;
mod login;
mod os;
mod outcome;
mod parallel;
mod player;
mod referee;
mod rejection;
mod report;
mod round;
mod settings;
mod submission;
mod warnings;

use std::process::ExitCode;

/// The whole program. It runs its own executable again for its helper processes, so that
/// executable's `main` must do nothing but call this.
pub fn main() -> ExitCode {
    match os::serve_if_helper() {
        Some(Ok(())) => ExitCode::SUCCESS,
        Some(Err(_)) => ExitCode::FAILURE,
        None => commands::run(cli::parse()),
    }
}
