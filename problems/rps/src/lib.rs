//! A rock-paper-scissors tournament, from a folder of students' C files to their grades.
//!
//! ```text
//! input        reads the class, the roster and the teacher's lists
//! compile      builds each file, and applies the assignment's rules to its symbols
//! students     says who each student is, and which of their files plays
//! submission   says which of that file's functions are entries
//! referee      plays matches, within the limits
//! round        adds them up into standings
//! grades       applies one of the two schemes
//! report       prints and writes the results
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
mod students;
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
