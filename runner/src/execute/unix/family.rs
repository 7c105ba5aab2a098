//! A program's processes taken together: finding, measuring and killing them.

use std::collections::BTreeMap;
use std::thread;
use std::time::{Duration, Instant};

use super::calls::{self, Ended, LiveProcess, Pid, Reaped};
use super::kernel;
use crate::base::units::Bytes;
use crate::execute::meter::Measurement;

pub fn own_children() -> Vec<Pid> {
    kernel::children(std::process::id() as Pid)
}

/// Parents come before their children: measured in that order, a child that its parent reaps
/// meanwhile is not counted twice.
pub fn with_descendants(mut family: Vec<Pid>) -> Vec<Pid> {
    let mut next = 0;
    while let Some(&pid) = family.get(next) {
        family.extend(kernel::children(pid));
        next += 1;
    }
    family
}

/// Collects the children that have ended, and says whether any are left.
pub fn reap(mut on_ended: impl FnMut(Ended)) -> bool {
    loop {
        match calls::reap() {
            Reaped::Child(ended) => on_ended(ended),
            Reaped::NoneEnded => return true,
            Reaped::NoChildren => return false,
        }
    }
}

/// Killing a process makes its children ours, so this repeats until there are none.
pub fn kill_descendants(mut on_ended: impl FnMut(Ended)) {
    while reap(&mut on_ended) {
        with_descendants(own_children()).into_iter().for_each(calls::kill);
        thread::sleep(Duration::from_micros(500));
    }
}

/// Adds up the CPU time of a program's processes, in two ways that can only fall short.
///
/// The kernel hands a child's time to the parent that waits for it, which is exact. But it drops
/// the time of a child whose parent ignores SIGCHLD, so we also keep what we saw each one use.
#[derive(Default)]
pub struct Accounts {
    /// The time of the processes that we have waited for ourselves.
    pub reaped: Duration,
    /// Each process's own time when it was last measured.
    last_seen: BTreeMap<Pid, Duration>,
    /// All the time that we have seen any of them use.
    seen: Duration,
    /// When a new process was last found.
    last_birth: Option<Instant>,
}

impl Accounts {
    pub fn measure(&mut self, family: &[Pid]) -> Measurement {
        let statuses: Vec<_> =
            family.iter().filter_map(|&pid| Some((pid, kernel::status(pid)?))).collect();
        let mut handed_on = self.reaped;
        for (pid, status) in &statuses {
            handed_on += status.own_cpu + status.children_cpu;
            let before = self.last_seen.insert(*pid, status.own_cpu);
            if before.is_none() && self.last_seen.len() > 1 {
                self.last_birth = Some(Instant::now());
            }
            // Less than before means a new process with an old id.
            let since = before.and_then(|before| status.own_cpu.checked_sub(before));
            self.seen += since.unwrap_or(status.own_cpu);
        }
        Measurement {
            cpu: handed_on.max(self.seen),
            memory: combined_memory(&statuses),
            is_runnable: statuses.iter().any(|(_, status)| status.is_runnable),
        }
    }

    pub fn has_seen(&self, pid: Pid) -> bool {
        self.last_seen.contains_key(&pid)
    }

    /// Processes are coming and going, and would be missed between two ordinary measurements.
    pub fn is_changing(&self) -> bool {
        self.last_birth.is_some_and(|then| then.elapsed() < Duration::from_millis(20))
    }
}

/// The memory of several processes, counting the pages that they share once.
fn combined_memory(statuses: &[(Pid, LiveProcess)]) -> Bytes {
    /// Beside its program, a wrapper such as a shell is not worth the slower measurement.
    const NEGLIGIBLE: Bytes = Bytes::mib(8);
    let sizes = statuses.iter().map(|(_, status)| status.memory.0);
    let largest = sizes.clone().max().unwrap_or(0);
    if sizes.sum::<u64>() - largest < NEGLIGIBLE.0 {
        return Bytes(largest);
    }
    let shares = statuses.iter().filter_map(|&(pid, _)| kernel::unshared_memory(pid));
    Bytes(shares.map(|share| share.0).sum::<u64>().max(largest))
}
