//! Bounds a job's processes and threads.
//!
//! The supervisor counts them, and gives the verdict. But a crowd of processes can keep it from
//! running, so the kernel's limit on a user's tasks backs it up. For that limit to bind, and to
//! cost no other job anything, the job must be a user of its own.

use std::{fs, thread};

use crate::execute::unix::calls::Pid;
use crate::execute::unix::kernel;

#[derive(Clone, Copy)]
pub struct TaskLimits {
    /// The supervisor's.
    counted: usize,
    /// The kernel's, for a job that is a user of its own.
    pub alone: usize,
    /// The kernel's, where the job is counted with all else that its user runs.
    pub shared: Option<usize>,
}

impl TaskLimits {
    pub fn new() -> Self {
        // A runtime starts threads by the number of cores.
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let counted = 256 + 4 * cores;
        let shared = on_machine().map(|tasks| tasks + counted * (cores + 2));
        Self { counted, alone: 2 * counted, shared }
    }

    /// The limit, if these processes and their descendants pass it. The count stops there, so it
    /// ends however fast they multiply.
    pub fn passed_by(&self, roots: &[Pid]) -> Option<usize> {
        let (mut pending, mut tasks) = (roots.to_vec(), 0);
        while let Some(pid) = pending.pop() {
            tasks += fs::read_dir(format!("/proc/{pid}/task")).map_or(0, Iterator::count);
            if tasks + pending.len() > self.counted {
                return Some(self.counted);
            }
            pending.extend(kernel::children(pid));
        }
        None
    }
}

/// How many tasks there are now: the 512 of `0.1 0.2 0.3 2/512 9000`.
fn on_machine() -> Option<usize> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    let (_, from_count) = load.split_once('/')?;
    let (count, _) = from_count.split_once(' ')?;
    count.parse().ok().filter(|&tasks| tasks > 0)
}
