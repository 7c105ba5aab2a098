//! Drives the real binary, in temporary folders.

mod cargo;
mod case_files;
mod checkers;
mod cleanup;
mod debugging;
mod discovery;
mod faults;
mod import;
mod interaction;
mod layers;
#[cfg(target_os = "linux")]
mod linux;
mod listen;
mod new;
mod release;
mod reports;
mod settings;
mod stress;
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
mod support;
mod terminal;
#[cfg(unix)]
mod unix;
mod watch;
mod workspace;
