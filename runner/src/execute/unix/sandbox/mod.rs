//! Starts programs that may be hostile, without root: Landlock for files, seccomp for the rest.
//!
//! The kernel takes longer to compile a seccomp filter than to run a small case. So one thread of
//! the supervisor takes on the filter once, and every sandboxed program is that thread's child.
//! Landlock's rules differ from run to run and are cheap, so each child takes those on itself.
//! That also leaves the thread outside the child's rules, where the child cannot reach it.

mod calls;
mod child;
mod files;
mod tasks;
#[cfg(test)]
mod tests;
mod user;

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::{env, io, thread};

use anyhow::{Context, Result};
use landlock::ABI;

use super::calls::Pid;
use super::kernel;
use crate::execute::launch::{Confinement, Launch};
use crate::execute::os_text::OsText;
use child::{ConfinedParent, PreparedChild};
use files::Landlock;
use tasks::TaskLimits;

/// What every sandboxed program may read, or why there is no sandbox here.
pub fn sandbox_support() -> Result<Vec<PathBuf>> {
    landlock_version()?;
    Ok(files::system())
}

fn landlock_version() -> Result<ABI> {
    let lack = "it needs Linux 5.19 or later, with Landlock and seccomp turned on";
    files::version().filter(|_| calls::has_seccomp()).context(lack)
}

pub struct Launcher {
    landlock: Landlock,
    tasks: TaskLimits,
    children: SyncSender<PreparedChild>,
    started: Receiver<io::Result<Pid>>,
}

impl Launcher {
    pub fn new() -> Result<Self> {
        let launcher =
            Self::for_version(landlock_version()?).context("cannot set up the sandbox")?;
        // What that took would show in every program's peak.
        kernel::shed_memory();
        Ok(launcher)
    }

    fn for_version(landlock_version: ABI) -> Result<Self> {
        let tasks = TaskLimits::new();
        let (children, to_start) = mpsc::sync_channel::<PreparedChild>(1);
        let (report_start, started) = mpsc::sync_channel(1);
        let (report_ready, ready) = mpsc::sync_channel(1);
        // The thread ends when the launcher is dropped, so it has no use for a send's error.
        let serve = move || match ConfinedParent::new(tasks) {
            Err(error) => _ = report_ready.send(Err(error)),
            Ok(mut parent) => {
                _ = report_ready.send(Ok(()));
                for child in to_start {
                    _ = report_start.send(parent.start(child));
                }
            }
        };
        thread::Builder::new().stack_size(256 << 10).spawn(serve)?;
        ready.recv()??;
        Ok(Self { landlock: Landlock::new(landlock_version), tasks, children, started })
    }

    /// Starts the program as the leader of a process group that nothing in it can leave.
    pub fn spawn(
        &self,
        launch: &Launch,
        confinement: &Confinement,
        streams: [BorrowedFd; 3],
    ) -> io::Result<Pid> {
        let rules = self.landlock.rules(&confinement.readable, &confinement.writable)?;
        let mut filters = Vec::new();
        if confinement.is_build {
            filters.extend(calls::for_builds());
        }
        if !self.landlock.scopes_signals() {
            filters.push(calls::signals_to_self_only());
        }
        let environment = environment(launch, confinement);
        // The streams stay open, because this call waits for the answer.
        let streams = streams.map(|stream| stream.as_raw_fd());
        let child = PreparedChild::new(launch, environment, streams, rules, filters)?;
        let lost = || io::Error::other("the sandbox's thread has ended");
        self.children.send(child).map_err(|_| lost())?;
        self.started.recv().map_err(|_| lost())?
    }

    pub fn passed_task_limit(&self, roots: &[Pid]) -> Option<usize> {
        self.tasks.passed_by(roots)
    }
}

/// The program's `NAME=value` pairs. It inherits none of ours.
fn environment(launch: &Launch, confinement: &Confinement) -> Vec<OsString> {
    let system = ["/usr/local/bin", "/usr/bin", "/bin"].map(OsText::new);
    let path = env::join_paths(confinement.path.iter().chain(&system)).unwrap_or_default();
    let mut variables = BTreeMap::<&OsStr, &OsStr>::from([
        ("PATH".as_ref(), &*path),
        ("HOME".as_ref(), &*launch.folder),
        ("TMPDIR".as_ref(), &*launch.folder),
        ("LANG".as_ref(), "C.UTF-8".as_ref()),
        ("RUNNER_JUDGE".as_ref(), "1".as_ref()),
    ]);
    variables.extend(launch.variables());
    variables.into_iter().map(|(name, value)| [name, value].join("=".as_ref())).collect()
}
