//! The process that starts and watches programs for one worker, over a socket on its stdin.
//!
//! Its own peak memory is the floor of every figure that it reports, so it holds little.

mod batch;
mod interactive;
mod monitor;
mod process;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::message::Job;
use super::{os, scratch};
use crate::base::Cancel;
use monitor::Monitor;

/// The first argument of a runner that is to be a supervisor. The scratch folder follows it.
pub const ARGUMENT: &str = "--internal-supervisor";

/// Answers jobs until the worker hangs up, which it also does by being killed.
pub fn serve(scratch_folder: &Path) -> Result<()> {
    let served = answer_jobs();
    scratch::remove(scratch_folder)?;
    served
}

fn answer_jobs() -> Result<()> {
    // A signal sent to every `runner` must leave this one alive to clean up.
    Cancel::on_signals()?;
    os::adopt_orphans()?;
    let worker = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut monitor = Monitor::new(&worker)?;
    os::shed_memory();
    for line in BufReader::new(&worker).lines() {
        let reply = match serde_json::from_str(&line?)? {
            Job::Batch(job) => encode(batch::run(&job, &mut monitor)),
            Job::Interactive(job) => encode(interactive::run(&job, &mut monitor)),
        };
        monitor.reset();
        (&worker).write_all(&reply?)?;
    }
    Ok(())
}

fn encode(reply: Result<impl Serialize>) -> Result<Vec<u8>> {
    let mut line = serde_json::to_vec(&reply.map_err(|error| format!("{error:#}")))?;
    line.push(b'\n');
    Ok(line)
}

/// Reads from a pipe that does not block: nothing if it is empty for now, `None` at its end.
fn read_ready(mut pipe: impl Read, buffer: &mut [u8]) -> io::Result<Option<&[u8]>> {
    match pipe.read(buffer) {
        Ok(0) => Ok(None),
        Ok(length) => Ok(Some(&buffer[..length])),
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(Some(&[])),
        Err(error) => Err(error),
    }
}
