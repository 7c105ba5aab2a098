//! One direction of a dialogue: passes on what one side says, and records it.

use std::io::{self, Write};

use super::monitor::{Await, Chunk, Monitor, Reader};
use crate::model::{Side, Transcript};

pub struct Relay<M: Monitor> {
    speaker: Side,
    from: Option<M::Reader>,
    to: Option<M::Writer>,
    /// Read but not yet written. Nothing more is read meanwhile, as with a full pipe.
    pending: Vec<u8>,
    /// How many bytes the speaker has said.
    pub said: u64,
    /// How many bytes have gone into the listener's pipe.
    pub delivered: u64,
}

impl<M: Monitor> Relay<M> {
    /// Returns the relay, the speaker's stdout and the listener's stdin.
    pub fn new(speaker: Side, monitor: &M) -> io::Result<(Self, M::Stream, M::Stream)> {
        let ((from, stdout), (to, stdin)) = (monitor.output_pipe()?, monitor.input_pipe()?);
        let (from, to) = (Some(from), Some(to));
        let relay = Self { speaker, from, to, pending: Vec::new(), said: 0, delivered: 0 };
        Ok((relay, stdout.into(), stdin.into()))
    }

    pub fn awaited(&self) -> Await<'_, M> {
        match (&self.from, &self.to) {
            (_, Some(to)) if self.is_backed_up() => Await::Writable(to),
            (Some(from), _) => Await::Readable(from),
            (None, _) => Await::Nothing,
        }
    }

    /// The listener's pipe is full, and there is more for it.
    pub fn is_backed_up(&self) -> bool {
        !self.pending.is_empty()
    }

    /// The speaker has said all that it will, and all of it has been passed on.
    pub fn is_spent(&self) -> bool {
        self.from.is_none() && self.pending.is_empty()
    }

    /// Ends the listener's input.
    pub fn close(&mut self) {
        self.to = None;
    }

    /// Moves what can be moved without waiting.
    pub fn pump(&mut self, speaker_ended: bool, transcript: &mut Transcript) -> io::Result<()> {
        if let Some(from) = self.from.as_mut().filter(|_| self.pending.is_empty()) {
            match from.take(speaker_ended)? {
                Chunk::Bytes(words) => {
                    transcript.record(self.speaker, words);
                    self.said += words.len() as u64;
                    self.pending.extend_from_slice(words);
                }
                Chunk::Empty if !speaker_ended => {}
                // A descendant may hold the pipe open, so a dead speaker's silence is its end.
                Chunk::Empty | Chunk::Closed => self.from = None,
            }
        }
        if !self.pending.is_empty() {
            match self.to.as_mut().map(|to| to.write(&self.pending)) {
                Some(Ok(written)) => {
                    self.pending.drain(..written);
                    self.delivered += written as u64;
                }
                Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock => {}
                // Nobody listens any more. The speaker is spared a broken pipe.
                Some(Err(_)) | None => self.pending.clear(),
            }
        }
        Ok(())
    }
}
