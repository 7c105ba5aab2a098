//! Turns a case file as people save it into the text that a judge would hold:
//! UTF-8 with no byte-order mark, and a line feed at the end of every line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

use encoding_rs::{DecoderResult, Encoding, UTF_8};
use memchr::{memchr, memchr_iter};

use crate::model::Mode;

const BUFFER: usize = 64 << 10;

/// Whether the reader, which is left where it was, starts with a byte-order mark.
pub fn is_marked(reader: &mut impl BufRead) -> io::Result<bool> {
    Ok(Encoding::for_bom(reader.fill_buf()?).is_some())
}

#[derive(Clone, Copy, PartialEq)]
pub enum LastLine {
    MustEnd,
    MayBeOpen,
}

/// Whether a file is given as it is where outputs are compared by `mode`.
pub fn is_clean_for(mode: Mode, path: &Path) -> io::Result<bool> {
    match mode {
        Mode::Exact | Mode::SpacedTokens => Ok(true),
        // A final line end counts here, so one is not added to a file that is otherwise clean.
        Mode::Text | Mode::AnyOrder => is_clean(path, LastLine::MayBeOpen),
        Mode::Lines | Mode::Tokens | Mode::LineTokens => is_clean(path, LastLine::MustEnd),
    }
}

/// Whether [`copy`] would leave the file as it is, or only end a last line that may be open.
pub fn is_clean(path: &Path, last_line: LastLine) -> io::Result<bool> {
    let mut reader = BufReader::with_capacity(BUFFER, File::open(path)?);
    if is_marked(&mut reader)? {
        return Ok(false);
    }
    let mut last = b'\n';
    loop {
        let chunk = reader.fill_buf()?;
        let Some(&end) = chunk.last() else {
            return Ok(last == b'\n' || last_line == LastLine::MayBeOpen);
        };
        if memchr(b'\r', chunk).is_some() {
            return Ok(false);
        }
        last = end;
        let length = chunk.len();
        reader.consume(length);
    }
}

/// Copies a file byte for byte if it `is_clean`, and else cleans it on the way.
pub fn copy_file(is_clean: bool, mut from: File, mut to: File) -> io::Result<()> {
    if is_clean { io::copy(&mut from, &mut to).map(drop) } else { copy(from, to) }
}

/// The clean text of a small file that has to be Unicode.
pub fn text(saved: &[u8]) -> io::Result<String> {
    let mut clean = Vec::new();
    copy(saved, &mut clean)?;
    String::from_utf8(clean).map_err(|_| io::Error::other("it is not UTF-8; save it as UTF-8"))
}

/// Copies text, cleaning it on the way.
pub fn copy(from: impl Read, to: impl Write) -> io::Result<()> {
    let mut from = BufReader::with_capacity(BUFFER, from);
    let (encoding, mark_length) = Encoding::for_bom(from.fill_buf()?).unwrap_or((UTF_8, 0));
    from.consume(mark_length);
    let to = BufWriter::with_capacity(BUFFER, to);
    let mut lines = UnixLines { to, held_returns: 0, line_is_open: false };
    if encoding == UTF_8 {
        // A case may hold any bytes, so these are not checked.
        io::copy(&mut from, &mut lines)?;
    } else {
        decode(from, encoding, &mut lines)?;
    }
    lines.finish()
}

/// The readers that wrap encoding_rs would put U+FFFD for what is broken, and so change the case.
fn decode(
    mut from: impl BufRead,
    encoding: &'static Encoding,
    mut to: impl Write,
) -> io::Result<()> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut decoded = vec![0; BUFFER];
    loop {
        let bytes = from.fill_buf()?;
        let is_end = bytes.is_empty();
        let (result, read, written) =
            decoder.decode_to_utf8_without_replacement(bytes, &mut decoded, is_end);
        if let DecoderResult::Malformed(..) = result {
            return Err(io::Error::other("it starts like UTF-16 but is not; save it as UTF-8"));
        }
        to.write_all(&decoded[..written])?;
        from.consume(read);
        if is_end {
            return Ok(());
        }
    }
}

/// Drops the carriage returns that end a line, and ends the last line.
struct UnixLines<W> {
    to: W,
    /// Carriage returns whose fate depends on the next byte.
    held_returns: u64,
    line_is_open: bool,
}

impl<W: Write> UnixLines<W> {
    fn finish(mut self) -> io::Result<()> {
        if self.line_is_open || self.held_returns > 0 {
            self.to.write_all(b"\n")?;
        }
        self.to.flush()
    }

    /// Writes text that has no carriage return, after those held unless a line feed follows them.
    fn write_plain(&mut self, text: &[u8]) -> io::Result<()> {
        let (Some(&first), Some(&last)) = (text.first(), text.last()) else { return Ok(()) };
        let held = std::mem::take(&mut self.held_returns);
        if first != b'\n' {
            io::copy(&mut io::repeat(b'\r').take(held), &mut self.to)?;
        }
        self.line_is_open = last != b'\n';
        self.to.write_all(text)
    }
}

impl<W: Write> Write for UnixLines<W> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let mut start = 0;
        for end in memchr_iter(b'\r', text) {
            self.write_plain(&text[start..end])?;
            self.held_returns += 1;
            start = end + 1;
        }
        self.write_plain(&text[start..])?;
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.to.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cleaned(bytes: &[u8]) -> io::Result<Vec<u8>> {
        let mut clean = Vec::new();
        copy(bytes, &mut clean).map(|()| clean)
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let windows = "\u{feff}ò 🎲\r\n\r\nend".encode_utf16();
        let little: Vec<_> = windows.clone().flat_map(u16::to_le_bytes).collect();
        let big: Vec<_> = windows.flat_map(u16::to_be_bytes).collect();
        let others = ["\u{feff}ò 🎲\n\nend\n", "ò 🎲\r\r\n\r\nend\r", "ò 🎲\n\nend"];
        for saved in others.map(str::as_bytes).into_iter().chain([&little[..], &big[..]]) {
            assert_eq!(cleaned(saved).unwrap(), "ò 🎲\n\nend\n".as_bytes());
        }
    }

    #[test]
    fn a_line_end_may_straddle_two_buffers() {
        let line = "x".repeat(BUFFER - 1);
        let clean = cleaned(format!("{line}\r\ny").as_bytes()).unwrap();
        assert_eq!(clean, format!("{line}\ny\n").as_bytes());
    }

    #[test]
    fn other_bytes_are_kept() {
        assert_eq!(cleaned(b"a\rb \xff\n").unwrap(), b"a\rb \xff\n");
        assert_eq!(cleaned(b"").unwrap(), b"");
    }

    #[test]
    fn broken_utf16_is_refused() {
        assert!(cleaned(b"\xff\xfea\0b").is_err());
        assert!(cleaned(b"\xff\xfe\x00\xd8a\0").is_err());
    }
}
