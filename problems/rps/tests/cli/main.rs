//! The `rps` executable, driven as teachers and students drive it.
#![cfg(unix)]

mod accidents;
mod admission;
mod cleanup;
mod commands;
mod release;
mod reports;
mod scoring;
mod support;
