//! Which system calls a sandboxed program may make: seccomp's filters.
//!
//! What is not listed fails with ENOSYS, so a runtime falls back as it does on an older kernel.
//! Left out on purpose: sockets, tracing, io_uring, namespaces, shared memory that outlives a
//! process, and what Landlock does not govern, such as a file's mode, owner, times and attributes.

use std::collections::BTreeMap;
use std::{env, io};

use linux_raw_sys::general::*;
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule};

/// In a filter, this stands for the id of the process that takes it on. No real id is as large.
pub const OWN_ID: u32 = 0x7fff_fff1;

#[rustfmt::skip]
const HARMLESS: &[u32] = &[
    // Files, which Landlock governs by their paths.
    __NR_read, __NR_readv, __NR_pread64, __NR_preadv, __NR_preadv2, __NR_write, __NR_writev,
    __NR_pwrite64, __NR_pwritev, __NR_pwritev2, __NR_lseek, __NR_close, __NR_close_range, __NR_dup,
    __NR_dup3, __NR_pipe2, __NR_sendfile, __NR_splice, __NR_copy_file_range, __NR_fadvise64,
    __NR_ftruncate, __NR_fsync, __NR_fdatasync, __NR_flock, __NR_fstat, __NR_newfstatat, __NR_statx,
    __NR_statfs, __NR_fstatfs, __NR_faccessat, __NR_faccessat2, __NR_readlinkat, __NR_getdents64,
    __NR_getcwd, __NR_chdir, __NR_fchdir, __NR_mkdirat, __NR_unlinkat, __NR_renameat,
    __NR_renameat2, __NR_linkat, __NR_umask,
    // Memory.
    __NR_brk, __NR_mmap, __NR_munmap, __NR_mremap, __NR_mprotect, __NR_madvise, __NR_msync,
    __NR_mincore, __NR_membarrier,
    // Waiting, and talking over a pair of sockets.
    __NR_futex, __NR_ppoll, __NR_pselect6, __NR_epoll_create1, __NR_epoll_ctl, __NR_epoll_pwait,
    __NR_eventfd2, __NR_nanosleep, __NR_clock_nanosleep, __NR_sched_yield, __NR_restart_syscall,
    __NR_sendto, __NR_recvfrom, __NR_sendmsg, __NR_recvmsg, __NR_shutdown, __NR_getsockname,
    __NR_getsockopt, __NR_setsockopt,
    // Processes and threads.
    __NR_execve, __NR_exit, __NR_exit_group, __NR_wait4, __NR_waitid, __NR_set_tid_address,
    __NR_set_robust_list, __NR_rseq, __NR_getrlimit,
    // Signals and timers. Landlock, or a second filter, says who may be sent one.
    __NR_kill, __NR_tkill, __NR_tgkill, __NR_rt_sigaction, __NR_rt_sigprocmask, __NR_rt_sigreturn,
    __NR_rt_sigsuspend, __NR_rt_sigpending, __NR_rt_sigtimedwait, __NR_sigaltstack, __NR_getitimer,
    __NR_setitimer, __NR_timer_create, __NR_timer_settime, __NR_timer_gettime, __NR_timer_delete,
    __NR_timerfd_create, __NR_timerfd_settime,
    // Questions.
    __NR_getpid, __NR_gettid, __NR_getppid, __NR_getpgid, __NR_getsid, __NR_getuid, __NR_geteuid,
    __NR_getgid, __NR_getegid, __NR_getresuid, __NR_getresgid, __NR_getgroups, __NR_capget,
    __NR_getrusage, __NR_times, __NR_getpriority, __NR_sched_getaffinity, __NR_sched_getparam,
    __NR_sched_getscheduler, __NR_sched_get_priority_min, __NR_sched_get_priority_max, __NR_getcpu,
    __NR_uname, __NR_sysinfo, __NR_getrandom, __NR_clock_gettime, __NR_clock_getres,
    __NR_gettimeofday,
    // With no capabilities, these can only give something up.
    __NR_setrlimit, __NR_setresuid, __NR_setresgid, __NR_seccomp, __NR_landlock_restrict_self,
];

/// The forms that newer processors do without.
#[rustfmt::skip]
#[cfg(target_arch = "x86_64")]
const HARMLESS_OLD: &[u32] = &[
    __NR_creat, __NR_stat, __NR_lstat, __NR_access, __NR_readlink, __NR_getdents, __NR_mkdir,
    __NR_rmdir, __NR_unlink, __NR_rename, __NR_link, __NR_dup2, __NR_pipe, __NR_poll, __NR_select,
    __NR_epoll_create, __NR_epoll_wait, __NR_pause, __NR_alarm, __NR_time, __NR_fork, __NR_vfork,
    __NR_getpgrp, __NR_arch_prctl,
];

/// A call matches if all the conditions of any one alternative hold, or if it has no alternatives.
type Calls = Vec<(u32, Vec<Vec<SeccompCondition>>)>;

