//! macOS: libproc measures processes. With no subreaper, a descendant that leaves both its
//! parent and its process group is out of reach.

use std::os::fd::AsFd;
use std::path::PathBuf;
use std::time::Duration;
use std::{io, mem};

use super::calls::{LiveProcess, Pid};
use crate::base::units::Bytes;

unsafe extern "C" {
    /// Fills in the numerator and the denominator that turn clock ticks into nanoseconds.
    fn mach_timebase_info(ratio: *mut [u32; 2]) -> libc::c_int;
}

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

pub fn die_with_parent() {}

pub fn map_code_sparingly() {}

/// A spawned child starts with a peak of its own here.
pub fn shed_memory() {}

pub fn widen_pipe(_: &impl AsFd) {}

pub fn poll(fds: &mut [libc::pollfd], timeout: Option<Duration>) -> i32 {
    let milliseconds = timeout.map_or(-1, |timeout| timeout.as_micros().div_ceil(1000) as i32);
    // SAFETY: the pointer and the length describe `fds`.
    unsafe { libc::poll(fds.as_mut_ptr(), fds.len() as libc::nfds_t, milliseconds) }
}

pub fn children(parent: Pid) -> Vec<Pid> {
    let mut pids: [Pid; 1024] = [0; 1024];
    let size = mem::size_of_val(&pids) as libc::c_int;
    // SAFETY: the pointer and the size in bytes describe `pids`.
    unsafe { libc::proc_listchildpids(parent, pids.as_mut_ptr().cast(), size) };
    pids.into_iter().take_while(|&pid| pid > 0).collect()
}

pub fn status(pid: Pid) -> Option<LiveProcess> {
    let usage = usage(pid)?;
    let mut ratio = [1, 1];
    // SAFETY: the C struct is two `u32`s, and `ratio` outlives the call.
    unsafe { mach_timebase_info(&mut ratio) };
    let time = |ticks| Duration::from_nanos(ticks) * ratio[0] / ratio[1];
    Some(LiveProcess {
        own_cpu: time(usage.ri_user_time + usage.ri_system_time),
        children_cpu: time(usage.ri_child_user_time + usage.ri_child_system_time),
        memory: Bytes(usage.ri_resident_size),
        is_runnable: is_runnable(pid),
    })
}

pub fn unshared_memory(pid: Pid) -> Option<Bytes> {
    usage(pid).map(|usage| Bytes(usage.ri_phys_footprint))
}

fn is_runnable(pid: Pid) -> bool {
    let size = size_of::<libc::proc_taskinfo>() as libc::c_int;
    // SAFETY: the struct is all integers, and is the one that this flavour of the call fills.
    unsafe {
        let mut task: libc::proc_taskinfo = mem::zeroed();
        libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size);
        task.pti_numrunning > 0
    }
}

fn usage(pid: Pid) -> Option<libc::rusage_info_v2> {
    // SAFETY: the struct is all integers, and is the one that this flavour of the call fills.
    unsafe {
        let mut usage: libc::rusage_info_v2 = mem::zeroed();
        let status = libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V2, (&raw mut usage).cast());
        (status == 0).then_some(usage)
    }
}
