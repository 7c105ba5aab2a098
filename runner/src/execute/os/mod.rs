//! Safe wrappers around the system calls that std lacks. All of the runner's `unsafe` is here.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod native;

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
compile_error!("the runner needs Linux or macOS; on Windows, use WSL");

use std::ffi::CString;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::Duration;
use std::{io, mem};

pub use native::{
    LIBRARY_PATH, adopt_orphans, children, own_executable, sample, shed_memory, time_queued,
    unshared_memory, widen_pipe,
};

use crate::base::units::Bytes;
use crate::model::End;

pub type Pid = libc::pid_t;

/// One process's use of the machine. `cpu` includes the children that it has waited for.
#[derive(Clone, Copy)]
pub struct Sample {
    pub cpu: Duration,
    pub memory: Bytes,
}

pub enum Reaped {
    /// The sample's memory is the peak.
    Child(Pid, End, Sample),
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
    match pid {
        0 => return Reaped::NoneEnded,
        ..0 => return Reaped::NoChildren,
        _ => {}
    }
    let end = if libc::WIFEXITED(status) {
        End::Exit(libc::WEXITSTATUS(status))
    } else {
        End::Signal(libc::WTERMSIG(status))
    };
    let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
    let cpu = time(usage.ru_utime) + time(usage.ru_stime);
    let memory = Bytes(usage.ru_maxrss as u64 * native::MAXRSS_UNIT);
    Reaped::Child(pid, end, Sample { cpu, memory })
}

pub fn kill(pid: Pid) {
    assert!(pid > 1, "not the id of a child");
    // SAFETY: takes no pointers. Failure means that the process is already gone.
    unsafe { libc::kill(pid, libc::SIGKILL) };
}

pub fn signal_group(leader: Pid, signal: i32) {
    assert!(leader > 1, "not the id of a child");
    // SAFETY: takes no pointers. Failure means that the group is already empty.
    unsafe { libc::killpg(leader, signal) };
}

/// Sets the limits that the next child inherits, as far as the hard limits allow.
pub fn limit_children(stack: Bytes, file_size: Bytes) {
    let limits =
        [(libc::RLIMIT_STACK, stack.0), (libc::RLIMIT_FSIZE, file_size.0), (libc::RLIMIT_CORE, 0)];
    for (resource, wanted) in limits {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: `limit` outlives both calls.
        unsafe {
            if libc::getrlimit(resource, &mut limit) == 0 {
                limit.rlim_cur = limit.rlim_max.min(wanted as libc::rlim_t);
                libc::setrlimit(resource, &limit);
            }
        }
    }
}

pub fn set_nonblocking(pipe: &impl AsFd) -> io::Result<()> {
    // SAFETY: the descriptor is borrowed, so it is open; the argument is an integer.
    match unsafe { libc::fcntl(pipe.as_fd().as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Something to wait for.
#[derive(Clone, Copy)]
pub enum Await<'a> {
    Readable(BorrowedFd<'a>),
    Writable(BorrowedFd<'a>),
    Nothing,
}

/// Waits until something is ready, a signal comes or the time is up, and says which are ready.
pub fn poll<const N: usize>(awaited: [Await; N], timeout: Duration) -> io::Result<[bool; N]> {
    let mut fds = awaited.map(|awaited| {
        let (fd, events) = match awaited {
            Await::Readable(fd) => (fd.as_raw_fd(), libc::POLLIN),
            Await::Writable(fd) => (fd.as_raw_fd(), libc::POLLOUT),
            Await::Nothing => (-1, 0),
        };
        libc::pollfd { fd, events, revents: 0 }
    });
    let milliseconds = timeout.as_micros().div_ceil(1000) as i32;
    // SAFETY: the pointer and the length describe `fds`.
    if unsafe { libc::poll(fds.as_mut_ptr(), N as libc::nfds_t, milliseconds) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(fds.map(|fd| fd.revents != 0))
}

pub fn disk_is_full(path: &Path) -> bool {
    let Ok(path) = CString::new(path.as_os_str().as_bytes()) else { return false };
    // SAFETY: `statvfs` is all integers, so zeroes are valid; both pointers outlive the call.
    unsafe {
        let mut disk: libc::statvfs = mem::zeroed();
        libc::statvfs(path.as_ptr(), &mut disk) == 0 && disk.f_blocks > 0 && disk.f_bavail == 0
    }
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}
