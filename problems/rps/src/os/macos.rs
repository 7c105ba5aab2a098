//! macOS, which has no seccomp and no processor affinity.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU32;
use std::time::Duration;
use std::{io, mem};

use super::limit;

// The system's futexes, which its C++ library is built on. Their public names need macOS 14.4.
unsafe extern "C" {
    fn __ulock_wait(operation: u32, address: *mut c_void, value: u64, micros: u32) -> c_int;
    fn __ulock_wake(operation: u32, address: *mut c_void, value: u64) -> c_int;
    /// Writes the numerator and denominator that turn clock ticks into nanoseconds.
    fn mach_timebase_info(ratio: *mut [u32; 2]) -> c_int;
}
const COMPARE_AND_WAIT_SHARED: u32 = 3;

/// Sleeps until `word` is woken, unless it no longer holds `seen`. It may return early.
pub fn wait(word: &AtomicU32, seen: u32, timeout: Option<Duration>) {
    // Zero means no timeout.
    let micros = timeout.map_or(0, |timeout| timeout.as_micros().max(1) as u32);
    // SAFETY: the word outlives the call, which only reads it.
    unsafe { __ulock_wait(COMPARE_AND_WAIT_SHARED, word.as_ptr().cast(), seen.into(), micros) };
}

pub fn wake(word: &AtomicU32) {
    // SAFETY: the kernel uses the address as a key and nothing more.
    unsafe { __ulock_wake(COMPARE_AND_WAIT_SHARED, word.as_ptr().cast(), 0) };
}

/// A nameless file for processes to map.
pub fn shared_file() -> io::Result<File> {
    tempfile::tempfile()
}

/// The CPU time of a child that has not been reaped.
pub fn cpu_time(pid: libc::pid_t) -> Option<Duration> {
    let mut ratio = [1, 1];
    // SAFETY: zeros are a valid record, it is of the version asked for, and `ratio` is live.
    let usage = unsafe {
        let mut usage: libc::rusage_info_v0 = mem::zeroed();
        mach_timebase_info(&mut ratio);
        let result = libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V0, (&raw mut usage).cast());
        (result == 0).then_some(usage)?
    };
    let ticks = usage.ri_user_time + usage.ri_system_time;
    Some(Duration::from_nanos(ticks * u64::from(ratio[0]) / u64::from(ratio[1])))
}

pub struct Sandbox;

impl Sandbox {
    pub fn prepare() -> Self {
        Self
    }

    /// Leaves this process unable to open a file or start a process.
    pub fn enter(&self) -> io::Result<()> {
        limit(libc::RLIMIT_NOFILE, 0);
        limit(libc::RLIMIT_NPROC, 0);
        Ok(())
    }
}

// These have no counterpart here, and a tournament is correct without them.
pub fn is_noexec(_folder: &Path) -> bool {
    false
}
pub fn read_only_from(_paths: &[PathBuf]) -> io::Result<()> {
    Ok(())
}
pub fn pin_to_core(_index: usize) {}
pub fn adopt_orphans() {}
pub fn fix_addresses() {}
pub fn preload_libraries() {}
