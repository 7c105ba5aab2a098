//! Linux and macOS.

use std::fs::{self, Permissions};
use std::io::{self, PipeReader, PipeWriter};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};
use std::{mem, ptr};

use libc::c_int;

use crate::base::shell::Shell;

/// What ends a program that calls `abort`.
pub const ABORT: &str = "SIGABRT";
/// The variable that cargo extends so that a program finds its shared libraries.
pub const LIBRARY_PATH: &str =
    if cfg!(target_os = "macos") { "DYLD_FALLBACK_LIBRARY_PATH" } else { "LD_LIBRARY_PATH" };
/// A file that is always empty.
pub const NULL_DEVICE: &str = "/dev/null";
pub const SHELL: Shell = Shell::Posix;

pub fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// The file that runs when `path` is typed as a command.
pub fn executable_at(path: &Path) -> Option<PathBuf> {
    is_executable(path).then(|| path.to_owned())
}

pub fn make_executable(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, Permissions::from_mode(0o755))
}

pub fn link_to(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

pub(super) fn file_number(file: &fs::Metadata) -> u64 {
    file.ino()
}

pub(super) fn change_time(_: &Path, file: &fs::Metadata) -> Option<SystemTime> {
    let since_epoch = Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
    Some(SystemTime::UNIX_EPOCH + since_epoch)
}

/// Lets the owner list, change and move a folder.
pub fn unlock_folder(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(0o700))
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn was_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Makes Ctrl-C, SIGTERM and a closed terminal set [`was_interrupted`] instead of ending us.
pub fn catch_interrupts() -> io::Result<()> {
    extern "C" fn note(_: c_int) {
        INTERRUPTED.store(true, Ordering::Relaxed);
    }
    on_signal(libc::SIGINT, note)?;
    on_signal(libc::SIGTERM, note)?;
    // `nohup` has asked for it to be ignored.
    if !is_ignored(libc::SIGHUP) {
        on_signal(libc::SIGHUP, note)?;
    }
    // Children cannot be waited for while this one is ignored.
    if is_ignored(libc::SIGCHLD) {
        on_signal(libc::SIGCHLD, do_nothing)?;
    }
    // With a handler in place, a write past `ulimit -f` is an error that can be reported.
    on_signal(libc::SIGXFSZ, do_nothing)
}

/// From now on Ctrl-C is only for a child that has a use for it, such as a debugger.
pub fn leave_ctrl_c_to_children() -> io::Result<()> {
    on_signal(libc::SIGINT, do_nothing)
}

/// Unlike ignoring a signal, this is not inherited.
extern "C" fn do_nothing(_: c_int) {}

/// Sets a signal's handler, which must do only what is safe in one.
pub fn on_signal(signal: c_int, handler: extern "C" fn(c_int)) -> io::Result<()> {
    // SAFETY: zeroes are a valid `sigaction`, with an empty mask, and it outlives the call.
    let status = unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = handler as usize;
        action.sa_flags = libc::SA_RESTART;
        libc::sigaction(signal, &action, ptr::null_mut())
    };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and it outlives the call.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// A child and its descendants, apart from any that leave its process group.
pub struct ProcessGroup {
    leader: libc::pid_t,
    /// Closing either end kills the group.
    tie: Option<(PipeReader, PipeWriter)>,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let child = command.process_group(0).spawn()?;
        let group = Self { leader: child.id() as libc::pid_t, tie: None };
        Ok((child, group))
    }

    /// For a child that has made itself the leader of a new group.
    pub fn led_by(leader: libc::pid_t) -> Self {
        Self { leader, tie: None }
    }

    /// Has the group killed when this value is dropped or this process dies, even of SIGKILL.
    /// macOS has no way to do that.
    pub fn tie_to_this_process(&mut self) {
        if cfg!(target_os = "linux") && self.tie.is_none() {
            self.tie = io::pipe().ok();
            if let Some((reader, writer)) = &self.tie {
                self.kill_when_peer_closes(reader);
                self.kill_when_peer_closes(writer);
            }
        }
    }

    /// The kernel signals the owner of a pipe's end when the other end closes, and both the
    /// owner and the signal can be chosen.
    fn kill_when_peer_closes(&self, end: &impl std::os::fd::AsRawFd) {
        const F_SETSIG: c_int = 10;
        let settings = [
            (libc::F_SETOWN, -self.leader),
            (F_SETSIG, libc::SIGKILL),
            (libc::F_SETFL, libc::O_ASYNC),
        ];
        for (setting, value) in settings {
            // SAFETY: the descriptor is borrowed, so it is open; the argument is an integer.
            unsafe { libc::fcntl(end.as_raw_fd(), setting, value) };
        }
    }

    /// Asks it to end, which lets it remove its temporary files.
    pub fn interrupt(&self) {
        self.signal(libc::SIGTERM);
    }

    pub fn kill(&self) {
        self.signal(libc::SIGKILL);
    }

    fn signal(&self, signal: c_int) {
        // SAFETY: takes no pointers. Failure means that the group is already empty.
        unsafe { libc::killpg(self.leader, signal) };
    }
}
