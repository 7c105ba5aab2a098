//! A process that outlives the referee just long enough to clean up after it.
//!
//! Every compiler and fork server leads a process group, and reports it to the cleanup process
//! before it runs. When the socket closes, as it does however the referee ends, the cleanup process
//! kills the groups that are left and removes the scratch folder.

use std::collections::HashSet;
use std::io::{self, Read};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32};
use std::time::Duration;
use std::{env, fs, mem, ptr, thread};

use super::{check, helper, platform, private_folder};

pub const ROLE: &str = "__cleanup";
const SCRATCH_VARIABLE: &str = "RPS_SCRATCH";
const INTERRUPTIONS: [libc::c_int; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];

// For the signal handler. A process has one cleanup process at a time.
static SOCKET: AtomicI32 = AtomicI32::new(-1);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The referee's handle on the cleanup process. Dropping it waits until all is clean.
pub struct Cleanup {
    socket: UnixStream,
    process: Child,
    scratch: PathBuf,
}

impl Cleanup {
    pub fn start() -> io::Result<Self> {
        // SAFETY: the default action is always valid. Were the signal ignored, as a parent may
        // have left it, no child could be waited for.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
        let temporary = env::temp_dir();
        if platform::is_noexec(&temporary) {
            return Err(io::Error::other("it is mounted noexec"));
        }
        let (mut command, socket) = helper(ROLE)?;
        let scratch = private_folder(&temporary)?;
        let process = command.env(SCRATCH_VARIABLE, &scratch).process_group(0).spawn();
        let process = process.inspect_err(|_| drop(fs::remove_dir(&scratch)))?;
        platform::adopt_orphans();
        SOCKET.store(socket.as_raw_fd(), SeqCst);
        // Whoever ignored a signal for us, as `nohup` does, meant the tournament to outlast it.
        for signal in INTERRUPTIONS.into_iter().filter(|&signal| !is_ignored(signal)) {
            // SAFETY: the handler makes only async-signal-safe calls.
            unsafe { libc::signal(signal, interrupt as *const () as libc::sighandler_t) };
        }
        Ok(Self { socket, process, scratch })
    }

    /// A private folder that lasts as long as the cleanup process.
    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    /// Starts a command in a process group of its own, in the cleanup process's care.
    pub fn spawn(&self, mut command: Command) -> io::Result<ProcessGroup<'_>> {
        let socket = self.socket.as_raw_fd();
        let report = move || tell(socket, std::process::id() as libc::pid_t);
        // SAFETY: the closure makes only async-signal-safe calls.
        let process = unsafe { command.process_group(0).pre_exec(report) }.spawn()?;
        Ok(ProcessGroup { process, cleanup: self })
    }

    /// As `spawn`, but where the system can enforce it, the command can read only `readable`.
    pub fn spawn_confined(
        &self,
        command: Command,
        readable: &[PathBuf],
    ) -> io::Result<ProcessGroup<'_>> {
        // The restriction cannot be lifted, so a thread is made to bear it and pass it on.
        let spawn = || platform::read_only_from(readable).and_then(|()| self.spawn(command));
        thread::scope(|scope| scope.spawn(spawn).join()).expect("spawning does not panic")
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        // An error that an interruption caused is not worth reporting; the handler will exit.
        while INTERRUPTED.load(SeqCst) {
            thread::park();
        }
        let _ = self.socket.shutdown(std::net::Shutdown::Write);
        let _ = self.process.wait();
        SOCKET.store(-1, SeqCst);
    }
}

/// A process and its descendants, which are killed when this is dropped.
pub struct ProcessGroup<'a> {
    process: Child,
    cleanup: &'a Cleanup,
}

impl ProcessGroup<'_> {
    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        self.process.wait()
    }

    /// Waits for about `limit`. It counts naps, so that time under Ctrl-Z is left out.
    pub fn wait_for(&mut self, limit: Duration) -> io::Result<Option<ExitStatus>> {
        const NAP: Duration = Duration::from_millis(1);
        for _ in 0..limit.as_millis() {
            match self.process.try_wait()? {
                None => thread::sleep(NAP),
                status => return Ok(status),
            }
        }
        Ok(None)
    }
}

impl Drop for ProcessGroup<'_> {
    fn drop(&mut self) {
        let group = self.process.id() as libc::pid_t;
        // SAFETY: the only pointer is null, which `waitpid` allows.
        unsafe {
            libc::killpg(group, libc::SIGKILL);
            while libc::waitpid(-group, ptr::null_mut(), 0) > 0 {}
        }
        let _ = tell(self.cleanup.socket.as_raw_fd(), -group);
    }
}

/// Tells the cleanup process that a group has begun or, given its negative, that it has ended.
fn tell(socket: RawFd, group: libc::pid_t) -> io::Result<()> {
    let bytes = group.to_ne_bytes();
    // SAFETY: the pointer and the length are those of `bytes`.
    check(unsafe { libc::write(socket, bytes.as_ptr().cast(), bytes.len()) } as _).map(drop)
}

fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with a null new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Cleans up first and exits second, so that nothing is left once the shell's prompt is back.
extern "C" fn interrupt(signal: libc::c_int) {
    if INTERRUPTED.swap(true, SeqCst) {
        return;
    }
    let socket = SOCKET.load(SeqCst);
    // SAFETY: all these calls are async-signal-safe, and each pointer is live or may be null.
    unsafe {
        libc::shutdown(socket, libc::SHUT_WR);
        // The cleanup process never writes, so this returns when it exits.
        libc::read(socket, [0u8].as_mut_ptr().cast(), 1);
        // Reap what it killed, but not for ever: a child may be one that we inherited.
        let mut naps = 0;
        while naps < 200 {
            match libc::waitpid(-1, ptr::null_mut(), libc::WNOHANG) {
                -1 => break,
                0 => {
                    libc::poll(ptr::null_mut(), 0, 1);
                    naps += 1;
                }
                _ => {}
            }
        }
        libc::_exit(128 + signal);
    }
}

/// The cleanup process's `main`.
pub fn serve() -> io::Result<()> {
    let scratch = env::var_os(SCRATCH_VARIABLE).ok_or(io::ErrorKind::InvalidInput)?;
    for signal in INTERRUPTIONS {
        // SAFETY: ignoring a signal is always valid. One sent to every `rps` must spare this one.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
    let mut groups = HashSet::new();
    let mut bytes = [0; size_of::<libc::pid_t>()];
    while io::stdin().read_exact(&mut bytes).is_ok() {
        match libc::pid_t::from_ne_bytes(bytes) {
            group if group > 1 => groups.insert(group),
            group => groups.remove(&group.wrapping_neg()),
        };
    }
    for group in groups {
        // SAFETY: the call takes no pointer.
        unsafe { libc::killpg(group, libc::SIGKILL) };
    }
    // A process that is still dying may add a file while the folder is being emptied.
    for _ in 0..100 {
        match fs::remove_dir_all(&scratch) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                thread::sleep(Duration::from_millis(10));
            }
            _ => break,
        }
    }
    Ok(())
}
