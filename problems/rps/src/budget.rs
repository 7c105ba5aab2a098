//! What a player may use in one match, and the ways in which it can forfeit.

use std::time::Duration;

use crate::language::{Message, message};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Signal(i32),
    Exit(i32),
    FailedAssertion,
    SlowThrow,
    OutOfTime,
    OutOfMemory,
    Unloadable,
    /// The machine's fault, which stops the tournament.
    Unconfined,
}

impl Fault {
    pub fn describe(self) -> Message {
        let (seconds, mebibytes) = (THROW_TIME.as_secs(), MEMORY >> 20);
        match self {
            Self::Signal(libc::SIGSYS) => message!(
                "made a forbidden system call; a player may do no input or output",
                "hizo una llamada al sistema prohibida (no se permite leer ni escribir datos)"
            ),
            Self::Signal(libc::SIGSEGV | libc::SIGBUS) => message!(
                "crashed (segmentation fault: a bad pointer or index, or a full stack)",
                "falló (violación de segmento: un apuntador o índice inválido, o la pila llena)"
            ),
            Self::Signal(libc::SIGFPE) => {
                message!("crashed (division by zero)", "falló (división entre cero)")
            }
            Self::Signal(libc::SIGABRT) => {
                message!("crashed (aborted)", "falló (el programa se abortó)")
            }
            Self::Signal(libc::SIGILL | libc::SIGTRAP) => message!(
                "crashed (a trap, often for a null pointer or a division by zero)",
                "falló (instrucción inválida, a menudo por un apuntador nulo o una división entre cero)"
            ),
            Self::Signal(number) => {
                message!("was killed by signal {number}", "terminó por la señal {number}")
            }
            Self::Exit(status) => {
                message!(
                    "exited with status {status}",
                    "terminó el programa con el código {status}"
                )
            }
            Self::FailedAssertion => {
                message!("crashed (an assertion failed)", "falló (no se cumplió un assert)")
            }
            Self::SlowThrow => message!(
                "took over {seconds} s for a throw",
                "tardó más de {seconds} s en una tirada"
            ),
            Self::OutOfTime => message!(
                "passed the match's budget of CPU time",
                "agotó el tiempo de CPU del partido"
            ),
            Self::OutOfMemory => message!(
                "passed the memory budget of {mebibytes} MiB",
                "excedió el límite de memoria de {mebibytes} MiB"
            ),
            Self::Unloadable | Self::Unconfined => {
                message!("could not be loaded", "no se pudo cargar")
            }
        }
    }
}

/// A fault, and the game (counted from 1) from which the seat's throws are illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forfeit {
    pub game: u32,
    pub fault: Fault,
}
