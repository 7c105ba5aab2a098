//! Turns sources into programs that are ready to run.
//!
//! `program` tells what a source is: a `command`, a target of `cargo`, a folder with `scripts`, or
//! `code` in one of the `languages`. `unit_build` hands the code to a `compiler`, whose family may
//! have a module of its own: `c`, `go`, `java` or `rustc`. `build` decides whether what the `cache`
//! holds is still right, and `blame` explains a failure.

mod anchor;
mod blame;
mod build;
mod c;
mod cache;
pub mod cargo;
mod code;
mod command;
mod compiler;
mod confine;
pub mod crash_report;
mod go;
mod headers;
mod java;
mod languages;
mod links;
mod memory;
mod neighbours;
mod options;
mod outcome;
mod program;
mod request;
mod rustc;
mod scripts;
mod sources;
mod stack;
mod toolchain;
mod unit;
mod unit_build;

pub use cache::cache_folder;
pub use languages::{language_of, python_by_pypy};
pub use options::{HeaderFolder, header_folders};
pub use outcome::{Blame, Compiled, Failure};
pub use program::program;
pub use request::Request;
pub use toolchain::on_path;

/// Ends a run, and lets the builds that it used be removed when room is needed.
pub fn release_builds() {
    cache::release();
    c::forget_demand();
}
