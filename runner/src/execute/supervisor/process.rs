//! One program under its limits: starting it, measuring it and stopping it.

use std::io::{self, PipeReader, PipeWriter};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::read_ready;
use crate::base::units::Bytes;
use crate::execute::message::Launch;
use crate::execute::os::{self, Pid, Sample};
use crate::model::{End, Limits, Output, Overrun, Run, Tail, Usage};

/// Enough for a panic's message above a long backtrace.
const STDERR_KEPT: usize = 32 << 10;
const SMALLEST_STACK: Bytes = Bytes::mib(8);
/// Output is counted exactly; this only keeps some other endless file from filling the disk.
const SMALLEST_FILE_CAP: Bytes = Bytes::mib(1024);

pub struct Process {
    pub pid: Pid,
    pub limits: Limits,
    pub end: Option<End>,
    pub overrun: Option<Overrun>,
    /// Holding the writing end too spares a wake-up when the program closes its own.
    pub stderr: (PipeReader, PipeWriter),
    said: Tail,
    started: Instant,
    /// What its ended processes used.
    usage: Usage,
}

impl Process {
    pub fn start(launch: &Launch, stdin: Stdio, stdout: Stdio) -> Result<Self> {
        let Launch { program, limits, folder } = launch;
        let stderr = io::pipe()?;
        os::set_nonblocking(&stderr.0)?;
        // Set here and inherited, because `pre_exec` would make std fork instead of spawn.
        let file_cap = Bytes(limits.output.0 + 1).max(SMALLEST_FILE_CAP);
        os::limit_children(limits.memory.max(SMALLEST_STACK), file_cap);

        let mut command = Command::new(&program.path);
        command.args(&program.args).envs(program.env.iter().cloned());
        command.stdin(stdin).stdout(stdout).stderr(stderr.1.try_clone()?);
        command.current_dir(folder).process_group(0);
        let (pid, started) = spawn(&mut command)
            .with_context(|| format!("cannot start {}", program.path.display()))?;
        let (said, usage) = Default::default();
        Ok(Self { pid, limits: *limits, end: None, overrun: None, stderr, said, started, usage })
    }

    pub fn is_running(&self) -> bool {
        self.end.is_none()
    }

    /// Kills it for passing a limit. The first reason stands.
    pub fn stop(&mut self, overrun: Overrun) {
        self.overrun.get_or_insert(overrun);
        self.kill();
    }

    pub fn kill(&self) {
        if self.is_running() {
            os::signal_group(self.pid, libc::SIGKILL);
            os::kill(self.pid);
        }
    }

    /// Reads some of stderr, and says whether there was any.
    pub fn read_stderr(&mut self, buffer: &mut [u8]) -> io::Result<bool> {
        let more = read_ready(&self.stderr.0, buffer)?.unwrap_or_default();
        self.said.push(more, STDERR_KEPT);
        Ok(!more.is_empty())
    }

    /// Takes note that it, or an orphan of it, has ended.
    pub fn account(&mut self, pid: Pid, end: End, used: Sample) {
        self.usage.cpu += used.cpu;
        self.usage.memory = self.usage.memory.max(used.memory);
        if pid == self.pid {
            self.usage.wall = self.started.elapsed();
            self.end = Some(end);
            os::signal_group(pid, libc::SIGKILL);
        }
    }

    /// Measures its live processes, stops it if it is past a limit, and returns its CPU time.
    /// `excused` is wall time that it may have spent waiting through no fault of its own.
    pub fn enforce(&mut self, family: &[Pid], excused: Duration) -> Duration {
        let samples: Vec<_> = family.iter().filter_map(|&pid| os::sample(pid)).collect();
        let cpu = self.usage.cpu + samples.iter().map(|sample| sample.cpu).sum();
        self.usage.memory = self.usage.memory.max(combined_memory(family, &samples));

        let late = self.started.elapsed().saturating_sub(self.limits.wall + excused);
        if let Some(overrun) = self.excess(cpu) {
            self.stop(overrun);
        } else if !late.is_zero() && late > time_queued(family) {
            self.stop(Overrun::Wall(self.limits.wall));
        }
        cpu
    }

    fn excess(&self, cpu: Duration) -> Option<Overrun> {
        let memory = self.usage.memory > self.limits.memory;
        let memory = memory.then_some(Overrun::Memory(self.limits.memory));
        memory.or((cpu > self.limits.cpu).then_some(Overrun::Cpu(self.limits.cpu)))
    }

    /// The record of a process that has been reaped.
    pub fn into_run(self, output: Output) -> Run {
        let end = self.end.expect("the process has been reaped");
        let by_signal = match end {
            End::Signal(libc::SIGXCPU) => Some(Overrun::Cpu(self.limits.cpu)),
            End::Signal(libc::SIGXFSZ) => Some(Overrun::Output(self.limits.output)),
            _ => None,
        };
        // It may have passed a limit between two measurements, or after the last.
        let overrun = self.overrun.or(self.excess(self.usage.cpu)).or(by_signal);
        Run { end, overrun, usage: self.usage, output, wrote_output_file: false, stderr: self.said }
    }
}

pub fn time_queued(family: &[Pid]) -> Duration {
    family.iter().map(|&pid| os::time_queued(pid)).max().unwrap_or_default()
}

/// A freshly written executable is busy for as long as any process has it open for writing.
fn spawn(command: &mut Command) -> io::Result<(Pid, Instant)> {
    let mut retries = 0..100;
    loop {
        let started = Instant::now();
        match command.spawn() {
            Err(e) if e.kind() == io::ErrorKind::ExecutableFileBusy && retries.next().is_some() => {
                thread::sleep(Duration::from_millis(5));
            }
            spawned => return spawned.map(|child| (child.id() as Pid, started)),
        }
    }
}

/// The memory of several processes, counting the pages that they share once.
fn combined_memory(family: &[Pid], samples: &[Sample]) -> Bytes {
    /// Beside its program, a wrapper such as a shell is not worth the slower measurement.
    const NEGLIGIBLE: Bytes = Bytes::mib(8);
    let sizes = samples.iter().map(|sample| sample.memory.0);
    let largest = sizes.clone().max().unwrap_or(0);
    if sizes.sum::<u64>() - largest < NEGLIGIBLE.0 {
        return Bytes(largest);
    }
    let shares = family.iter().filter_map(|&pid| os::unshared_memory(pid));
    Bytes(shares.map(|share| share.0).sum::<u64>().max(largest))
}
