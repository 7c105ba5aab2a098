//! The system calls that a seat may make. Any other kills it with SIGSYS.

use std::collections::BTreeMap;

use libc::c_long;
use seccompiler::SeccompAction::{self, Allow, Errno, KillProcess};
use seccompiler::SeccompCmpOp::{self, Eq, Le};
use seccompiler::{
    BpfProgram, Result, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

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
];

/// Refused likewise, but by their first argument, since the server needs their other uses.
const PARTLY_REFUSED: [(c_long, SeccompCmpOp, libc::c_int); 2] =
    [(libc::SYS_clock_gettime, Le, libc::CLOCK_BOOTTIME), (libc::SYS_prctl, Eq, libc::PR_SET_VMA)];

type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

/// What a seat adds to the filter that it inherits from its server.
pub struct SeatFilter(BpfProgram);

impl SeatFilter {
    /// A filter has two answers and there are three. Installing one is costly, so the server takes
    /// on the refusals here, once. The kernel obeys the stricter of the two.
    pub fn prepare() -> Result<Self> {
        let mut rules: Rules = REFUSED.iter().map(|&call| (call, Vec::new())).collect();
        for (call, test, value) in PARTLY_REFUSED {
            let condition = SeccompCondition::new(0, SeccompCmpArgLen::Dword, test, value as u64)?;
            rules.insert(call, vec![SeccompRule::new(vec![condition])?]);
        }
        seccompiler::apply_filter(&compile(rules.clone(), Errno(libc::EPERM as u32), Allow)?)?;
        rules.extend(ALLOWED.iter().map(|&call| (call, Vec::new())));
        compile(rules, Allow, KillProcess).map(Self)
    }

    pub fn install(&self) -> Result<()> {
        seccompiler::apply_filter(&self.0)
    }
}

fn compile(rules: Rules, listed: SeccompAction, other: SeccompAction) -> Result<BpfProgram> {
    Ok(SeccompFilter::new(rules, other, listed, std::env::consts::ARCH.try_into()?)?.try_into()?)
}
