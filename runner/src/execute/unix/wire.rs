//! How jobs and runs travel between a worker and its supervisor.
//!
//! Both ends are the same executable, so the format needs no version and no field names.

use std::io::{BufReader, Read, Write};
use std::os::unix::net::UnixStream;

use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::execute::launch::{Launch, UnfitHandIn};
use crate::execute::os_text::OsText;

#[derive(Serialize, Deserialize)]
pub enum JobRequest {
    /// Answered with a `Run`. `spill` is where its stdout goes if that is long.
    Batch { launch: Box<Launch>, spill: OsText },
    /// Answered with a `Dialogue`.
    Interactive { launches: Box<[Launch; 2]>, accepting_codes: Vec<i32> },
}

pub type Answer<T> = Result<T, JobError>;

/// As much of an error as can travel.
#[derive(Serialize, Deserialize)]
pub enum JobError {
    UnfitHandIn(UnfitHandIn),
    Other(String),
}

impl JobError {
    pub fn of(error: anyhow::Error) -> Self {
        match error.downcast() {
            Ok(unfit) => Self::UnfitHandIn(unfit),
            Err(other) => Self::Other(format!("{other:#}")),
        }
    }

    pub fn into_error(self) -> anyhow::Error {
        match self {
            Self::UnfitHandIn(unfit) => unfit.into(),
            Self::Other(message) => anyhow!(message),
        }
    }
}

/// A socket that carries messages, each after its length. The two ends take turns, so the buffer
/// is empty whenever one of them polls the socket.
pub struct Line(BufReader<UnixStream>);

impl Line {
    pub fn new(socket: UnixStream) -> Self {
        Self(BufReader::new(socket))
    }

    pub fn socket(&self) -> &UnixStream {
        self.0.get_ref()
    }

    /// Gives the length of what it sent.
    pub fn send(&mut self, message: &impl Serialize) -> Result<usize> {
        let body = postcard::to_stdvec(message)?;
        // One write, so that the other end wakes once.
        self.socket().write_all(&[&body.len().to_ne_bytes()[..], &body].concat())?;
        Ok(body.len())
    }

    pub fn receive<T: DeserializeOwned>(&mut self) -> Result<T> {
        let mut length = [0; size_of::<usize>()];
        self.0.read_exact(&mut length)?;
        let mut body = vec![0; usize::from_ne_bytes(length)];
        self.0.read_exact(&mut body)?;
        Ok(postcard::from_bytes(&body)?)
    }
}
