//! Drives the real binary, in temporary folders.

mod case_files;
mod checkers;
#[cfg(target_os = "linux")]
mod cleanup;
mod discovery;
mod faults;
mod import;
mod interaction;
mod listen;
mod new;
mod release;
mod reports;
mod settings;
mod stress;
mod support;
mod terminal;
mod watch;
mod workspace;
