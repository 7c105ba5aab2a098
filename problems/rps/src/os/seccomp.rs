//! The system calls that a seat may make. Any other kills it with SIGSYS.

use std::io;
use std::mem::offset_of;

use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W, c_long, sock_filter};

use super::check;

// The kernel's AUDIT_ARCH value. Another ABI numbers its calls differently, so it is barred.
#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: u32 = 0xC000_003E;
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: u32 = 0xC000_00B7;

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
];

pub fn install() -> io::Result<()> {
    let step = |code: u32, k, jt, jf| sock_filter { code: code as u16, jt, jf, k };
    let load = |offset: usize| step(BPF_LD | BPF_W | BPF_ABS, offset as u32, 0, 0);
    let skip_if = |value, steps: usize| step(BPF_JMP | BPF_JEQ, value, steps as u8, 0);
    let answer = |action| step(BPF_RET, action, 0, 0);

    let mut filter = vec![
        load(offset_of!(libc::seccomp_data, arch)),
        skip_if(ARCHITECTURE, 1),
        answer(libc::SECCOMP_RET_KILL_PROCESS),
        load(offset_of!(libc::seccomp_data, nr)),
    ];
    let calls = ALLOWED.len() + REFUSED.len();
    for (index, &call) in ALLOWED.iter().chain(REFUSED).enumerate() {
        let to_allow = calls - index;
        filter.push(skip_if(call as u32, to_allow + usize::from(index >= ALLOWED.len())));
    }
    filter.push(answer(libc::SECCOMP_RET_KILL_PROCESS));
    filter.push(answer(libc::SECCOMP_RET_ALLOW));
    filter.push(answer(libc::SECCOMP_RET_ERRNO | libc::EPERM as u32));

    let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr() };
    // SAFETY: `program` describes `filter`, and the kernel copies both during the call.
    unsafe {
        check(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))?;
        check(libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER, &program))?;
    }
    Ok(())
}
