//! Turns UTF-16, which Windows PowerShell writes, into UTF-8.

use std::io::{self, BufReader, Cursor, Read};

/// Reads `source` as UTF-8, converting it if it starts with a UTF-16 byte order mark.
pub fn as_utf8(mut source: Box<dyn Read>) -> io::Result<Box<dyn Read>> {
    let mut mark = Vec::new();
    source.by_ref().take(2).read_to_end(&mut mark)?;
    let unit = match mark[..] {
        [0xFF, 0xFE] => u16::from_le_bytes,
        [0xFE, 0xFF] => u16::from_be_bytes,
        [_, _] => return Ok(Box::new(Cursor::new(mark).chain(source))),
        _ => return Ok(Box::new(Cursor::new(mark))),
    };
    let source = BufReader::new(source);
    Ok(Box::new(Utf16 { source, unit }))
}

struct Utf16 {
    source: BufReader<Box<dyn Read>>,
    unit: fn([u8; 2]) -> u16,
}

impl Utf16 {
    fn next_char(&mut self) -> io::Result<Option<char>> {
        let first = self.next_unit()?;
        let second = match first {
            Some(0xD800..=0xDBFF) => self.next_unit()?,
            _ => None,
        };
        let decoded = char::decode_utf16(first.into_iter().chain(second)).next();
        Ok(decoded.map(|result| result.unwrap_or(char::REPLACEMENT_CHARACTER)))
    }

    fn next_unit(&mut self) -> io::Result<Option<u16>> {
        let mut bytes = self.source.by_ref().bytes();
        match (bytes.next().transpose()?, bytes.next().transpose()?) {
            (Some(first), Some(second)) => Ok(Some((self.unit)([first, second]))),
            (Some(_), None) => Ok(Some(char::REPLACEMENT_CHARACTER as u16)),
            (None, _) => Ok(None),
        }
    }
}

impl Read for Utf16 {
    /// `buffer` must have room for a character.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut len = 0;
        while let Some(character) = self.next_char()? {
            len += character.encode_utf8(&mut buffer[len..]).len();
            if self.source.buffer().is_empty() || buffer.len() - len < char::MAX.len_utf8() {
                break;
            }
        }
        Ok(len)
    }
}
