//! The process that starts and watches programs for one worker, over a socket on its stdin.
//!
//! Its own peak memory is the floor of every figure that it reports, so it holds little.

use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;
use std::{env, io};

use anyhow::Result;
use serde::Serialize;

use super::monitor::UnixMonitor;
use super::pipe::{self, Interest};
use super::wire::{Answer, JobError, JobRequest, Line};
use super::{calls, family, kernel};
use crate::base::system;
use crate::execute::monitor::MEASURING_INTERVAL;
use crate::execute::{batch, interactive, scratch};

/// The first argument of a runner that is to be a supervisor. The scratch folder follows it.
pub const ARGUMENT: &str = "--internal-supervisor";

/// A reply this long has raised our peak memory enough to show in the next program's.
const LONG_REPLY: usize = 128 << 10;

/// If this process was started as a supervisor, answers jobs until the worker hangs up, which it
/// also does by being killed. To be called before any thread is started.
pub fn serve_if_supervisor() -> Option<ExitCode> {
    let mut args = env::args_os().skip(1);
    let scratch = args.next().filter(|first| first == ARGUMENT).and_then(|_| args.next())?;
    Some(serve(Path::new(&scratch)).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

/// Splits in two. The parent only waits, to clear up after a supervisor that is killed.
fn serve(scratch_folder: &Path) -> Result<()> {
    // A signal sent to every `runner` must leave these two alive to clean up.
    system::catch_interrupts()?;
    kernel::adopt_orphans()?;
    // SAFETY: this process has one thread.
    let served = match unsafe { calls::fork() }? {
        Some(supervisor) => {
            calls::wait_for(supervisor);
            family::kill_descendants(|_| {});
            Ok(())
        }
        None => answer_jobs(),
    };
    scratch::remove(scratch_folder)?;
    served
}

fn answer_jobs() -> Result<()> {
    kernel::adopt_orphans()?;
    let mut line = Line::new(UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?));
    let mut monitor = UnixMonitor::new(line.socket().try_clone()?)?;
    kernel::map_code_sparingly();
    kernel::shed_memory();
    loop {
        // Blocked in a read instead, we would also be woken when the worker takes our reply.
        while pipe::poll([Interest::Readable(line.socket().as_fd())], None)? == [false] {}
        let Ok(request) = line.receive() else { return Ok(()) };
        let started = Instant::now();
        let length = match request {
            JobRequest::Batch { launch, spill } => {
                let run = batch::run(&launch, spill.as_ref(), &mut monitor);
                reply(run, &mut monitor, &mut line)?
            }
            JobRequest::Interactive { launches, accepting_codes } => {
                let dialogue = interactive::run(&launches, &accepting_codes, &mut monitor);
                reply(dialogue, &mut monitor, &mut line)?
            }
        };
        // The code that measures a program raises our peak too, but the quickest jobs never run it.
        if length > LONG_REPLY || started.elapsed() > MEASURING_INTERVAL {
            kernel::shed_memory();
        }
    }
}

/// Clears up after a job, sends its result, and gives the length of that.
fn reply<T: Serialize>(
    result: Result<T>,
    monitor: &mut UnixMonitor,
    line: &mut Line,
) -> Result<usize> {
    monitor.reset();
    let answer: Answer<T> = result.map_err(JobError::of);
    line.send(&answer)
}
