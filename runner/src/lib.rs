//! A local judge for competitive programming.
//!
//! The grader is a line of stages, each a module, which hand each other the plain data of `model`:
//!
//! ```text
//! load -> compile -> execute -> check
//! ```
//!
//! `engine` drives those stages over a plan of solutions and cases, and tells what happens in
//! events. `report` turns the events into text and files. Start with `engine/run.rs`.
//!
//! Three modules are built on the grader, which knows nothing of them: `packages` reads judges'
//! packages, `bundle` makes one file to submit, and `contest` is the rest of a contestant's work.
//! Each of the `commands` takes flags, makes one call, and gives an exit status.
//!
//! Only `base::system`, `execute::unix` and `execute::windows` hold `unsafe` code.

mod base;
mod check;
mod compile;
mod engine;
mod execute;
mod load;
mod model;
mod report;

mod bundle;
mod contest;
mod packages;

mod commands;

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
