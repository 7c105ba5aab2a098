//! The supervisor's event loop: reaps children, keeps their stderr and checks their limits.

use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::process::{Process, time_queued};
use super::read_ready;
use crate::execute::message::Launch;
use crate::execute::os::{self, Await, Pid, Reaped};

const MEASURING_INTERVAL: Duration = Duration::from_millis(10);

pub struct Monitor<'a> {
    /// The program under test, then its interactor if it has one. Orphans count as the first's.
    pub processes: Vec<Process>,
    /// Space for any read from a pipe.
    pub buffer: Box<[u8]>,
    /// Readable during a job only if the worker has hung up.
    worker: &'a UnixStream,
    /// Gets a byte on each SIGCHLD.
    child_ended: UnixStream,
    has_children: bool,
    next_measurement: Instant,
    /// With an interactor: how busy this process had been before the job.
    busy_before: Duration,
    /// How long the interactor and the relay have been busy, while the solution could only wait.
    excused: Duration,
}

/// What [`Monitor::wait`] found.
pub struct Wakeup {
    pub ready: [bool; 2],
    /// The limits have just been checked, so it is a good time to check others.
    pub measured: bool,
}

impl<'a> Monitor<'a> {
    pub fn new(worker: &'a UnixStream) -> Result<Self> {
        let (child_ended, handlers_end) = UnixStream::pair()?;
        child_ended.set_nonblocking(true)?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, handlers_end)?;
        Ok(Self {
            processes: Vec::new(),
            buffer: vec![0; 64 << 10].into(),
            worker,
            child_ended,
            has_children: false,
            next_measurement: Instant::now(),
            busy_before: Duration::ZERO,
            excused: Duration::ZERO,
        })
    }

    pub fn start(&mut self, launch: &Launch, stdin: Stdio, stdout: Stdio) -> Result<()> {
        self.processes.push(Process::start(launch, stdin, stdout)?);
        self.has_children = true;
        self.excused = Duration::ZERO;
        if self.processes.len() > 1 {
            self.busy_before = own_busy_time();
        }
        self.next_measurement = Instant::now() + MEASURING_INTERVAL;
        Ok(())
    }

    /// Sleeps until something happens, for a few milliseconds at most, and attends to it.
    pub fn wait(&mut self, [a, b]: [Await; 2]) -> Result<Wakeup> {
        let stderr = |index: usize| match self.processes.get(index) {
            Some(process) => Await::Readable(process.stderr.0.as_fd()),
            None => Await::Nothing,
        };
        let [worker, ended] = [self.worker, &self.child_ended].map(|s| Await::Readable(s.as_fd()));
        let timeout = self.next_measurement.saturating_duration_since(Instant::now());
        let [a, b, hung_up, ended, said @ ..] =
            os::poll([a, b, worker, ended, stderr(0), stderr(1)], timeout)?;
        ensure!(!hung_up, "the worker hung up");

        for (process, _) in self.processes.iter_mut().zip(said).filter(|(_, said)| *said) {
            process.read_stderr(&mut self.buffer)?;
        }
        let measured = Instant::now() >= self.next_measurement;
        if ended {
            read_ready(&self.child_ended, &mut self.buffer)?;
        }
        if ended || measured {
            self.reap();
        }
        if measured {
            self.enforce_limits();
            self.next_measurement = Instant::now() + MEASURING_INTERVAL;
        }
        Ok(Wakeup { ready: [a, b], measured })
    }

    /// Ends every descendant, and hands over the processes with all that they said.
    pub fn finish<const N: usize>(&mut self) -> Result<[Process; N]> {
        self.kill_all();
        for process in &mut self.processes {
            while process.read_stderr(&mut self.buffer)? {}
        }
        Ok(std::array::from_fn(|_| self.processes.remove(0)))
    }

    /// Clears away what a job that failed has left.
    pub fn reset(&mut self) {
        self.kill_all();
        self.processes.clear();
    }

    fn reap(&mut self) {
        loop {
            match os::reap() {
                Reaped::Child(pid, end, used) => {
                    let owner = self.processes.iter().position(|process| process.pid == pid);
                    self.processes[owner.unwrap_or(0)].account(pid, end, used);
                }
                Reaped::NoneEnded => return,
                Reaped::NoChildren => return self.has_children = false,
            }
        }
    }

    fn enforce_limits(&mut self) {
        let mut roots = own_children();
        if let Some(interactor) = self.processes.get_mut(1).filter(|p| p.is_running()) {
            roots.retain(|&pid| pid != interactor.pid);
            let family = with_descendants(vec![interactor.pid]);
            let busy = interactor.enforce(&family, Duration::ZERO) + time_queued(&family);
            self.excused = busy + own_busy_time().saturating_sub(self.busy_before);
        }
        let (first, family) = (&mut self.processes[0], with_descendants(roots));
        if first.is_running() {
            first.enforce(&family, self.excused);
        } else {
            family.into_iter().for_each(os::kill);
        }
    }

    /// Killing a process makes its children ours, so this repeats until there are none.
    fn kill_all(&mut self) {
        while self.has_children {
            self.processes.iter().for_each(Process::kill);
            with_descendants(own_children()).into_iter().for_each(os::kill);
            let _ = os::poll([Await::Readable(self.child_ended.as_fd())], MEASURING_INTERVAL);
            let _ = read_ready(&self.child_ended, &mut self.buffer);
            self.reap();
        }
    }
}

/// The time that this process has spent running, or waiting for a core.
fn own_busy_time() -> Duration {
    let pid = std::process::id() as Pid;
    os::sample(pid).map(|sample| sample.cpu).unwrap_or_default() + os::time_queued(pid)
}

fn own_children() -> Vec<Pid> {
    os::children(std::process::id() as Pid)
}

/// Parents come before their children: measured in that order, a child that its parent reaps
/// meanwhile is not counted twice.
fn with_descendants(mut family: Vec<Pid>) -> Vec<Pid> {
    let mut next = 0;
    while let Some(&pid) = family.get(next) {
        family.extend(os::children(pid));
        next += 1;
    }
    family
}
