//! Safe wrappers around the calls on processes that std lacks, where Linux and macOS agree.

use std::ffi::CString;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;
use std::{io, mem, ptr};

use crate::base::units::Bytes;

pub type Pid = libc::pid_t;

const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// A live process, as the kernel sees it.
pub struct LiveProcess {
    pub own_cpu: Duration,
    /// That of the children that it has waited for.
    pub children_cpu: Duration,
    pub memory: Bytes,
    pub is_runnable: bool,
}

/// A child that has ended. The figures include the children that it waited for.
pub struct Ended {
    pub pid: Pid,
    pub status: ExitStatus,
    pub cpu: Duration,
    pub peak_memory: Bytes,
}

pub enum Reaped {
    Child(Ended),
    NoneEnded,
    NoChildren,
}

/// Collects one child that has ended, without waiting.
pub fn reap() -> Reaped {
    let mut status = 0;
    // SAFETY: `rusage` is all integers, so zeroes are valid; both pointers outlive the call.
    let (pid, usage) = unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        (libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage), usage)
    };
    let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
    match pid {
        0 => Reaped::NoneEnded,
        ..0 => Reaped::NoChildren,
        _ => Reaped::Child(Ended {
            pid,
            status: ExitStatus::from_raw(status),
            cpu: time(usage.ru_utime) + time(usage.ru_stime),
            peak_memory: Bytes(usage.ru_maxrss as u64 * MAXRSS_UNIT),
        }),
    }
}

pub fn wait_for(child: Pid) {
    // SAFETY: the status may be null.
    unsafe { libc::waitpid(child, ptr::null_mut(), 0) };
}

/// Returns the child's id in the parent, and nothing in the child.
///
/// # Safety
/// The process must have one thread: a lock that another held would never be released.
pub unsafe fn fork() -> io::Result<Option<Pid>> {
    // SAFETY: the caller has promised it.
    match unsafe { libc::fork() } {
        ..0 => Err(io::Error::last_os_error()),
        0 => Ok(None),
        child => Ok(Some(child)),
    }
}

/// The process group of a process that has not been reaped.
pub fn group_of(pid: Pid) -> Option<Pid> {
    // SAFETY: takes no pointers.
    Some(unsafe { libc::getpgid(pid) }).filter(|&group| group > 0)
}

pub fn kill(pid: Pid) {
    assert!(pid > 1, "not the id of a child");
    // SAFETY: takes no pointers. Failure means that the process is already gone.
    unsafe { libc::kill(pid, libc::SIGKILL) };
}

/// A limit that children inherit.
#[derive(Clone, Copy)]
pub enum Resource {
    Stack,
    FileSize,
    CoreSize,
}

/// Sets a limit of this process, as far as the hard limit allows.
pub fn set_limit(resource: Resource, wanted: Bytes) {
    let resource = match resource {
        Resource::Stack => libc::RLIMIT_STACK,
        Resource::FileSize => libc::RLIMIT_FSIZE,
        Resource::CoreSize => libc::RLIMIT_CORE,
    };
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` outlives both calls.
    unsafe {
        if libc::getrlimit(resource, &mut limit) == 0 {
            limit.rlim_cur = limit.rlim_max.min(wanted.0 as libc::rlim_t);
            libc::setrlimit(resource, &limit);
        }
    }
}

pub fn machine_memory() -> Bytes {
    Bytes(sysconf(libc::_SC_PHYS_PAGES).saturating_mul(sysconf(libc::_SC_PAGESIZE)))
}

pub fn sysconf(name: i32) -> u64 {
    // SAFETY: takes no pointers.
    unsafe { libc::sysconf(name) as u64 }
}

pub fn make_named_pipe(path: &Path) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: the path ends in a zero, and outlives the call.
    match unsafe { libc::mkfifo(path.as_ptr(), 0o600) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

pub fn disk_is_full(path: &Path) -> bool {
    let Ok(path) = CString::new(path.as_os_str().as_bytes()) else { return false };
    // SAFETY: `statvfs` is all integers, so zeroes are valid; both pointers outlive the call.
    unsafe {
        let mut disk: libc::statvfs = mem::zeroed();
        libc::statvfs(path.as_ptr(), &mut disk) == 0 && disk.f_blocks > 0 && disk.f_bavail == 0
    }
}
