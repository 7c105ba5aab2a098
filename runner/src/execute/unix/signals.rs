//! From the status of a process to how it ended, in words.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use crate::model::End;

/// Pairs each signal's number with its name.
macro_rules! named {
    ($($name:ident)*) => { &[$((libc::$name, stringify!($name))),*] };
}

const NAMES: &[(libc::c_int, &str)] = named!(
    SIGALRM SIGBUS SIGFPE SIGHUP SIGILL SIGINT SIGIO SIGKILL SIGPIPE SIGPROF SIGQUIT SIGSEGV SIGSYS
    SIGTERM SIGTRAP SIGUSR1 SIGUSR2 SIGVTALRM SIGXCPU SIGXFSZ
);

pub fn end_of(status: ExitStatus) -> End {
    match status.signal() {
        None => End::Exit(libc::WEXITSTATUS(status.into_raw())),
        Some(libc::SIGABRT) => End::Aborted,
        Some(signal) => End::Killed(name_of(signal)),
    }
}

fn name_of(signal: libc::c_int) -> String {
    match NAMES.iter().find(|(number, _)| *number == signal) {
        Some((_, name)) => name.to_string(),
        None => format!("signal {signal}"),
    }
}