fn argument(index: u8, test: SeccompCmpOp, value: impl TryInto<u32>) -> SeccompCondition {
    let value = value.try_into().ok().expect("the value fits in an int");
    SeccompCondition::new(index, Dword, test, value.into()).expect("a call has six arguments")
}

fn one_of<T: TryInto<u32> + Copy>(index: u8, values: &[T]) -> Vec<Vec<SeccompCondition>> {
    values.iter().map(|&value| vec![argument(index, Eq, value)]).collect()
}

/// Allows `O_TRUNC` only in opening for writing, since before its third version Landlock lets a
/// file that is opened for reading be truncated. `flags` is the index of that argument.
fn opening(flags: u8) -> Vec<Vec<SeccompCondition>> {
    let tests = [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)];
    tests.map(|(mask, value)| vec![argument(flags, MaskedEq(mask.into()), value)]).into()
}

fn allowed(password: u64) -> Calls {
    let namespaces = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET;
    // These have the kernel signal a process, or hold up whoever opens the file next.
    let not_owning = [F_SETOWN, F_SETOWN_EX, F_SETLEASE].map(|command| argument(1, Ne, command));
    // Our own child passes the password in an argument that the call ignores.
    let knows_password = || Vec::from_iter(SeccompCondition::new(2, Qword, Eq, password));
    let ioctls = [libc::TCGETS, libc::FIONREAD, libc::FIONBIO, libc::FIOCLEX, libc::FIONCLEX];
    // A datagram could be sent to any named socket.
    let streams = [libc::SOCK_STREAM, libc::SOCK_SEQPACKET];
    let prctls =
        [libc::PR_SET_NAME, libc::PR_GET_NAME, libc::PR_SET_NO_NEW_PRIVS, libc::PR_SET_VMA];

    let mut calls = vec![
        (__NR_openat, opening(2)),
        (__NR_clone, vec![vec![argument(0, MaskedEq(namespaces.into()), 0)], knows_password()]),
        (__NR_fcntl, vec![not_owning.into()]),
        (__NR_ioctl, one_of(1, &ioctls)),
        (__NR_prctl, one_of(0, &prctls)),
        (__NR_prlimit64, one_of(0, &[0])),
        (__NR_socketpair, streams.map(|kind| vec![argument(1, MaskedEq(0xf), kind)]).into()),
        (__NR_setpgid, vec![knows_password()]),
    ];
    calls.extend(HARMLESS.iter().map(|&call| (call, Vec::new())));
    #[cfg(target_arch = "x86_64")]
    {
        calls.extend(HARMLESS_OLD.iter().map(|&call| (call, Vec::new())));
        calls.push((__NR_open, opening(1)));
    }
    calls
}

fn filter(calls: Calls, matching: SeccompAction, other: SeccompAction) -> BpfProgram {
    let compile = || {
        let mut rules = BTreeMap::new();
        for (call, alternatives) in calls {
            let alternatives = alternatives.into_iter().map(SeccompRule::new);
            rules.insert(call.into(), alternatives.collect::<Result<_, _>>()?);
        }
        SeccompFilter::new(rules, other, matching, env::consts::ARCH.try_into()?)?.try_into()
    };
    compile().expect("the rules are valid, and the processor is one that seccompiler knows")
}

pub fn has_seccomp() -> bool {
    // SAFETY: this option takes no arguments.
    unsafe { libc::prctl(libc::PR_GET_SECCOMP) >= 0 }
}

/// Binds the calling thread, and all that it starts.
pub fn restrict(password: u64) -> io::Result<()> {
    let refusal = SeccompAction::Errno(libc::ENOSYS as u32);
    seccompiler::apply_filter(&filter(allowed(password), SeccompAction::Allow, refusal))
        .map_err(io::Error::other)
}

/// Answers that build tools can live with. The newer of two filters chooses the error.
pub fn for_builds() -> [BpfProgram; 2] {
    let answer = |calls: &[u32], error: i32| {
        let calls = calls.iter().map(|&call| (call, Vec::new())).collect();
        filter(calls, SeccompAction::Errno(error as u32), SeccompAction::Allow)
    };
    // A script stops if `chmod +x` or `touch` fails, so they succeed in doing nothing.
    let ignored = [
        __NR_fchmod,
        __NR_fchmodat,
        __NR_utimensat,
        #[cfg(target_arch = "x86_64")]
        __NR_chmod,
    ];
    // This could fill a disk at once. Linkers do without it where a file system lacks it.
    [answer(&ignored, 0), answer(&[__NR_fallocate], libc::EOPNOTSUPP)]
}

/// For a Landlock that cannot keep signals in: only the first process, or the whole group, may be
/// sent one.
pub fn signals_to_self_only() -> BpfProgram {
    let to_others = || vec![vec![argument(0, Ne, 0), argument(0, Ne, OWN_ID)]];
    let calls = [__NR_kill, __NR_tkill, __NR_tgkill].map(|call| (call, to_others())).into();
    filter(calls, SeccompAction::Errno(libc::EPERM as u32), SeccompAction::Allow)
}
