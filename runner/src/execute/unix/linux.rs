//! Linux: a subreaper keeps every descendant in sight, and /proc measures them.

use std::ffi::c_void;
use std::ops::Range;
use std::os::fd::{AsFd, AsRawFd};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, ptr, slice};

use super::calls::{LiveProcess, Pid, sysconf};
use crate::base::units::Bytes;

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

/// Has this process killed when the thread that started it ends. Safe between fork and exec.
pub fn die_with_parent() {
    // SAFETY: this option takes one integer.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) };
}

/// Keeps this process's code from counting as resident memory until it runs.
///
/// On a page fault the kernel also maps the neighbours, up to 2 MiB of them. It does stop at the
/// edge of a mapping. So this cuts the code into narrow mappings, by giving every other stripe
/// different advice.
pub fn map_code_sparingly() {
    let stripe = page_size().max(8 << 10);
    for segment in constant_segments() {
        for start in segment.clone().step_by(2 * stripe) {
            advise(start..segment.end.min(start + stripe), libc::MADV_RANDOM);
        }
    }
}

/// `pages` are from [`constant_segments`].
fn advise(pages: Range<usize>, advice: i32) {
    // SAFETY: these are whole pages of a segment that was never writable. They are a plain view
    // of a file, so they come back unchanged.
    unsafe { libc::madvise(pages.start as *mut c_void, pages.len(), advice) };
}

/// Lowers this process's resident memory, which each child inherits as its first peak.
pub fn shed_memory() {
    for segment in constant_segments() {
        advise(segment, libc::MADV_DONTNEED);
    }
    // SAFETY: takes no pointers.
    #[cfg(target_env = "gnu")]
    unsafe {
        libc::malloc_trim(0)
    };
    // "5" resets the recorded peak to the present size.
    let _ = fs::write("/proc/self/clear_refs", "5");
}

/// The whole pages of the code and the constants of this program and its libraries.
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
        for header in headers {
            if header.p_type != libc::PT_LOAD || header.p_flags & libc::PF_W != 0 {
                continue;
            }
            let start = base.wrapping_add(header.p_vaddr) as usize;
            let (end, page) = (start + header.p_filesz as usize, page_size());
            segments.push(start.next_multiple_of(page)..end / page * page);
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

/// The `poll` call, with a timeout that is not rounded to milliseconds.
pub fn poll(fds: &mut [libc::pollfd], timeout: Option<Duration>) -> i32 {
    let timeout = timeout
        .map(|t| libc::timespec { tv_sec: t.as_secs() as _, tv_nsec: t.subsec_nanos() as _ });
    let timeout = timeout.as_ref().map_or(ptr::null(), ptr::from_ref);
    // SAFETY: the pointer and the length describe `fds`; the other two may be null.
    unsafe { libc::ppoll(fds.as_mut_ptr(), fds.len() as libc::nfds_t, timeout, ptr::null()) }
}

pub fn children(parent: Pid) -> Vec<Pid> {
    if Path::new("/proc/thread-self/children").exists() {
        let list = |thread: PathBuf| fs::read_to_string(thread.join("children")).ok();
        let lists: String = threads(parent).filter_map(list).collect();
        return lists.split_whitespace().filter_map(|pid| pid.parse().ok()).collect();
    }
    // A kernel built without those lists: ask every process for its parent.
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    pids.filter(|&pid| Stat::of(&folder(pid)).is_some_and(|stat| stat.parent == parent)).collect()
}

pub fn status(pid: Pid) -> Option<LiveProcess> {
    let main = Stat::of(&folder(pid))?;
    let (mut pages, mut is_runnable) = (main.pages, main.is_runnable);
    if main.threads > 1 && !is_runnable {
        for thread in threads(pid).filter_map(|thread| Stat::of(&thread)) {
            // A main thread that has ended before the others shows no memory.
            pages = pages.max(thread.pages);
            is_runnable = thread.is_runnable;
            if is_runnable {
                break;
            }
        }
    }
    let children_millis = main.children_ticks * 1000 / sysconf(libc::_SC_CLK_TCK);
    Some(LiveProcess {
        own_cpu: cpu_time(pid)?,
        children_cpu: Duration::from_millis(children_millis),
        memory: Bytes(pages * page_size() as u64),
        is_runnable,
    })
}

/// To the nanosecond, where /proc counts in ticks of 10 ms.
fn cpu_time(pid: Pid) -> Option<Duration> {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: both pointers outlive their calls.
    let is_read = unsafe {
        libc::clock_getcpuclockid(pid, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// Resident memory with each shared page divided among its users. Slower than [`status`].
pub fn unshared_memory(pid: Pid) -> Option<Bytes> {
    if uses_its_parents_memory(pid) {
        return None;
    }
    threads(pid).find_map(|thread| {
        let totals = match fs::read_to_string(thread.join("smaps_rollup")) {
            // It runs as another user. Its shared pages then count in full.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                return status(pid).map(|status| status.memory);
            }
            totals => totals.ok()?,
        };
        let line = totals.lines().find_map(|line| line.strip_prefix("Pss:"))?;
        Some(Bytes(line.split_whitespace().next()?.parse::<u64>().ok()? << 10))
    })
}

/// A child of `system` or `posix_spawn` borrows its parent's memory until `exec`, and both show all
/// of it as their own. `kcmp` would say so outright, but containers forbid that call.
fn uses_its_parents_memory(pid: Pid) -> bool {
    let Some(child) = Stat::of(&folder(pid)) else { return false };
    let mut parents = threads(child.parent).filter_map(|thread| Stat::of(&thread));
    parents.any(|parent| parent.is_suspended && parent.pages == child.pages)
}

fn folder(pid: Pid) -> PathBuf {
    format!("/proc/{pid}").into()
}

fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder(pid).join("task")).into_iter().flatten().flatten();
    entries.map(|thread| thread.path())
}

/// Part of the `stat` file of a process or a thread.
struct Stat {
    is_runnable: bool,
    /// It waits where no signal wakes it, as in `vfork`.
    is_suspended: bool,
    parent: Pid,
    children_ticks: u64,
    threads: u64,
    pages: u64,
}

impl Stat {
    fn of(folder: &Path) -> Option<Self> {
        let line = fs::read(folder.join("stat")).ok()?;
        // The second field is the program's name in brackets, and may hold any bytes.
        let name_end = memchr::memrchr(b')', &line)?;
        let from_third = str::from_utf8(line.get(name_end + 2..)?).ok()?;
        let fields: Vec<_> = from_third.splitn(23, ' ').collect();
        // They are numbered as in proc(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            is_runnable: fields[0] == "R",
            is_suspended: fields[0] == "D",
            parent: field(4)? as Pid,
            children_ticks: field(16)? + field(17)?,
            threads: field(20)?,
            pages: field(24)?,
        })
    }
}

fn page_size() -> usize {
    sysconf(libc::_SC_PAGESIZE) as usize
}
