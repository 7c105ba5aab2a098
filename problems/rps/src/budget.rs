//! What a player may use in one match, and the ways in which it can forfeit.

use std::fmt;
use std::time::Duration;

/// The longest that one throw may take.
pub const THROW_TIME: Duration = Duration::from_secs(1);

/// Static variables and live allocations together, in bytes, whether touched or not.
pub const MEMORY: u64 = 256 << 20;

/// The stack, in bytes.
pub const STACK: u64 = 8 << 20;

/// The CPU time of one seat over a whole match.
pub fn match_time(games: u32) -> Duration {
    Duration::from_secs(5) + games * Duration::from_micros(500)
}

/// Why a seat threw no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Signal(i32),
    Exit(i32),
    FailedAssertion,
    SlowThrow,
    OutOfTime,
    OutOfMemory,
    Unloadable,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Signal(libc::SIGSYS) => {
                write!(f, "made a forbidden system call; a player may do no input or output")
            }
            Self::Signal(libc::SIGSEGV | libc::SIGBUS) => {
                write!(f, "crashed (segmentation fault: a bad pointer or index, or a full stack)")
            }
            Self::Signal(libc::SIGFPE) => write!(f, "crashed (division by zero)"),
            Self::Signal(libc::SIGABRT) => write!(f, "crashed (aborted)"),
            Self::Signal(libc::SIGILL | libc::SIGTRAP) => {
                write!(f, "crashed (a trap, often for a null pointer or a division by zero)")
            }
            Self::Signal(number) => write!(f, "was killed by signal {number}"),
            Self::Exit(status) => write!(f, "exited with status {status}"),
            Self::FailedAssertion => write!(f, "crashed (an assertion failed)"),
            Self::SlowThrow => write!(f, "took over {} s for a throw", THROW_TIME.as_secs()),
            Self::OutOfTime => write!(f, "passed the match's budget of CPU time"),
            Self::OutOfMemory => write!(f, "passed the memory budget of {} MiB", MEMORY >> 20),
            Self::Unloadable => write!(f, "could not be loaded"),
        }
    }
}

/// A fault, and the game (counted from 1) from which the seat's throws are illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forfeit {
    pub game: u32,
    pub fault: Fault,
}
