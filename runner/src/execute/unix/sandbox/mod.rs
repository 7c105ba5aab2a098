//! Starts programs that may be hostile, without root: Landlock for files, seccomp for the rest.
//!
//! The kernel takes longer to compile a seccomp filter than to run a small case. So one thread of
//! the supervisor takes on the filter once, and every sandboxed program is that thread's child.
//! Landlock's rules differ from run to run and are cheap, so each child takes those on itself.
//! That also leaves the thread outside the child's rules, where the child cannot reach it.

mod calls;
mod child;
mod files;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::{env, fs, io, thread};

use anyhow::{Context, Result, ensure};

use super::calls::Pid;
use super::kernel;
use crate::execute::monitor::Launch;
use crate::model::{Program, Sandbox};
use child::Child;
use files::Landlock;

/// What every sandboxed program may read, or why there is no sandbox here.
pub fn sandbox_support() -> Result<Vec<PathBuf>> {
    let lack = "it needs Linux 5.19 or later, with Landlock and seccomp turned on";
    ensure!(files::version() >= 2 && calls::has_seccomp(), lack);
    Ok(files::system())
}

pub struct Launcher {
    landlock: Landlock,
    /// The most processes and threads that one job may have.
    most_tasks: usize,
    children: SyncSender<Child>,
    started: Receiver<io::Result<Pid>>,
}

impl Launcher {
    pub fn new() -> Result<Self> {
        sandbox_support()?;
        let launcher = Self::for_version(files::version()).context("cannot set up the sandbox")?;
        // What that took would show in every program's peak.
        kernel::shed_memory();
        Ok(launcher)
    }

    fn for_version(landlock_version: u32) -> Result<Self> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        // A runtime starts threads by the number of cores.
        let most_tasks = 256 + 4 * cores;
        // The kernel counts all of a user's tasks together, so this only backs up our own count.
        let kernel_limit = tasks_on_machine().map(|tasks| tasks + most_tasks * (cores + 2));

        let (children, to_start) = mpsc::sync_channel::<Child>(1);
        let (report, started) = mpsc::sync_channel(1);
        let password = RandomState::new().hash_one(());
        thread::Builder::new().stack_size(256 << 10).spawn(move || {
            let confined = child::confine_this_thread().and_then(|()| calls::restrict(password));
            let is_confined = confined.is_ok();
            let _ = report.send(confined.map(|()| 0));
            let mut stack = Vec::with_capacity(64 << 10);
            for child in to_start.iter().take_while(|_| is_confined) {
                let _ =
                    report.send(child.start(stack.spare_capacity_mut(), password, kernel_limit));
            }
        })?;
        started.recv()??;
        Ok(Self { landlock: Landlock::new(landlock_version), most_tasks, children, started })
    }

    /// Starts the program as the leader of a process group that nothing in it can leave.
    pub fn spawn(
        &self,
        launch: &Launch,
        sandbox: &Sandbox,
        streams: [BorrowedFd; 3],
    ) -> io::Result<Pid> {
        let Launch { job, folder } = launch;
        let readable = sandbox.readable.iter().chain(&job.stdin);
        let rules = self.landlock.rules(readable, [folder].into_iter().chain(&sandbox.writable))?;
        let mut filters = Vec::new();
        // Only a build has a folder of its own.
        filters.extend(job.folder.iter().flat_map(|_| calls::for_builds()));
        filters.extend((!self.landlock.scopes_signals()).then(calls::signals_to_self_only));
        let environment = environment(&job.program, sandbox, folder);
        // They stay open, because this call waits for the answer.
        let streams = streams.map(|stream| stream.as_raw_fd());
        let child = Child::new(&job.program, environment, folder, streams, rules, filters)?;
        let lost = || io::Error::other("the sandbox's thread has ended");
        self.children.send(child).map_err(|_| lost())?;
        self.started.recv().map_err(|_| lost())?
    }

    /// The bound, if these processes and their descendants pass it. The count stops there, so it
    /// ends however fast they multiply.
    pub fn passed_task_limit(&self, roots: &[Pid]) -> Option<usize> {
        let (mut pending, mut tasks) = (roots.to_vec(), 0);
        while let Some(pid) = pending.pop() {
            tasks += fs::read_dir(format!("/proc/{pid}/task")).map_or(0, Iterator::count);
            if tasks + pending.len() > self.most_tasks {
                return Some(self.most_tasks);
            }
            pending.extend(kernel::children(pid));
        }
        None
    }
}

fn tasks_on_machine() -> Option<usize> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    load.split_once('/')?.1.split(' ').next()?.parse().ok().filter(|&tasks| tasks > 0)
}

fn environment(program: &Program, sandbox: &Sandbox, folder: &Path) -> Vec<OsString> {
    let system = ["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from);
    let path = env::join_paths(sandbox.path.iter().chain(&system)).unwrap_or_default();
    let folder = folder.as_os_str();
    let defaults = [
        ("PATH", &*path),
        ("HOME", folder),
        ("TMPDIR", folder),
        ("LANG", "C.UTF-8".as_ref()),
        ("RUNNER_JUDGE", "1".as_ref()),
    ];
    let own = program.env.iter().map(|(name, value)| (name.as_os_str(), value.as_os_str()));
    let all = defaults.into_iter().map(|(name, value)| (name.as_ref(), value)).chain(own);
    let all = BTreeMap::from_iter(all).into_iter();
    all.map(|(name, value)| [name, value].join("=".as_ref())).collect()
}
