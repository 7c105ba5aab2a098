//! Starting one program, and taking note of its end.

use std::io::{self, PipeWriter};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::calls::{self, Ended, Pid, Resource};
use super::family::Accounts;
use super::pipe::{self, UnixReader};
use super::sandbox::Launcher;
use super::{kernel, signals};
use crate::base::system::ProcessGroup;
use crate::base::units::Bytes;
use crate::execute::launch::Launch;
use crate::execute::meter::Meter;
use crate::model::{Limits, Overrun};

const SMALLEST_STACK: Bytes = Bytes::mib(8);
/// Output is counted exactly; this only keeps some other endless file from filling the disk.
const SMALLEST_FILE_CAP: Bytes = Bytes::mib(1024);
/// The errors for a file in an unknown format, and for a `#!` line that names no program.
const UNFIT_FILE: [i32; 5] =
    [libc::ENOEXEC, libc::ENOENT, libc::ENOTDIR, libc::EACCES, libc::ELOOP];

pub struct Process {
    pub pid: Pid,
    pub group: ProcessGroup,
    pub accounts: Accounts,
    pub stderr: UnixReader,
    /// Holding the writing end too spares a wake-up when the program closes its own.
    _stderr_writer: PipeWriter,
}

impl Process {
    /// `launcher` is started when the first program needs the sandbox.
    pub fn start(
        launch: &Launch,
        stdin: OwnedFd,
        stdout: OwnedFd,
        launcher: &mut Option<Launcher>,
    ) -> Result<(Self, Meter)> {
        let (stderr, stderr_writer) = pipe::to_read()?;
        let spawned = if let Some(confinement) = &launch.confinement {
            let launcher = match launcher {
                Some(running) => running,
                vacant => vacant.insert(Launcher::new()?),
            };
            let streams = [stdin.as_fd(), stdout.as_fd(), stderr_writer.as_fd()];
            spawn(|| {
                let pid = launcher.spawn(launch, confinement, streams)?;
                Ok((pid, ProcessGroup::led_by(pid)))
            })
        } else {
            let mut command = Command::new(&launch.program);
            command.args(&launch.args).envs(launch.variables()).current_dir(&launch.folder);
            command.stdin(stdin).stdout(stdout).stderr(stderr_writer.try_clone()?);
            spawn(|| {
                let (child, group) = ProcessGroup::spawn(&mut command)?;
                Ok((child.id() as Pid, group))
            })
        };
        let Spawned { pid, group, started } =
            spawned.map_err(|error| launch.cannot_start(error, &UNFIT_FILE))?;
        let accounts = Accounts::default();
        let process = Self { pid, group, accounts, stderr, _stderr_writer: stderr_writer };
        Ok((process, Meter::new(launch, started)))
    }

    pub fn kill(&self) {
        self.group.kill();
        // It may have left its group.
        calls::kill(self.pid);
    }

    /// Whether a process is known to be this one or to come from it, even as an orphan.
    pub fn owns(&self, pid: Pid) -> bool {
        pid == self.pid || self.accounts.has_seen(pid) || calls::group_of(pid) == Some(self.pid)
    }

    /// Takes note that it, or an orphan of it, has ended.
    pub fn account(&mut self, ended: &Ended, meter: &mut Meter) {
        self.accounts.reaped += ended.cpu;
        meter.record_usage(self.accounts.reaped, ended.peak_memory);
        if ended.pid != self.pid {
            return;
        }
        meter.record_end(signals::end_of(ended.status));
        match ended.status.signal() {
            Some(libc::SIGXCPU) => meter.stop(Overrun::Cpu(meter.limits.cpu)),
            Some(libc::SIGXFSZ) => meter.stop(Overrun::Output(meter.limits.output)),
            _ => {}
        }
        self.group.kill();
    }
}

/// Sets our own limits for children to inherit, because `pre_exec` would make std fork.
pub fn limit_children(limits: Limits) {
    calls::set_limit(Resource::Stack, stack_for(limits.memory));
    calls::set_limit(Resource::FileSize, Bytes(limits.output.0 + 1).max(SMALLEST_FILE_CAP));
    calls::set_limit(Resource::CoreSize, Bytes(0));
}

/// Each new thread reserves as much by default, and Linux refuses more than the machine has.
fn stack_for(memory_limit: Bytes) -> Bytes {
    static LARGEST: LazyLock<Bytes> = LazyLock::new(|| Bytes(calls::machine_memory().0 / 2));
    memory_limit.min(*LARGEST).max(SMALLEST_STACK)
}

struct Spawned {
    pid: Pid,
    group: ProcessGroup,
    started: Instant,
}

/// A freshly written executable is busy for as long as any process has it open for writing, so
/// this tries again for half a second.
fn spawn(mut start: impl FnMut() -> io::Result<(Pid, ProcessGroup)>) -> io::Result<Spawned> {
    let mut retries_left = 100;
    loop {
        let started = Instant::now();
        match start() {
            Ok((pid, group)) => return Ok(Spawned { pid, group, started }),
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy && retries_left > 0 => {
                retries_left -= 1;
                thread::sleep(Duration::from_millis(5));
            }
            Err(error) => return Err(error),
        }
    }
}

/// Starts a child in our own process group, which the terminal belongs to.
pub fn spawn_attached(command: &mut Command, stack: Bytes) -> io::Result<Child> {
    let stack = stack_for(stack);
    let prepare = move || {
        calls::set_limit(Resource::Stack, stack);
        kernel::die_with_parent();
        Ok(())
    };
    // SAFETY: the closure makes system calls only; it neither allocates nor locks.
    unsafe { command.pre_exec(prepare) }.spawn()
}
