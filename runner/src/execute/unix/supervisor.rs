//! The process that starts and watches programs for one worker, over a socket on its stdin.
//!
//! Its own peak memory is the floor of every figure that it reports, so it holds little.

use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;
use std::{env, io};

use anyhow::{Context, Result};

use super::monitor::UnixMonitor;
use super::pipe::{self, Interest};
use super::wire::{Line, Wire};
use super::{calls, family, kernel};
use crate::base::system;
use crate::execute::monitor::MEASURING_INTERVAL;
use crate::execute::{batch, interactive, scratch};

/// The first argument of a runner that is to be a supervisor. The scratch folder follows it.
pub const ARGUMENT: &str = "--internal-supervisor";

/// A request starts with its kind. The arguments of `batch::run` follow this one.
pub const BATCH: u8 = 0;
/// The arguments of `interactive::run` follow this one.
pub const INTERACTIVE: u8 = 1;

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
    let mut monitor = UnixMonitor::new(line.socket.try_clone()?)?;
    kernel::map_code_sparingly();
    kernel::shed_memory();
    loop {
        // Blocked in a read instead, we would also be woken when the worker takes our reply.
        while pipe::poll([Interest::Readable(line.socket.as_fd())], None)? == [false] {}
        let Ok(mut request) = line.receive() else { return Ok(()) };
        let started = Instant::now();
        let length = match take(&mut request)? {
            BATCH => {
                let (launch, spill): (_, PathBuf) = take(&mut request)?;
                let run = batch::run(&launch, &spill, &mut monitor);
                reply(run, &mut monitor, &mut line)
            }
            _ => {
                let ((solution, interactor), codes): (_, Vec<i32>) = take(&mut request)?;
                let dialogue = interactive::run(&[solution, interactor], &codes, &mut monitor);
                reply(dialogue, &mut monitor, &mut line)
            }
        };
        // The code that measures raises it too, and the quickest jobs never run that.
        if length? > LONG_REPLY || started.elapsed() > MEASURING_INTERVAL {
            kernel::shed_memory();
        }
    }
}

fn take<T: Wire>(request: &mut &[u8]) -> Result<T> {
    T::take(request).context("the request is from another version of the runner")
}

fn reply(result: Result<impl Wire>, monitor: &mut UnixMonitor, line: &mut Line) -> Result<usize> {
    monitor.reset();
    Ok(line.send(|reply| result.map_err(|error| format!("{error:#}")).put(reply))?)
}
