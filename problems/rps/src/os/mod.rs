//! Everything that is `unsafe` or depends on the operating system.
//!
//! ```text
//! rps (the referee) ─┬─ cleanup         kills what is left and removes the scratch folder
//!                    ├─ cc …
//!                    └─ fork server …   one for each job; forks and reaps its seats
//!                         └─ seat …     one function in one match, sandboxed
//! ```
//!
//! The cleanup process and the fork servers are this program run again, so a seat inherits none of
//! the referee's memory. All that the two share is one mailbox.
#![allow(unsafe_code)]

mod cleanup;
mod fork_server;
mod mailbox;
mod protocol;
mod seat;

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod platform;
#[cfg(target_os = "linux")]
mod seccomp;

use std::fs::Permissions;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub use cleanup::Cleanup;
pub use fork_server::ForkServer;
pub use mailbox::{Clock, Mailbox, Reply};
pub use platform::pin_to_core;
pub use protocol::{Health, Program, SLOTS};

/// Does the work of a cleanup process or a fork server, if this process was started as one.
pub fn serve_if_helper() -> Option<io::Result<()>> {
    let mut arguments = std::env::args_os().skip(1);
    match arguments.next()?.to_str()? {
        cleanup::ROLE => Some(cleanup::serve()),
        fork_server::ROLE => Some(fork_server::serve()),
        _ => None,
    }
}

/// A command that runs this program in `role`, and our end of the socket that is its stdin.
fn helper(role: &str) -> io::Result<(Command, UnixStream)> {
    let (ours, theirs) = UnixStream::pair()?;
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(role).env_clear().stdin(OwnedFd::from(theirs));
    command.stdout(Stdio::null()).stderr(Stdio::null());
    Ok((command, ours))
}

/// Makes a folder in `parent` that only this user can enter, under a name that nobody can foresee.
/// It stays until the cleanup process removes it.
pub fn private_folder(parent: &Path) -> io::Result<PathBuf> {
    let owner_only = Permissions::from_mode(0o700);
    let folder = tempfile::Builder::new().prefix("rps-").permissions(owner_only).tempdir_in(parent);
    Ok(folder?.keep())
}

/// Turns C's -1 into the error that `errno` holds.
fn check(result: libc::c_int) -> io::Result<libc::c_int> {
    if result == -1 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// Sets a resource limit, or comes as near as the inherited hard limit lets it.
fn limit(resource: libc::c_int, value: u64) {
    let mut old = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls are given a pointer to a live `rlimit`, and are async-signal-safe.
    unsafe {
        if libc::getrlimit(resource as _, &mut old) == 0 {
            let value = old.rlim_max.min(value as _);
            libc::setrlimit(resource as _, &libc::rlimit { rlim_cur: value, rlim_max: value });
        }
    }
}

/// Bounds what a compiler may use: a file can include /dev/zero, or expand without end.
pub fn limit_compiler(command: &mut Command, cpu_seconds: u64) {
    let set_limits = move || {
        limit(libc::RLIMIT_CPU as _, cpu_seconds);
        limit(libc::RLIMIT_DATA as _, 1 << 30);
        limit(libc::RLIMIT_FSIZE as _, 128 << 20);
        limit(libc::RLIMIT_CORE as _, 0);
        // SAFETY: ignoring a signal is always valid. Reading the terminal now fails at once.
        unsafe { libc::signal(libc::SIGTTIN, libc::SIG_IGN) };
        Ok(())
    };
    // SAFETY: the closure makes only async-signal-safe calls.
    unsafe { command.pre_exec(set_limits) };
}
