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
mod bundle;
mod check;
mod commands;
mod compile;
mod contest;
mod engine;
mod execute;
mod load;
mod model;
mod packages;
mod report;

use std::process::ExitCode;
use std::{panic, thread};

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    execute::serve_if_supervisor().unwrap_or_else(|| {
        // The main thread of Windows has an eighth of the stack that other systems give.
        let roomy = thread::Builder::new().name("main".into()).stack_size(8 << 20);
        let run = roomy.spawn(commands::run);
        let status = run.expect("a thread can start").join();
        ExitCode::from(status.unwrap_or_else(|panic| panic::resume_unwind(panic)) as u8)
    })
}
