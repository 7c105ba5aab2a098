//! The steps from `clone` to `exec`.
//!
//! std can only run code there by forking, which costs more than the sandbox may. This does as
//! `posix_spawn` does: the child borrows our memory, and we sleep until it has called `exec`.

use std::convert::Infallible;
use std::ffi::{CString, OsStr, OsString, c_char, c_int, c_void};
use std::mem::{self, MaybeUninit};
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{io, ptr};

use linux_raw_sys::general::{
    __user_cap_data_struct, __user_cap_header_struct, _LINUX_CAPABILITY_VERSION_3, CAP_DAC_OVERRIDE,
};
use seccompiler::BpfProgram;

use super::calls::OWN_ID;
use crate::execute::unix::calls::Pid;
use crate::model::Program;

/// All that a child needs, made beforehand since it may not allocate.
pub struct Child {
    words: Vec<CString>,
    environment: Vec<CString>,
    folder: CString,
    streams: [RawFd; 3],
    rules: OwnedFd,
    filters: Vec<BpfProgram>,
}

/// What the child and its sleeping parent share.
struct Start {
    child: Child,
    words: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    password: u64,
    task_limit: Option<usize>,
    error: Option<io::Error>,
}

fn check(result: impl Into<i64>) -> io::Result<()> {
    if result.into() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

impl Child {
    pub fn new(
        program: &Program,
        environment: Vec<OsString>,
        folder: &Path,
        streams: [RawFd; 3],
        rules: OwnedFd,
        filters: Vec<BpfProgram>,
    ) -> io::Result<Self> {
        let text = |text: &OsStr| CString::new(text.as_bytes());
        let words = [&program.path].into_iter().chain(&program.args);
        let words = words.map(|word| text(word)).collect::<Result<_, _>>()?;
        let environment = environment.iter().map(|pair| text(pair)).collect::<Result<_, _>>()?;
        Ok(Self { words, environment, folder: text(folder.as_ref())?, streams, rules, filters })
    }

    pub fn start(
        self,
        stack: &mut [MaybeUninit<u8>],
        password: u64,
        task_limit: Option<usize>,
    ) -> io::Result<Pid> {
        extern "C" fn enter(start: *mut c_void) -> c_int {
            // SAFETY: this is the `Start` below, whose owner sleeps for as long as we use it.
            let start = unsafe { &mut *start.cast::<Start>() };
            start.error = start.confine_and_exec().err();
            127
        }
        let pointers = |texts: &[CString]| {
            texts.iter().map(|text| text.as_ptr()).chain([ptr::null()]).collect()
        };
        let (words, environment) = (pointers(&self.words), pointers(&self.environment));
        let mut start =
            Start { child: self, words, environment, password, task_limit, error: None };
        let top = stack.as_mut_ptr_range().end.map_addr(|address| address & !15);
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: nothing else uses the stack or `start` until the child has left our memory.
        let pid = unsafe { libc::clone(enter, top.cast(), flags, (&raw mut start).cast()) };
        check(pid)?;
        let Some(error) = start.error else { return Ok(pid) };
        // SAFETY: a null status is allowed.
        unsafe { libc::waitpid(pid, ptr::null_mut(), 0) };
        Err(error)
    }
}

impl Start {
    /// Makes system calls only: it neither allocates nor locks.
    fn confine_and_exec(&mut self) -> io::Result<Infallible> {
        let Child { folder, streams, rules, filters, .. } = &mut self.child;
        // SAFETY: each pointer is to a value that outlives its call, each list ends in null, and
        // zeroes are an empty set of signals. The descriptors are open, and all above 2.
        unsafe {
            check(libc::syscall(libc::SYS_setpgid, 0, 0, self.password))?;
            check(libc::chdir(folder.as_ptr()))?;
            for (stream, number) in streams.iter().zip(0..) {
                check(libc::dup2(*stream, number))?;
            }
            // The user's shell may have left others open.
            check(libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC))?;
            for resource in [libc::RLIMIT_FSIZE, libc::RLIMIT_CORE] {
                // The program could raise the limits that it inherits.
                let mut limit = mem::zeroed();
                check(libc::getrlimit(resource, &mut limit))?;
                check(libc::setrlimit(
                    resource,
                    &libc::rlimit { rlim_max: limit.rlim_cur, ..limit },
                ))?;
            }
            if let Some(tasks) = self.task_limit {
                // This fails only if the limit is lower already.
                let limit = libc::rlimit { rlim_cur: tasks as _, rlim_max: tasks as _ };
                libc::setrlimit(libc::RLIMIT_NPROC, &limit);
            }
            check(libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0))?;
            for filter in filters {
                for step in filter.iter_mut().filter(|step| step.k == OWN_ID) {
                    step.k = libc::getpid() as u32;
                }
                seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
            }
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            check(libc::sigprocmask(libc::SIG_SETMASK, &mem::zeroed(), ptr::null_mut()))?;
            libc::execve(self.words[0], self.words.as_ptr(), self.environment.as_ptr());
        }
        Err(io::Error::last_os_error())
    }
}

/// Leaves signals to the other threads, and gives up root's powers.
pub fn confine_this_thread() -> io::Result<()> {
    let mut header = __user_cap_header_struct { version: _LINUX_CAPABILITY_VERSION_3, pid: 0 };
    let none = __user_cap_data_struct { effective: 0, permitted: 0, inheritable: 0 };
    let mut held = [none; 2];
    // SAFETY: this version takes two sets, and every pointer outlives its call.
    unsafe {
        let mut all = mem::zeroed();
        libc::sigfillset(&mut all);
        check(libc::sigprocmask(libc::SIG_SETMASK, &all, ptr::null_mut()))?;
        check(libc::syscall(libc::SYS_capget, &mut header, held.as_mut_ptr()))?;
        // Root needs this one for a source that another user owns. Landlock still has its say.
        let kept = held[0].permitted & (1 << CAP_DAC_OVERRIDE);
        let kept = [__user_cap_data_struct { effective: kept, permitted: kept, ..none }, none];
        check(libc::syscall(libc::SYS_capset, &mut header, kept.as_ptr()))
    }
}
