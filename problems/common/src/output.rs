//! Buffered writing, to stdout or to a named file.

use std::fmt::{self, Display};
use std::fs;
use std::io::{self, Write};

use crate::error::{Error, Result};

const BLOCK: usize = 1 << 16;

/// Where the answer goes. `write!` and `writeln!` work on it with no import.
pub struct Output {
    buffer: Vec<u8>,
    /// A named file is written whole by `finish`, so that a run that fails leaves it alone.
    file_name: Option<String>,
}

impl Output {
    pub(crate) fn new(file_name: Option<&str>) -> Output {
        Output { buffer: Vec::new(), file_name: file_name.map(str::to_owned) }
    }

    /// Writes `value` and ends the line.
    pub fn line(&mut self, value: impl Display) -> Result<()> {
        writeln!(self, "{value}")
    }

    /// Writes `values` with spaces between them, and ends the line.
    pub fn words<T: Display>(&mut self, values: impl IntoIterator<Item = T>) -> Result<()> {
        let mut separator = "";
        for value in values {
            write!(self, "{separator}{value}")?;
            separator = " ";
        }
        self.text("\n")
    }

    /// Writes `text` as it is, which is faster than formatting it.
    #[inline]
    pub fn text(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        self.buffer.extend_from_slice(text.as_ref());
        self.flush_if_full()
    }

    /// What `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> Result<()> {
        self.buffer.write_fmt(text).map_err(unwritable)?;
        self.flush_if_full()
    }

    /// Sends what was written so far to stdout, as each query of an interactive problem needs.
    pub fn flush(&mut self) -> Result<()> {
        if self.file_name.is_some() {
            return Ok(());
        }
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(&self.buffer).and_then(|()| stdout.flush());
        self.buffer.clear();
        written.map_err(unwritable)
    }

    #[inline]
    fn flush_if_full(&mut self) -> Result<()> {
        if self.buffer.len() >= BLOCK {
            self.flush()?;
        }
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        match &self.file_name {
            Some(name) => fs::write(name, &self.buffer).map_err(|e| Error::io("write", name, e)),
            None => self.flush(),
        }
    }
}

fn unwritable(cause: io::Error) -> Error {
    Error::io("write", "the output", cause)
}
