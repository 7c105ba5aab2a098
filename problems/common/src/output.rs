//! Buffered writing, to stdout, a named file or a string.

use std::fmt::{self, Display};
use std::io::{self, Write};

use crate::error::{Error, Result};

const BLOCK: usize = 1 << 16;

/// Where the answer goes. `write!` and `writeln!` work on it with no import.
pub struct Output {
    buffer: Vec<u8>,
    /// If not, the text is kept whole until the end, so that a run that fails leaves a file alone.
    is_stdout: bool,
}

impl Output {
    pub(crate) fn stdout() -> Output {
        Output { buffer: Vec::new(), is_stdout: true }
    }

    /// All that `write` writes.
    pub(crate) fn collect(write: impl FnOnce(&mut Output) -> Result<()>) -> Result<Vec<u8>> {
        let mut output = Output { buffer: Vec::new(), is_stdout: false };
        write(&mut output).map(|()| output.buffer)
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
        if !self.is_stdout {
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
}

fn unwritable(cause: io::Error) -> Error {
    Error::io("write", "the output", cause)
}
