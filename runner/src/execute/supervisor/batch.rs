//! Runs one program from a file of input, and captures its output.

use std::fs::{self, File};
use std::io::{self, PipeReader, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result};

use super::monitor::Monitor;
use super::read_ready;
use crate::execute::message::Batch;
use crate::execute::os::{self, Await};
use crate::execute::scratch;
use crate::model::{Output, Overrun, Run};

/// Up to this length, output is cheaper to send in the reply than through a file.
const SHORT_OUTPUT: usize = 4 << 10;

pub fn run(job: &Batch, monitor: &mut Monitor) -> Result<Run> {
    let stdin = match &job.stdin {
        Some(path) => {
            File::open(path).with_context(|| format!("cannot read {}", path.display()))?.into()
        }
        None => Stdio::null(),
    };
    // A pipe rather than a file, so that a full disk is the supervisor's error.
    let (pipe, writer) = io::pipe()?;
    os::set_nonblocking(&pipe)?;
    monitor.start(&job.launch, stdin, writer.try_clone()?.into())?;

    let limit = job.launch.limits.output;
    let spill = Path::new(&job.spill);
    let mut stdout = Capture { pipe, spill, short: Vec::new(), file: None, length: 0 };
    let file_length = || {
        let file = job.output_file.as_ref().and_then(|path| fs::metadata(path).ok());
        file.filter(|file| file.is_file()).map_or(0, |file| file.len())
    };
    while monitor.processes[0].is_running() {
        let wakeup = monitor.wait([Await::Readable(stdout.pipe.as_fd()), Await::Nothing])?;
        if wakeup.ready[0] {
            stdout.read(&mut monitor.buffer)?;
        }
        if stdout.length > limit.0 || (wakeup.measured && file_length() > limit.0) {
            monitor.processes[0].stop(Overrun::Output(limit));
        }
    }

    let [mut process] = monitor.finish()?;
    while stdout.length <= limit.0 && stdout.read(&mut monitor.buffer)? {}
    if stdout.length.max(file_length()) > limit.0 {
        process.stop(Overrun::Output(limit));
    }
    Ok(process.into_run(match stdout.file {
        Some(_) => Output::Long(job.spill.clone()),
        None => Output::Short(stdout.short),
    }))
}

struct Capture<'a> {
    pipe: PipeReader,
    spill: &'a Path,
    short: Vec<u8>,
    file: Option<File>,
    length: u64,
}

impl Capture<'_> {
    /// Stores some of what is in the pipe, and says whether there was any.
    fn read(&mut self, buffer: &mut [u8]) -> Result<bool> {
        let more = read_ready(&self.pipe, buffer)?.unwrap_or_default();
        self.store(more)
            .with_context(|| format!("cannot keep the output in {}", self.spill.display()))?;
        self.length += more.len() as u64;
        Ok(!more.is_empty())
    }

    fn store(&mut self, more: &[u8]) -> io::Result<()> {
        if self.file.is_none() && self.short.len() + more.len() > SHORT_OUTPUT {
            os::widen_pipe(&self.pipe);
            scratch::remove(self.spill)?;
            self.file.insert(File::create(self.spill)?).write_all(&self.short)?;
        }
        match &mut self.file {
            Some(file) => file.write_all(more),
            None => self.short.write_all(more),
        }
    }
}
