//! The `rps` executable, driven as teachers and students drive it.
#![cfg(unix)]

mod accidents;
mod admission;
mod browser;
mod cleanup;
mod commands;
mod entries;
mod fairness;
mod feedback;
mod house;
mod identity;
mod layouts;
mod luck;
mod release;
mod replay;
mod reports;
mod roster;
mod scoring;
mod support;
mod warnings;
