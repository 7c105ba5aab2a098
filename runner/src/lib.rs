//! A local judge for competitive programming.
//!
//! Data goes one way through the stages, each a module:
//!
//! ```text
//! workspace -> cases -> build -> execute -> check -> verdict -> report
//! ```
//!
//! `grade` takes one case from `execute` to `verdict`, and each of the `commands` is a short driver
//! over the stages. Only `report` prints, and only `execute::os` holds `unsafe` code.

mod base;
mod check;
mod commands;
mod compile;
mod engine;
mod execute;
mod load;
mod model;
mod report;
mod tools;

use std::process::ExitCode;

use execute::supervisor;
use report::Status;

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let mut args = std::env::args_os().skip(1);
    let status = match (args.next(), args.next()) {
        (Some(first), Some(scratch)) if first == supervisor::ARGUMENT => {
            supervisor::serve(scratch.as_ref()).map_or(Status::Error, |()| Status::Passed)
        }
        _ => commands::run(commands::cli::parse()),
    };
    ExitCode::from(status as u8)
}
