//! One direction of a dialogue: passes on what one side says, and records it.

use std::io::{self, Write};

use super::monitor::{Await, Chunk, Monitor, ProgramOutput};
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
        let (from, stdout) = monitor.output_pipe()?;
        let (to, stdin) = monitor.input_pipe()?;
        let relay = Self {
            speaker,
            from: Some(from),
            to: Some(to),
            pending: Vec::new(),
            said: 0,
            delivered: 0,
        };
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
        if self.pending.is_empty() {
            self.listen(speaker_ended, transcript)?;
        }
        if !self.pending.is_empty() {
            self.deliver();
        }
        Ok(())
    }

    fn listen(&mut self, speaker_ended: bool, transcript: &mut Transcript) -> io::Result<()> {
        let Some(from) = &mut self.from else { return Ok(()) };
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
        Ok(())
    }

    /// If nobody listens any more, the words are dropped. That spares the speaker a broken pipe.
    fn deliver(&mut self) {
        let Some(to) = &mut self.to else { return self.pending.clear() };
        match to.write(&self.pending) {
            Ok(written) => {
                self.pending.drain(..written);
                self.delivered += written as u64;
            }
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            Err(_) => self.pending.clear(),
        }
    }
}
