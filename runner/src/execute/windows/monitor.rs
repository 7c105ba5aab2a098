//! The event loop of one job. It parks its thread, and whatever happens unparks it.

use std::io::{self, PipeReader, PipeWriter};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::exit::end_of;
use super::pipe::{self, WindowsReader, WindowsWriter};
use super::usage::Accounts;
use crate::base::system::ProcessGroup;
use crate::base::{Cancel, environment};
use crate::execute::launch::Launch;
use crate::execute::meter::Meter;
use crate::execute::monitor::{Await, MEASURING_INTERVAL, Monitor, ProgramOutput, Wakeup};

/// A killed process lingers while a driver finishes its last request.
const DYING_TIME: Duration = Duration::from_secs(5);

/// `ERROR_BAD_EXE_FORMAT` and `ERROR_EXE_MACHINE_TYPE_MISMATCH`.
const UNFIT_FILE: [i32; 2] = [193, 216];

pub struct WindowsMonitor<'a> {
    /// The program under test, then its interactor if it has one.
    processes: Vec<Process>,
    cancel: &'a Cancel,
    next_measurement: Instant,
}

struct Process {
    group: ProcessGroup,
    accounts: Accounts,
    stderr: WindowsReader,
    status: Receiver<io::Result<ExitStatus>>,
}

impl<'a> WindowsMonitor<'a> {
    pub fn new(cancel: &'a Cancel) -> Self {
        Self { processes: Vec::new(), cancel, next_measurement: Instant::now() }
    }
}

impl Monitor for WindowsMonitor<'_> {
    type Reader = WindowsReader;
    type Writer = WindowsWriter;
    type Stream = Stdio;

    fn output_pipe(&self) -> io::Result<(WindowsReader, PipeWriter)> {
        pipe::to_read()
    }

    fn input_pipe(&self) -> io::Result<(WindowsWriter, PipeReader)> {
        pipe::to_write()
    }

    fn start(&mut self, launch: &Launch, stdin: Stdio, stdout: Stdio) -> Result<Meter> {
        let (stderr, stderr_writer) = pipe::to_read()?;
        let mut command = environment::judged(&launch.program);
        command.envs(launch.variables());
        command.args(&launch.args).current_dir(&launch.folder);
        command.stdin(stdin).stdout(stdout).stderr(stderr_writer);
        let (mut child, mut group) = ProcessGroup::spawn(&mut command)
            .map_err(|error| launch.cannot_start(error, &UNFIT_FILE))?;
        group.tie_to_this_process();
        let meter = Meter::new(launch, Instant::now());

        let accounts = Accounts::new(&child).inspect_err(|_| group.kill())?;
        let (sender, status) = mpsc::channel();
        self.processes.push(Process { group, accounts, stderr, status });
        let owner = thread::current();
        thread::Builder::new().spawn(move || {
            let _ = sender.send(child.wait());
            owner.unpark();
        })?;
        self.next_measurement = Instant::now() + MEASURING_INTERVAL;
        Ok(meter)
    }

    fn wait(&mut self, meters: &mut [Meter], _: [Await<Self>; 2]) -> Result<Wakeup> {
        for (process, meter) in self.processes.iter().zip(&*meters) {
            if meter.must_stop && meter.is_running() {
                process.group.kill();
            }
        }
        thread::park_timeout(self.next_measurement.saturating_duration_since(Instant::now()));
        self.cancel.check()?;

        let measured = Instant::now() >= self.next_measurement;
        // The interactor goes first, since the solution is excused while that is busy.
        let mut interactor_is_busy = false;
        for (process, meter) in self.processes.iter_mut().zip(meters).rev() {
            if !meter.is_running() {
                continue;
            }
            process.stderr.take_stderr(meter)?;
            if let Ok(status) = process.status.try_recv() {
                meter.record_end(end_of(status?));
                let last = process.accounts.measure(&process.group);
                meter.record_usage(last.cpu, last.memory);
                process.group.kill();
            } else if measured {
                let measurement = process.accounts.measure(&process.group);
                meter.record(measurement, interactor_is_busy);
                interactor_is_busy = measurement.is_runnable;
            }
        }
        if measured {
            self.next_measurement = Instant::now() + MEASURING_INTERVAL;
        }
        Ok(Wakeup { ready: [true; 2], measured })
    }

    fn finish(&mut self, meters: &mut [Meter]) -> Result<()> {
        for (process, meter) in self.processes.iter_mut().zip(meters) {
            while process.stderr.take_stderr(meter)? {}
        }
        self.processes.clear();
        Ok(())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.group.kill();
        let killed = Instant::now();
        while self.accounts.any_alive(&self.group) && killed.elapsed() < DYING_TIME {
            thread::sleep(Duration::from_millis(1));
        }
    }
}
