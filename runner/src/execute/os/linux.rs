//! Linux: a subreaper keeps every descendant in sight, and /proc measures them.

use std::ffi::c_void;
use std::ops::Range;
use std::os::fd::{AsFd, AsRawFd};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, slice};

use super::{Pid, Sample};
use crate::base::units::Bytes;

pub const LIBRARY_PATH: &str = "LD_LIBRARY_PATH";
pub const MAXRSS_UNIT: u64 = 1024;

/// This path stays valid when a rebuild replaces the file.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// Makes this process the parent of any descendant that loses its own.
pub fn adopt_orphans() -> io::Result<()> {
    // SAFETY: this option takes one integer.
    match unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// Lowers this process's resident memory, which each child inherits as its first peak.
///
/// Nearly all of it is code that never ran: on a page fault the kernel also maps the neighbours,
/// up to 2 MiB of them. It does stop at the edge of a mapping. So this cuts the code into narrow
/// mappings, by giving every other stripe different advice, and drops what is mapped so far.
pub fn shed_memory() {
    let page = sysconf(libc::_SC_PAGESIZE) as usize;
    let stripe = page.max(8 << 10);
    for segment in constant_segments() {
        let (start, end) = (segment.start.next_multiple_of(page), segment.end / page * page);
        let advise = |from: usize, length: usize, advice| {
            // SAFETY: these are whole pages of a segment that was never writable. They are a plain
            // view of a file, so they come back unchanged.
            unsafe {
                libc::madvise(from as *mut c_void, length.min(end.saturating_sub(from)), advice)
            };
        };
        (start..end).step_by(2 * stripe).for_each(|from| advise(from, stripe, libc::MADV_RANDOM));
        advise(start, usize::MAX, libc::MADV_DONTNEED);
    }
    // "5" resets the recorded peak to the present size.
    let _ = fs::write("/proc/self/clear_refs", "5");
}

/// The addresses of the code and the constants of this program and its libraries.
fn constant_segments() -> Vec<Range<usize>> {
    unsafe extern "C" fn collect(
        object: *mut libc::dl_phdr_info,
        _: usize,
        into: *mut c_void,
    ) -> i32 {
        // SAFETY: the loader describes one object for the length of this call, and `into` is the
        // vector below, which nothing else is using.
        let (base, headers, segments) = unsafe {
            let object = &*object;
            let headers = slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into());
            (object.dlpi_addr, headers, &mut *into.cast::<Vec<Range<usize>>>())
        };
        for header in
            headers.iter().filter(|h| h.p_type == libc::PT_LOAD && h.p_flags & libc::PF_W == 0)
        {
            let start = base.wrapping_add(header.p_vaddr) as usize;
            segments.push(start..start + header.p_filesz as usize);
        }
        0
    }
    let mut segments: Vec<Range<usize>> = Vec::new();
    // SAFETY: the callback gets the pointer that it expects, and keeps none.
    unsafe { libc::dl_iterate_phdr(Some(collect), (&raw mut segments).cast()) };
    segments
}

/// Lets a pipe hold 1 MiB, if the system allows it, so that its writer is put to sleep less often.
pub fn widen_pipe(pipe: &impl AsFd) {
    // SAFETY: the descriptor is borrowed, so it is open; the argument is an integer.
    unsafe { libc::fcntl(pipe.as_fd().as_raw_fd(), libc::F_SETPIPE_SZ, 1 << 20) };
}

pub fn children(parent: Pid) -> Vec<Pid> {
    if Path::new("/proc/thread-self/children").exists() {
        let lists: String = of_each_thread(parent, "children").collect();
        return lists.split_whitespace().filter_map(|pid| pid.parse().ok()).collect();
    }
    // A kernel built without those lists: ask every process for its parent.
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    pids.filter(|&pid| stat(pid, [4]) == Some([parent as u64])).collect()
}

pub fn sample(pid: Pid) -> Option<Sample> {
    let [user, system, children_user, children_system, pages] = stat(pid, [14, 15, 16, 17, 24])?;
    let ticks = user + system + children_user + children_system;
    let cpu = Duration::from_millis(ticks * 1000 / sysconf(libc::_SC_CLK_TCK));
    Some(Sample { cpu, memory: Bytes(pages * sysconf(libc::_SC_PAGESIZE)) })
}

/// Resident memory with each shared page divided among its users. Slower than [`sample`].
pub fn unshared_memory(pid: Pid) -> Option<Bytes> {
    let totals = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    let line = totals.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    Some(Bytes(line.split_whitespace().next()?.parse::<u64>().ok()? << 10))
}

/// The longest that one of the process's threads has been ready to run with no core free.
pub fn time_queued(pid: Pid) -> Duration {
    let queued = |stats: String| stats.split_whitespace().nth(1)?.parse().ok();
    Duration::from_nanos(of_each_thread(pid, "schedstat").filter_map(queued).max().unwrap_or(0))
}

fn of_each_thread(pid: Pid, file: &str) -> impl Iterator<Item = String> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    threads.filter_map(move |thread| fs::read_to_string(thread.path().join(file)).ok())
}

/// Fields of /proc/PID/stat, numbered as in proc(5).
fn stat<const N: usize>(pid: Pid, numbers: [usize; N]) -> Option<[u64; N]> {
    let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The second field is the program's name in brackets, and may hold any bytes.
    let from_third = str::from_utf8(&line[memchr::memrchr(b')', &line)? + 1..]).ok()?;
    let field = |number: usize| from_third.split_whitespace().nth(number - 3)?.parse().ok();
    numbers.into_iter().map(field).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn sysconf(name: i32) -> u64 {
    // SAFETY: takes no pointers.
    unsafe { libc::sysconf(name) as u64 }
}
