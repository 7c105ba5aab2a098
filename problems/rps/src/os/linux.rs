//! Linux: futexes, seccomp, Landlock and processor affinity.

use std::ffi::CString;
use std::fs::File;
use std::os::fd::FromRawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU32;
use std::time::Duration;
use std::{io, mem, ptr};

use landlock::{AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, path_beneath_rules};

use super::seccomp::SeatFilter;
use super::{check, limit};
use crate::budget;

/// Sleeps until `word` is woken, unless it no longer holds `seen`. It may return early.
pub fn wait(word: &AtomicU32, seen: u32, timeout: Option<Duration>) {
    let timeout = timeout.map(|timeout| libc::timespec {
        tv_sec: timeout.as_secs() as _,
        tv_nsec: timeout.subsec_nanos() as _,
    });
    let timeout = timeout.as_ref().map_or(ptr::null(), ptr::from_ref);
    // SAFETY: the word and the timeout outlive the call, which only reads them.
    unsafe { libc::syscall(libc::SYS_futex, word.as_ptr(), libc::FUTEX_WAIT, seen, timeout) };
}

pub fn wake(word: &AtomicU32) {
    // SAFETY: the kernel uses the address as a key and nothing more.
    unsafe { libc::syscall(libc::SYS_futex, word.as_ptr(), libc::FUTEX_WAKE, 1) };
}

/// A nameless file for processes to map.
pub fn shared_file() -> io::Result<File> {
    // SAFETY: the name is a C string, and nothing else owns the new descriptor.
    unsafe { Ok(File::from_raw_fd(check(libc::memfd_create(c"rps".as_ptr(), libc::MFD_CLOEXEC))?)) }
}

/// Whether the file system forbids loading code from `folder`.
pub fn is_noexec(folder: &Path) -> bool {
    let Ok(path) = CString::new(folder.as_os_str().as_bytes()) else {
        return false;
    };
    // SAFETY: zeros are a valid `statvfs`, and both pointers are live.
    unsafe {
        let mut status: libc::statvfs = mem::zeroed();
        libc::statvfs(path.as_ptr(), &mut status) == 0 && status.f_flag & libc::ST_NOEXEC != 0
    }
}

/// The CPU time of a child that has not been reaped.
pub fn cpu_time(pid: libc::pid_t) -> Option<Duration> {
    let mut clock = 0;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: both out-pointers are live.
    let read = unsafe {
        libc::clock_getcpuclockid(pid, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// Keeps this thread, and the processes that it starts, on one of the cores that it may use.
pub fn pin_to_core(index: usize) {
    // SAFETY: zeros are an empty set, every core is below its size, and the size given is its own.
    unsafe {
        let mut set: libc::cpu_set_t = mem::zeroed();
        if libc::sched_getaffinity(0, size_of_val(&set), &mut set) != 0 {
            return;
        }
        let all = 0..libc::CPU_SETSIZE as usize;
        let cores: Vec<_> = all.filter(|&core| libc::CPU_ISSET(core, &set)).collect();
        libc::CPU_ZERO(&mut set);
        // Under a quota of two cores in sixty, tournaments must not all take the first two.
        let turn = std::process::id() as usize + index;
        libc::CPU_SET(cores[turn % cores.len()], &mut set);
        libc::sched_setaffinity(0, size_of_val(&set), &set);
    }
}

/// Makes orphaned descendants our children, so that we can wait until they are gone.
pub fn adopt_orphans() {
    // SAFETY: the call takes no pointer.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) };
}

/// Turns off address randomisation from the next `exec`: a player's stray values then repeat.
pub fn fix_addresses() {
    // SAFETY: the call takes no pointer, and is async-signal-safe.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
}

/// Loads the maths library once, so that no seat has to.
pub fn preload_libraries() {
    // SAFETY: the name is a C string, and the library is the system's.
    unsafe { libc::dlopen(c"libm.so.6".as_ptr(), libc::RTLD_NOW) };
}

/// Lets this thread, and the processes that it starts, read no file but those in or under `paths`.
/// It does nothing on a kernel without Landlock.
pub fn read_only_from(paths: &[PathBuf]) -> io::Result<()> {
    let restrict = || {
        Ruleset::default()
            .handle_access(AccessFs::ReadFile)?
            .create()?
            .add_rules(path_beneath_rules(paths, AccessFs::ReadFile))?
            .restrict_self()
    };
    restrict().map(drop).map_err(io::Error::other)
}

/// What a server prepares once, and each of its seats enters.
pub struct Sandbox {
    server: libc::pid_t,
    /// `None` if the kernel has no seccomp, which each seat then reports.
    filter: Option<SeatFilter>,
}

impl Sandbox {
    pub fn prepare() -> Self {
        Self { server: std::process::id() as libc::pid_t, filter: SeatFilter::prepare().ok() }
    }

    /// Makes this process die with the server, and bars it from all but computing.
    pub fn enter(&self) -> io::Result<()> {
        // SAFETY: none of these calls takes a pointer.
        unsafe {
            check(libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL))?;
            if libc::getppid() != self.server {
                libc::_exit(0);
            }
            // A crash must not start the system's crash reporter, which ignores RLIMIT_CORE.
            check(libc::prctl(libc::PR_SET_DUMPABLE, 0))?;
        }
        // The runtime counts allocations exactly. This stops a player that goes around it.
        limit(libc::RLIMIT_AS as _, 2 * budget::MEMORY);
        self.filter.as_ref().ok_or(io::ErrorKind::Unsupported)?.install().map_err(io::Error::other)
    }
}
