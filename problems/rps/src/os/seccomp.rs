//! The system calls that a seat may make. Any other kills it with SIGSYS.

use std::io;

use libc::c_long;
use seccompiler::SeccompAction::{self, Allow, Errno, KillProcess};
use seccompiler::{BpfProgram, SeccompFilter};

/// For the mailbox, `exit`, `malloc` and `qsort`. A seat has no descriptor that it could map.
const ALLOWED: &[c_long] = &[
    libc::SYS_sched_yield,
    libc::SYS_futex,
    libc::SYS_restart_syscall,
    libc::SYS_exit_group,
    libc::SYS_brk,
    libc::SYS_mmap,
    libc::SYS_munmap,
    libc::SYS_sysinfo,
];

/// The C library makes these on its own, mostly on its way to abort over a damaged heap. They
/// fail instead of killing, so that the crash is not reported as output.
const REFUSED: &[c_long] = &[
    // It would let a seat stretch its mailbox over the others in the file.
    libc::SYS_mremap,
    libc::SYS_madvise,
    libc::SYS_writev,
    libc::SYS_rt_sigprocmask,
    libc::SYS_rt_sigaction,
    libc::SYS_getpid,
    libc::SYS_gettid,
    libc::SYS_tgkill,
    libc::SYS_getrandom,
    libc::SYS_clock_gettime,
    libc::SYS_prctl,
    // With `prctl`, it installs the second filter.
    libc::SYS_seccomp,
];

/// A filter has two answers and there are three, so it takes two. The kernel obeys the stricter.
pub struct Filters([BpfProgram; 2]);

impl Filters {
    pub fn new() -> io::Result<Self> {
        let kill = filter(&[ALLOWED, REFUSED].concat(), Allow, KillProcess);
        let refuse = filter(REFUSED, Errno(libc::EPERM as u32), Allow);
        Ok(Self([kill.map_err(io::Error::other)?, refuse.map_err(io::Error::other)?]))
    }

    pub fn install(&self) -> io::Result<()> {
        self.0
            .iter()
            .try_for_each(|filter| seccompiler::apply_filter(filter).map_err(io::Error::other))
    }
}

fn filter(
    calls: &[c_long],
    listed: SeccompAction,
    other: SeccompAction,
) -> Result<BpfProgram, seccompiler::BackendError> {
    let rules = calls.iter().map(|&call| (call, Vec::new())).collect();
    SeccompFilter::new(rules, other, listed, std::env::consts::ARCH.try_into()?)?.try_into()
}
