//! Turns sources into programs that are ready to run.

mod build;
mod cache;
pub mod cargo;
mod code;
mod command;
mod confine;
mod crash_report;
mod headers;
mod java;
mod languages;
mod options;
mod outcome;
mod program;
mod request;
mod runtime;
mod scripts;
mod sources;
mod stack;
mod toolchain;

pub use cache::release_builds;
pub use crash_report::{Cause, CrashReport};
pub use outcome::{Blame, Compiled, Failure};
pub use program::program;
pub use request::Request;
pub use toolchain::on_path;
