//! The supervisor's event loop: reaps children, keeps their stderr and measures them.

use std::io::{self, PipeReader, PipeWriter};
use std::mem;
use std::os::fd::{AsFd, IntoRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::calls::{self, Ended, Pid};
use super::family;
use super::pipe::{self, Interest, UnixReader};
use super::process::{self, Process};
use super::sandbox::Launcher;
use crate::base::system;
use crate::execute::launch::Launch;
use crate::execute::meter::Meter;
use crate::execute::monitor::{Await, MEASURING_INTERVAL, Monitor, ProgramOutput, Wakeup};
use crate::model::{Limits, Overrun};

/// How often a program is measured while it keeps starting processes.
const SHORT_INTERVAL: Duration = Duration::from_millis(1);
/// A lone program's output waits in its pipe this long, so that a quick one wakes us only once.
const HEAD_START: Duration = Duration::from_millis(2);

pub struct UnixMonitor {
    /// The program under test, then its interactor if it has one.
    processes: Vec<Process>,
    /// Readable during a job only if the worker has hung up.
    worker: UnixStream,
    /// Gets a byte on each SIGCHLD.
    child_ended: UnixReader,
    has_children: bool,
    next_measurement: Instant,
    /// When [`HEAD_START`] ends.
    head_start: Instant,
    /// What the next child would inherit.
    inherited: Option<Limits>,
    launcher: Option<Launcher>,
    is_sandboxed: bool,
}

/// What woke the supervisor.
struct Ready {
    awaited: [bool; 2],
    has_hung_up: bool,
    child_has_ended: bool,
    /// For each program.
    stderr: [bool; 2],
}

impl UnixMonitor {
    pub fn new(worker: UnixStream) -> Result<Self> {
        Ok(Self {
            processes: Vec::new(),
            worker,
            child_ended: pipe_of_ended_children()?,
            has_children: false,
            next_measurement: Instant::now(),
            head_start: Instant::now(),
            inherited: None,
            launcher: None,
            is_sandboxed: false,
        })
    }

    /// Clears away what a job has left, even one that failed.
    pub fn reset(&mut self) {
        if self.has_children {
            self.processes.iter().for_each(|process| process.group.kill());
            family::kill_descendants(|_| {});
            self.has_children = false;
        }
        self.processes.clear();
        self.is_sandboxed = false;
    }

    /// Sleeps until something is ready, or it is time to measure.
    fn poll(&self, awaited: &[Await<Self>; 2]) -> io::Result<Ready> {
        let now = Instant::now();
        let has_head_start = self.processes.len() == 1 && now < self.head_start;
        let until = if has_head_start { self.head_start } else { self.next_measurement };
        let stderr = |index: usize| match self.processes.get(index) {
            Some(process) => Interest::Readable(process.stderr.as_fd()),
            None => Interest::Nothing,
        };
        let interests = [
            if has_head_start { Interest::Nothing } else { interest(&awaited[0]) },
            interest(&awaited[1]),
            Interest::Readable(self.worker.as_fd()),
            Interest::Readable(self.child_ended.as_fd()),
            stderr(0),
            stderr(1),
        ];
        let [first, second, has_hung_up, child_has_ended, stderr @ ..] =
            pipe::poll(interests, Some(until.saturating_duration_since(now)))?;
        Ok(Ready { awaited: [first, second], has_hung_up, child_has_ended, stderr })
    }

    /// The index of the program that a child of ours came from.
    fn owner(&self, child: Pid) -> usize {
        match &self.processes[..] {
            [solution, interactor] if child != solution.pid && interactor.owns(child) => 1,
            _ => 0,
        }
    }

    fn account(&mut self, ended: &Ended, meters: &mut [Meter]) {
        let owner = self.owner(ended.pid);
        self.processes[owner].account(ended, &mut meters[owner]);
    }

    /// Stops a program that has too many processes and threads, and says whether there was one.
    fn stop_crowd(&self, roots: &[Vec<Pid>], meters: &mut [Meter]) -> bool {
        let Some(launcher) = &self.launcher else { return false };
        for (index, process) in self.processes.iter().enumerate() {
            if let Some(limit) = launcher.passed_task_limit(&roots[index]) {
                process.group.kill();
                meters[index].stop(Overrun::Tasks(limit));
                return true;
            }
        }
        false
    }

    /// `outputs` are the programs' own, in order. `is_relaying` says that words were waiting for
    /// us to pass them on.
    fn measure(&mut self, meters: &mut [Meter], outputs: &[Await<Self>], is_relaying: bool) {
        // Our children, sorted by the program that each comes from.
        let mut roots = [Vec::new(), Vec::new()];
        for child in family::own_children() {
            roots[self.owner(child)].push(child);
        }
        if self.is_sandboxed && self.stop_crowd(&roots, meters) {
            return;
        }
        // The interactor goes first, since the solution is excused while that is busy.
        let mut judge_is_busy = false;
        for (index, process) in self.processes.iter_mut().enumerate().rev() {
            let family = family::with_descendants(mem::take(&mut roots[index]));
            if !meters[index].is_running() {
                family.into_iter().for_each(calls::kill);
                continue;
            }
            let measurement = process.accounts.measure(&family);
            let waits_for_us = process.stderr.may_be_full()
                || matches!(outputs[index], Await::Readable(pipe) if pipe.may_be_full());
            meters[index].record(measurement, judge_is_busy || waits_for_us);
            judge_is_busy = measurement.is_runnable || is_relaying;
        }
        // Put off until now, because most programs have ended by their first measurement.
        self.processes.iter_mut().for_each(|process| process.group.tie_to_this_process());

        let is_changing = self.processes[0].accounts.is_changing();
        let interval = if is_changing { SHORT_INTERVAL } else { MEASURING_INTERVAL };
        self.next_measurement = Instant::now() + interval;
    }
}

impl Monitor for UnixMonitor {
    type Reader = UnixReader;
    type Writer = PipeWriter;
    type Stream = OwnedFd;

    fn output_pipe(&self) -> io::Result<(UnixReader, PipeWriter)> {
        pipe::to_read()
    }

    fn input_pipe(&self) -> io::Result<(PipeWriter, PipeReader)> {
        pipe::to_write()
    }

    fn start(&mut self, launch: &Launch, stdin: OwnedFd, stdout: OwnedFd) -> Result<Meter> {
        if self.inherited != Some(launch.limits) {
            process::limit_children(launch.limits);
            self.inherited = Some(launch.limits);
        }
        let (process, meter) = Process::start(launch, stdin, stdout, &mut self.launcher)?;
        self.processes.push(process);
        self.is_sandboxed |= launch.confinement.is_some();
        self.has_children = true;
        let now = Instant::now();
        self.head_start = now + HEAD_START;
        self.next_measurement = now + MEASURING_INTERVAL;
        Ok(meter)
    }

    fn wait(&mut self, meters: &mut [Meter], awaited: [Await<Self>; 2]) -> Result<Wakeup> {
        for (process, meter) in self.processes.iter().zip(&*meters) {
            if meter.must_stop && meter.is_running() {
                process.kill();
            }
        }
        let Ready { awaited: ready, has_hung_up, child_has_ended, stderr } = self.poll(&awaited)?;
        ensure!(!has_hung_up, "the worker hung up");

        let measured = Instant::now() >= self.next_measurement;
        if child_has_ended {
            self.child_ended.take(false)?;
        }
        if child_has_ended || measured {
            self.has_children = family::reap(|ended| self.account(&ended, meters));
        }
        if measured {
            self.measure(meters, &awaited, ready[0] || ready[1]);
        }
        // Stderr is read after measuring, so that a program that was blocked on it is found so.
        for (index, process) in self.processes.iter_mut().enumerate() {
            if stderr[index] {
                process.stderr.take_stderr(&mut meters[index])?;
            }
        }
        Ok(Wakeup { ready, measured })
    }

    fn finish(&mut self, meters: &mut [Meter]) -> Result<()> {
        if self.has_children {
            family::kill_descendants(|ended| self.account(&ended, meters));
            self.has_children = false;
        }
        for (process, meter) in self.processes.iter_mut().zip(meters) {
            while process.stderr.take_stderr(meter)? {}
        }
        Ok(())
    }
}

fn interest<'a>(awaited: &Await<'a, UnixMonitor>) -> Interest<'a> {
    match *awaited {
        Await::Readable(pipe) => Interest::Readable(pipe.as_fd()),
        Await::Writable(pipe) => Interest::Writable(pipe.as_fd()),
        Await::Nothing => Interest::Nothing,
    }
}

fn pipe_of_ended_children() -> io::Result<UnixReader> {
    static WRITER: AtomicI32 = AtomicI32::new(-1);
    extern "C" fn write_a_byte(_: libc::c_int) {
        // SAFETY: the descriptor is never closed, and the byte outlives the call. The pipe is
        // emptied at each wake-up, so the write succeeds and leaves `errno` as it was.
        unsafe { libc::write(WRITER.load(Ordering::Relaxed), [0u8].as_ptr().cast(), 1) };
    }
    let (reader, writer) = pipe::to_read()?;
    pipe::set_nonblocking(&writer)?;
    WRITER.store(writer.into_raw_fd(), Ordering::Relaxed);
    system::on_signal(libc::SIGCHLD, write_a_byte)?;
    Ok(reader)
}
