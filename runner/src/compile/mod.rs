//! Turns sources into programs that are ready to run.

mod build;
mod cache;
pub mod cargo;
mod code;
mod command;
mod confine;
pub mod crash_report;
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

pub use cache::{cache_folder, release_builds};
pub use crash_report::{Cause, CrashReport};
pub use languages::{language_of, python_by_pypy};
pub use options::{HeaderFolder, header_folders};
pub use outcome::{Blame, Compiled, Failure};
pub use program::program;
pub use request::Request;
pub use toolchain::on_path;
