//! From the status of a process to how it ended, in words.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::LazyLock;

use crate::model::End;

macro_rules! named {
    ($($name:ident)*) => { [$((libc::$name, stringify!($name))),*] };
}

/// The name of each signal, at its number. A status has seven bits for one.
static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let known = named!(
        SIGALRM SIGBUS SIGFPE SIGHUP SIGILL SIGINT SIGIO SIGKILL SIGPIPE SIGPROF SIGQUIT SIGSEGV
        SIGSYS SIGTERM SIGTRAP SIGUSR1 SIGUSR2 SIGVTALRM SIGXCPU SIGXFSZ
    );
    let name = |number| match known.iter().find(|known| known.0 == number) {
        Some((_, name)) => name.to_string(),
        None => format!("signal {number}"),
    };
    (0..128).map(name).collect()
});

pub fn names() -> impl Iterator<Item = &'static str> {
    NAMES.iter().map(String::as_str)
}

pub fn end_of(status: ExitStatus) -> End {
    match status.signal() {
        None => End::Exit(libc::WEXITSTATUS(status.into_raw())),
        Some(libc::SIGABRT) => End::Aborted,
        Some(signal) => End::Killed(&NAMES[signal as usize]),
    }
}
