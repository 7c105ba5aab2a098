//! A place in a stream, with a bounded view of the bytes on both sides of it.

use std::io::{self, Read};

use memchr::{memchr_iter, memrchr};

/// How far a cursor can see in each direction.
const VIEW: usize = 4 << 10;
/// A buffer starts small, because most outputs are.
const FIRST_BUFFER: usize = 512;
const LARGEST_BUFFER: usize = 128 << 10;
/// What a full buffer keeps of the past. Not a whole number of pages: `malloc` puts a large buffer
/// 16 bytes into a page, and some AMD processors copy a file's pages there five times more slowly.
const KEPT: usize = VIEW + 64;

pub struct Cursor<R> {
    reader: R,
    buffer: Vec<u8>,
    position: usize,
    filled: usize,
    at_end: bool,
    /// Where in the stream the buffer starts.
    origin: Passed,
}

/// What comes before a place: whole lines, and then bytes of the place's own line.
#[derive(Clone, Copy, Default)]
struct Passed {
    lines: u64,
    bytes: u64,
}

/// The surroundings of a place in a text.
#[derive(Clone, Debug)]
pub struct Excerpt {
    /// Counted from 1.
    pub line: u64,
    /// The bytes of the line that come before the place.
    pub offset: u64,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
    pub is_cut_at_start: bool,
    pub reaches_end: bool,
}

impl<R: Read> Cursor<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            buffer: vec![0; FIRST_BUFFER],
            position: 0,
            filled: 0,
            at_end: false,
            origin: Passed::default(),
        }
    }

    /// What comes next: at least `wanted` bytes (up to [`VIEW`]), unless the stream ends first.
    #[inline]
    pub fn ahead(&mut self, wanted: usize) -> io::Result<&[u8]> {
        while self.filled - self.position < wanted && !self.at_end {
            self.read_more()?;
        }
        Ok(&self.buffer[self.position..self.filled])
    }

    /// Up to [`VIEW`] bytes that came before.
    #[inline]
    pub fn behind(&self) -> &[u8] {
        &self.buffer[self.position.saturating_sub(VIEW)..self.position]
    }

    /// The bytes on both sides, as far as [`Self::behind`] and [`Self::ahead`] have shown them.
    #[inline]
    pub fn around(&self, behind: usize, ahead: usize) -> &[u8] {
        &self.buffer[self.position - behind..self.position + ahead]
    }

    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.position += count;
    }

    #[inline]
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.ahead(1)?.first().copied())
    }

    /// Moves to the first byte that is not skippable, and returns it.
    #[inline]
    pub fn skip(&mut self, skippable: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(byte) if skippable(byte) => self.advance(1),
                next => return Ok(next),
            }
        }
    }

    pub fn excerpt(mut self) -> io::Result<Excerpt> {
        let ahead = self.ahead(VIEW + 1)?;
        let reaches_end = ahead.len() <= VIEW;
        let after = ahead[..ahead.len().min(VIEW)].to_vec();
        let passed = self.passed_at(self.position);
        Ok(Excerpt {
            line: passed.lines + 1,
            offset: passed.bytes,
            before: self.behind().to_vec(),
            after,
            is_cut_at_start: self.behind().len() == VIEW,
            reaches_end,
        })
    }

    fn passed_at(&self, index: usize) -> Passed {
        let before = &self.buffer[..index];
        match memrchr(b'\n', before) {
            Some(last) => Passed {
                lines: self.origin.lines + memchr_iter(b'\n', before).count() as u64,
                bytes: (index - last - 1) as u64,
            },
            None => Passed { bytes: self.origin.bytes + index as u64, ..self.origin },
        }
    }

    #[cold]
    fn read_more(&mut self) -> io::Result<()> {
        if self.filled == self.buffer.len() && self.filled < LARGEST_BUFFER {
            self.buffer.resize(4 * self.filled, 0);
        } else if self.filled == self.buffer.len() {
            let forgotten = self.position - KEPT;
            self.origin = self.passed_at(forgotten);
            self.buffer.copy_within(forgotten.., 0);
            self.position -= forgotten;
            self.filled -= forgotten;
        }
        let length = self.reader.read(&mut self.buffer[self.filled..])?;
        self.filled += length;
        self.at_end = length == 0;
        Ok(())
    }
}
