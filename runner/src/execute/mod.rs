//! Runs programs under limits, and measures them.
//!
//! A [`Worker`] prepares a job's folder and hands a `Launch` to the back end for this system. What
//! to do while a program runs (`batch`, `interactive`, `meter`) is the same everywhere; a back
//! end supplies the [`monitor::Monitor`] that starts, measures and kills processes.

mod attach;
mod batch;
mod edited;
mod interactive;
mod launch;
mod meter;
mod monitor;
mod os_text;
mod relay;
mod scratch;
#[cfg(unix)]
#[allow(unsafe_code)]
mod unix;
#[cfg(windows)]
#[allow(unsafe_code)]
mod windows;
mod worker;
mod working_folder;

pub use attach::attach;
pub use launch::UnfitHandIn;
pub use native::{sandbox_support, serve_if_supervisor};
#[cfg(unix)]
use unix as native;
#[cfg(windows)]
use windows as native;
pub use worker::Worker;
