//! Runs one program from a file of input, and captures its output.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::launch::Launch;
use super::monitor::{Await, Chunk, Monitor, ProgramOutput};
use super::scratch;
use crate::base::system::NULL_DEVICE;
use crate::model::{Output, Overrun, Run};

/// Up to this length, output is cheaper to keep in memory than in a file.
const SHORT_OUTPUT: usize = 4 << 10;

/// `spill` is where stdout goes if it is long.
pub fn run(launch: &Launch, spill: &Path, monitor: &mut impl Monitor) -> Result<Run> {
    let stdin = launch.stdin.as_deref().unwrap_or(NULL_DEVICE.as_ref());
    let stdin = File::open(stdin).with_context(|| format!("cannot read {}", stdin.display()))?;
    // A pipe rather than a file, so that a full disk is the runner's error.
    let (mut pipe, writer) = monitor.output_pipe()?;
    // Holding the writing end too spares a wake-up when the program closes its own.
    let mut meters = [monitor.start(launch, stdin.into(), writer.try_clone()?.into())?];

    let limits = launch.limits;
    let mut stdout =
        Capture { spill, short: Vec::new(), file: None, length: 0, limit: limits.output.0 };
    let file_is_too_long = || {
        let file = launch.output_path().and_then(|path| fs::metadata(path).ok());
        file.is_some_and(|file| file.is_file() && file.len() > limits.output.0)
    };
    while meters[0].is_running() {
        let wakeup = monitor.wait(&mut meters, [Await::Readable(&pipe), Await::Nothing])?;
        let [meter] = &mut meters;
        if wakeup.ready[0] {
            stdout.take_from(&mut pipe, false)?;
        }
        if stdout.is_too_long() || (wakeup.measured && file_is_too_long()) {
            meter.stop(Overrun::Output(limits.output));
        } else if wakeup.measured && meter.is_running() && meter.own_time() > limits.wall {
            meter.stop(Overrun::Wall(limits.wall));
        }
    }

    monitor.finish(&mut meters)?;
    drop(writer);
    while !stdout.is_too_long() && stdout.take_from(&mut pipe, true)? {}
    let [mut meter] = meters;
    if stdout.is_too_long() || file_is_too_long() {
        meter.stop(Overrun::Output(limits.output));
    }
    Ok(meter.into_run(match stdout.file {
        Some(_) => Output::Long(spill.into()),
        None => Output::Short(stdout.short),
    }))
}

/// A program's stdout: in memory while it is short, and after that in the file `spill`.
struct Capture<'a> {
    spill: &'a Path,
    short: Vec<u8>,
    file: Option<File>,
    length: u64,
    limit: u64,
}

impl Capture<'_> {
    fn is_too_long(&self) -> bool {
        self.length > self.limit
    }

    /// Stores some of what is in the pipe, and says whether there was any.
    fn take_from(&mut self, pipe: &mut impl ProgramOutput, has_ended: bool) -> Result<bool> {
        let Chunk::Bytes(more) = pipe.take(has_ended)? else { return Ok(false) };
        // What is past the limit is only counted: the cap on a file's size binds us as well.
        let room = self.limit.saturating_sub(self.length).min(more.len() as u64);
        self.length += more.len() as u64;
        let was_short = self.file.is_none();
        self.store(&more[..room as usize])
            .with_context(|| format!("cannot keep the output in {}", self.spill.display()))?;
        if was_short && self.file.is_some() {
            pipe.widen();
        }
        Ok(true)
    }

    fn store(&mut self, more: &[u8]) -> io::Result<()> {
        if self.file.is_none() && self.short.len() + more.len() > SHORT_OUTPUT {
            scratch::remove(self.spill)?;
            self.file.insert(File::create(self.spill)?).write_all(&self.short)?;
        }
        match &mut self.file {
            Some(file) => file.write_all(more),
            None => self.short.write_all(more),
        }
    }
}
