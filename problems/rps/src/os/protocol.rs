//! What the referee and a fork server say to each other.
//!
//! Every message has a fixed size, so that the server never allocates after its start. Each seat
//! then begins with the same heap, and a player that seeds from an address plays the same match
//! whichever server forks it, and whatever that server did before.

use std::ffi::CStr;
use std::time::Duration;

/// The most seats that a server keeps at once.
pub const SLOTS: usize = 6;

/// What a seat needs in order to load one function.
#[derive(Clone, Debug)]
pub struct Program {
    /// Relative to the scratch folder, and shorter than 32 bytes.
    pub library: String,
    pub function: usize,
    pub static_bytes: u64,
}

/// A [`Program`], as it lies in a request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProgramRef<'a> {
    pub library: &'a CStr,
    pub function: usize,
    pub static_bytes: u64,
}

#[derive(Debug, PartialEq)]
pub enum Request<'a> {
    /// Ends the slot's seat, if it has one, and starts the program there, if one is given. The
    /// answer is an `errno`, or 0.
    Replace(usize, Option<ProgramRef<'a>>),
    /// The answer is the [`Health`] of each slot.
    Inspect,
}

/// A slot, a function and its static bytes; then a library's path, which may be empty.
pub type RequestBytes = [[u8; 8]; 7];

impl<'a> Request<'a> {
    pub fn encode(&self) -> RequestBytes {
        let mut words = RequestBytes::default();
        words[0] = match self {
            Self::Replace(slot, _) => *slot as u64,
            Self::Inspect => u64::MAX,
        }
        .to_ne_bytes();
        if let Self::Replace(_, Some(program)) = self {
            words[1] = (program.function as u64).to_ne_bytes();
            words[2] = program.static_bytes.to_ne_bytes();
            let path = program.library.to_bytes_with_nul();
            words[3..].as_flattened_mut()[..path.len()].copy_from_slice(path);
        }
        words
    }

    pub fn decode(words: &'a RequestBytes) -> Self {
        let [slot, function, static_bytes, ..] = words.map(u64::from_ne_bytes);
        let library = CStr::from_bytes_until_nul(words[3..].as_flattened()).unwrap_or_default();
        let program = ProgramRef { library, function: function as usize, static_bytes };
        match slot {
            u64::MAX => Self::Inspect,
            _ => Self::Replace(slot as usize, (!library.is_empty()).then_some(program)),
        }
    }
}

/// The state of a seat's process.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Health {
    Vacant,
    Running { cpu: Duration },
    Exited(i32),
    Killed(i32),
}

/// The two lowest bits tell the kind.
impl Health {
    pub fn encode(self) -> [u8; 8] {
        let (kind, value) = match self {
            Self::Vacant => (0, 0),
            Self::Running { cpu } => (1, cpu.as_nanos() as i64),
            Self::Exited(status) => (2, status.into()),
            Self::Killed(signal) => (3, signal.into()),
        };
        (value << 2 | kind).to_ne_bytes()
    }

    pub fn decode(bytes: [u8; 8]) -> Self {
        let word = i64::from_ne_bytes(bytes);
        match (word & 3, word >> 2) {
            (0, _) => Self::Vacant,
            (1, nanos) => Self::Running { cpu: Duration::from_nanos(nanos as u64) },
            (2, status) => Self::Exited(status as i32),
            (_, signal) => Self::Killed(signal as i32),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_message_is_read_as_it_was_written() {
        let program = ProgramRef { library: c"./a/player.so", function: 7, static_bytes: 1 << 40 };
        let replace = |program| Request::Replace(5, program);
        for request in [Request::Inspect, replace(None), replace(Some(program))] {
            assert_eq!(Request::decode(&request.encode()), request);
        }
        let running = Health::Running { cpu: Duration::new(600_000, 1) };
        for health in [Health::Vacant, running, Health::Exited(255), Health::Killed(11)] {
            assert_eq!(Health::decode(health.encode()), health);
        }
    }
}
