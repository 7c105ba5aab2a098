//! What happened when a program ran: facts only, no verdict.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;
use std::{fmt, mem};

use serde::{Deserialize, Serialize};

use super::Runtime;
use crate::base::system;
use crate::base::units::{Bytes, Time};

#[derive(Debug, Serialize, Deserialize)]
pub struct Run {
    pub end: End,
    /// The limit that it passed, whether or not it had to be stopped.
    pub overrun: Option<Overrun>,
    pub usage: Usage,
    /// Its named output file if it wrote one, else its stdout.
    pub output: Output,
    pub wrote_output_file: bool,
    pub stderr: Tail,
    pub runtime: Runtime,
}

impl Run {
    pub fn ended_cleanly(&self) -> bool {
        self.overrun.is_none() && self.end == End::Exit(0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Exit(i32),
    /// It called `abort`, as many runtimes do after a report on stderr.
    Aborted,
    /// The system ended it, for a cause such as "SIGSEGV" or "a stack overflow".
    Killed(String),
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exit(code) => write!(f, "exited with code {code}"),
            Self::Aborted => write!(f, "was killed by {}", system::ABORT),
            Self::Killed(cause) => write!(f, "was killed by {cause}"),
        }
    }
}

/// A limit that was passed, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Overrun {
    Cpu(Duration),
    Wall(Duration),
    Memory(Bytes),
    Output(Bytes),
    /// A solution ran out of time, or used up its interactor's limits, by asking without end.
    Flood,
    /// Processes and threads at once, in the sandbox.
    Tasks(usize),
}

impl fmt::Display for Overrun {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Cpu(limit) => write!(f, "used more than {} of CPU time", Time(limit)),
            Self::Wall(limit) => write!(f, "had not ended after {} of wall time", Time(limit)),
            Self::Tasks(limit) => write!(f, "had more than {limit} processes and threads"),
            Self::Memory(limit) => write!(f, "used more than {limit} of memory"),
            Self::Output(limit) => write!(f, "wrote more than {limit}"),
            Self::Flood => write!(f, "asked more than the interactor could answer in time"),
        }
    }
}

/// What a program and its descendants used.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: Bytes,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Output {
    Short(#[serde(with = "serde_bytes")] Vec<u8>),
    /// A file that lasts until its worker's next job.
    Long(OsString),
}

impl Output {
    pub fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Short(bytes) => Box::new(&bytes[..]),
            Self::Long(path) => Box::new(File::open(path)?),
        })
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Short(bytes) if bytes.is_empty())
    }

    /// Makes it a file at `path` in the worker's scratch folder, which outlasts the next job.
    pub fn move_to(&mut self, path: &Path) -> io::Result<()> {
        match mem::replace(self, Self::Long(path.into())) {
            Self::Short(bytes) => fs::write(path, bytes),
            Self::Long(old) => fs::rename(old, path),
        }
    }
}

/// The end of a stream.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tail {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    pub is_cut: bool,
}

impl Tail {
    pub fn keep_last(&mut self, capacity: usize) {
        if self.bytes.len() > capacity {
            self.bytes.drain(..self.bytes.len() - capacity);
            self.is_cut = true;
        }
    }
}

/// An interactive run.
#[derive(Debug, Serialize, Deserialize)]
pub struct Dialogue {
    pub solution: Run,
    pub interactor: Run,
    /// The interactor ended before it could know that the solution had.
    pub interactor_ended_first: bool,
    pub transcript: Transcript,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Solution,
    Interactor,
}

/// What one side said before the other spoke.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Turn {
    pub side: Side,
    pub said: Tail,
}

/// The first and the last turns of a dialogue.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Transcript {
    pub turns: Vec<Turn>,
    /// How many turns are missing after the first [`Self::OPENING`].
    pub omitted: usize,
}

impl Transcript {
    pub const OPENING: usize = 6;
    const TURNS: usize = 20;
    const TURN_BYTES: usize = 1024;

    pub fn record(&mut self, side: Side, bytes: &[u8]) {
        if self.turns.last().is_none_or(|turn| turn.side != side) {
            if self.turns.len() == Self::TURNS {
                self.turns.remove(Self::OPENING);
                self.omitted += 1;
            }
            self.turns.push(Turn { side, said: Tail::default() });
        }
        if let Some(Turn { said, .. }) = self.turns.last_mut() {
            // One byte more than is kept shows that the turn was cut.
            let start = bytes.len().saturating_sub(Self::TURN_BYTES + 1);
            said.bytes.extend_from_slice(&bytes[start..]);
            said.keep_last(Self::TURN_BYTES);
        }
    }
}
