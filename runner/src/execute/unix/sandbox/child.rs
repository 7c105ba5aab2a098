//! The steps from `clone` to `exec`.
//!
//! std can only run code there by forking, which costs more than the sandbox may. This does as
//! `posix_spawn` does: the child borrows our memory, and we sleep until it has called `exec`.

use std::convert::Infallible;
use std::ffi::{CString, OsStr, OsString, c_char, c_int, c_void};
use std::hash::{BuildHasher, RandomState};
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::{io, mem, ptr};

use seccompiler::BpfProgram;

use super::calls::{self, OWN_ID};
use super::tasks::TaskLimits;
use super::user::{self, User, check};
use crate::execute::launch::Launch;
use crate::execute::unix::calls::Pid;

/// All that a child needs, made beforehand since it may not allocate.
pub struct PreparedChild {
    words: Vec<CString>,
    environment: Vec<CString>,
    folder: CString,
    streams: [RawFd; 3],
    rules: OwnedFd,
    filters: Vec<BpfProgram>,
}

/// What the child and its sleeping parent share.
struct Handover {
    child: PreparedChild,
    words: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    password: u64,
    task_limit: Option<usize>,
    error: Option<io::Error>,
}

impl PreparedChild {
    pub fn new(
        launch: &Launch,
        environment: Vec<OsString>,
        streams: [RawFd; 3],
        rules: OwnedFd,
        filters: Vec<BpfProgram>,
    ) -> io::Result<Self> {
        let text = |text: &OsStr| CString::new(text.as_bytes());
        let words = [&launch.program].into_iter().chain(&launch.args);
        let words = words.map(|word| text(word)).collect::<Result<_, _>>()?;
        let environment = environment.iter().map(|pair| text(pair)).collect::<Result<_, _>>()?;
        Ok(Self { words, environment, folder: text(&launch.folder)?, streams, rules, filters })
    }
}

/// The state of the thread whose children the programs are.
pub struct ConfinedParent {
    /// Lets a child make two calls that the filter forbids, until `exec` wipes its memory.
    password: u64,
    user: User,
    tasks: TaskLimits,
    /// The kernel counts the tasks in a user namespace apart. Not every system allows one.
    tries_namespace: bool,
    stack: Vec<u8>,
}

impl ConfinedParent {
    /// Confines the calling thread for good, and leaves signals to the others.
    pub fn new(tasks: TaskLimits) -> io::Result<Self> {
        // SAFETY: zeroes are a valid set of signals, and it outlives both calls.
        unsafe {
            let mut all = mem::zeroed();
            libc::sigfillset(&mut all);
            check(libc::sigprocmask(libc::SIG_SETMASK, &all, ptr::null_mut()))?;
        }
        let user = user::give_up_root()?;
        let password = RandomState::new().hash_one(());
        calls::restrict(password)?;
        let stack = Vec::with_capacity(64 << 10);
        Ok(Self { password, user, tasks, tries_namespace: user == User::Ordinary, stack })
    }

    pub fn start(&mut self, child: PreparedChild) -> io::Result<Pid> {
        extern "C" fn enter(start: *mut c_void) -> c_int {
            // SAFETY: this is the `Handover` below, whose owner sleeps for as long as we use it.
            let start = unsafe { &mut *start.cast::<Handover>() };
            start.error = start.confine_and_exec().err();
            127
        }
        let pointers = |texts: &[CString]| {
            texts.iter().map(|text| text.as_ptr()).chain([ptr::null()]).collect()
        };
        let (words, environment) = (pointers(&child.words), pointers(&child.environment));
        let password = self.password;
        let mut start =
            Handover { child, words, environment, password, task_limit: None, error: None };
        // A stack grows down, from an address that is a multiple of 16.
        let top = self.stack.spare_capacity_mut().as_mut_ptr_range().end.map_addr(|at| at & !15);
        let pid = loop {
            let is_alone = self.tries_namespace || self.user == User::Spare;
            start.task_limit = if is_alone { Some(self.tasks.alone) } else { self.tasks.shared };
            let namespace = if self.tries_namespace { libc::CLONE_NEWUSER } else { 0 };
            let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD | namespace;
            // SAFETY: nothing else uses the stack or `start` until the child has left our memory.
            // With these flags the last argument is not read as a pointer.
            let pid =
                unsafe { libc::clone(enter, top.cast(), flags, (&raw mut start).cast(), password) };
            if pid >= 0 || !self.tries_namespace {
                break pid;
            }
            self.tries_namespace = false;
        };
        check(pid)?;
        let Some(error) = start.error else { return Ok(pid) };
        // SAFETY: a null status is allowed.
        unsafe { libc::waitpid(pid, ptr::null_mut(), 0) };
        Err(error)
    }
}

impl Handover {
    /// Makes system calls only: it neither allocates nor locks.
    fn confine_and_exec(&mut self) -> io::Result<Infallible> {
        let PreparedChild { folder, streams, rules, filters, .. } = &mut self.child;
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
                let mut limit: libc::rlimit = mem::zeroed();
                check(libc::getrlimit(resource, &mut limit))?;
                limit.rlim_max = limit.rlim_cur;
                check(libc::setrlimit(resource, &limit))?;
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
