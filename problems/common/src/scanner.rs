//! Cuts a stream into words and lines, holding little more than the current one in memory.

use std::io::{self, ErrorKind, Read};
use std::{mem, str};

use crate::encoding;
use crate::word::FromWord;

const MIN_BLOCK: usize = 1 << 8;
const MAX_BLOCK: usize = 1 << 16;
/// How far the fast path looks ahead: past any 64-bit integer and the separators around it.
const WINDOW: usize = 24;
const BYTE_ORDER_MARK: char = '\u{feff}';

pub struct Scanner {
    source: Box<dyn Read>,
    started: bool,
    ended: bool,
    /// `buffer[start..end]` is the token, and `buffer[end..]` is yet to be scanned.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    line: u64,
}

impl Scanner {
    pub fn new(source: Box<dyn Read>) -> Scanner {
        Scanner {
            source,
            started: false,
            ended: false,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            line: 1,
        }
    }

    /// The word or line that was scanned last, unless that scan met the end of the input.
    pub fn token(&self) -> Option<&[u8]> {
        let token = &self.buffer[self.start..self.end];
        (!token.is_empty() || !self.ended).then_some(token)
    }

    /// The number of the last line that held a token.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Scans the next word if it lies between single separators, as nearly every word does, and
    /// `T` has a shortcut for it. This is small enough to inline into the caller's loop.
    #[inline(always)]
    pub fn next_plain_word<T: FromWord>(&mut self) -> Option<T> {
        let (before, ahead) = self.buffer.get(self.end..)?.get(..WINDOW)?.split_first()?;
        let (value, len) = T::from_prefix(ahead)?;
        match (before, ahead.get(len)?) {
            (b' ', b' ' | b'\n') => {}
            (b'\n', b' ' | b'\n') => self.line += 1,
            _ => return None,
        }
        self.start = self.end + 1;
        self.end = self.start + len;
        Some(value)
    }

    /// Scans any word, but stops once it is known to be longer than `max_len` bytes.
    pub fn next_word(&mut self, max_len: usize) -> io::Result<Option<&[u8]>> {
        let line_breaks = self.skip_while(is_space)?;
        self.take_while(line_breaks, max_len, |next| !is_space(next))?;
        Ok(self.token())
    }

    /// Scans what is left of the current line or, if that is blank, the whole next line.
    pub fn next_line(&mut self) -> io::Result<Option<&[u8]>> {
        let mut line_breaks = 0;
        if self.started {
            self.skip_while(|next| is_space(next) && next != '\n')?;
            if self.peek()? == Some('\n') {
                self.end += 1;
                line_breaks = 1;
            }
        }
        self.skip_while(|next| next == BYTE_ORDER_MARK)?;
        self.take_while(line_breaks, usize::MAX, |next| next != '\n')?;
        if self.buffer[self.start..self.end].ends_with(b"\r") {
            self.end -= 1;
        }
        Ok(self.token())
    }

    /// Drops the token and the `unwanted` characters after it, and counts their line breaks.
    fn skip_while(&mut self, unwanted: impl Fn(char) -> bool) -> io::Result<u64> {
        let mut line_breaks = 0;
        loop {
            self.start = self.end;
            match self.peek()? {
                Some(next) if unwanted(next) => {
                    self.end += next.len_utf8();
                    line_breaks += u64::from(next == '\n');
                }
                _ => return Ok(line_breaks),
            }
        }
    }

    /// Makes a token, `line_breaks` below the previous one, of the `wanted` characters ahead.
    fn take_while(
        &mut self,
        line_breaks: u64,
        max_len: usize,
        wanted: impl Fn(char) -> bool,
    ) -> io::Result<()> {
        if self.peek()?.is_some() {
            self.line += line_breaks;
        }
        while self.end - self.start <= max_len && self.peek()?.map_or(false, &wanted) {
            // Visible ASCII is wanted in words and lines alike, and needs no decoding.
            let rest = self.buffer[self.end + 1..].iter();
            self.end += 1 + rest.take_while(|byte| byte.is_ascii_graphic()).count();
        }
        Ok(())
    }

    /// The character after the token, which is U+FFFD where no valid one starts.
    #[inline]
    fn peek(&mut self) -> io::Result<Option<char>> {
        let len = match *self.ahead(1)? {
            [byte] if byte.is_ascii() => return Ok(Some(char::from(byte))),
            [byte] => byte.leading_ones() as usize,
            _ => return Ok(None),
        };
        let text = str::from_utf8(self.ahead(len)?).unwrap_or("\u{fffd}");
        Ok(text.chars().next())
    }

    /// Up to `len` bytes after the token. It waits for no more, as an interactor would not send it.
    #[inline]
    fn ahead(&mut self, len: usize) -> io::Result<&[u8]> {
        while self.end + len > self.buffer.len() && !self.ended {
            self.refill()?;
        }
        Ok(&self.buffer[self.end..self.buffer.len().min(self.end + len)])
    }

    fn refill(&mut self) -> io::Result<()> {
        if !self.started {
            let source = mem::replace(&mut self.source, Box::new(io::empty()));
            self.source = encoding::as_utf8(source)?;
            self.started = true;
        }
        // Room must be zeroed, so a source that sends little at a time is offered little.
        let room = (2 * self.buffer.len()).clamp(MIN_BLOCK, MAX_BLOCK);
        self.buffer.drain(..self.start);
        self.end -= self.start;
        self.start = 0;
        let kept = self.buffer.len();
        self.buffer.resize(kept + room, 0);
        let read = self.source.read(&mut self.buffer[kept..]);
        self.buffer.truncate(kept + read.as_ref().unwrap_or(&0));
        match read {
            Ok(len) => self.ended = len == 0,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

/// Unicode's spaces count, since text that is copied from a statement may hold no-break ones.
fn is_space(character: char) -> bool {
    character.is_whitespace() || character == BYTE_ORDER_MARK
}
