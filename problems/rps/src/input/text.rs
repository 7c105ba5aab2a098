//! Text as editors really save it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::language::{Message, message};

const MAX_BYTES: u64 = 1 << 20;

pub fn read_file(path: &Path) -> Result<String, Message> {
    read(File::open(path).map_err(system_error)?)
}

fn system_error(error: io::Error) -> Message {
    message!("{error}", "el sistema dice «{error}»")
}

/// Reads UTF-8, UTF-16 or Latin-1 with any line ends, as a string with `\n`.
pub fn read(input: impl Read) -> Result<String, Message> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(system_error)?;
    if bytes.len() as u64 > MAX_BYTES {
        let most = MAX_BYTES >> 20;
        return Err(message!("it is larger than {most} MiB", "pesa más de {most} MiB"));
    }
    let text = decode(&bytes).replace("\r\n", "\n").replace(['\r', '\u{2028}'], "\n");
    // A web page leaves no-break and zero-width spaces behind, and DOS ends a file with Ctrl-Z.
    let text = text.replace('\u{A0}', " ").replace(['\u{FEFF}', '\u{200B}'], "");
    let text = text.trim_end_matches(['\u{1A}', '\0']);
    match text.contains('\0') {
        true => Err(message!("it is not plain text", "no es texto simple")),
        false => Ok(text.to_owned()),
    }
}

fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(
            &bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>(),
        )
    };
    match bytes {
        [0xFF, 0xFE, ..] | [1..0x80, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..0x80, ..] => utf16(u16::from_be_bytes),
        _ => utf8_or_latin1(bytes),
    }
}

/// Decides byte by byte, since a file that has passed through two editors may hold both.
pub fn utf8_or_latin1(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks
        .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(|&b| b.into())))
        .collect()
}

/// The lines that say something, numbered from 1 and trimmed. A `#` starts a line of comment.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// Enough of a user's text to recognise it by, in quotes.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("`{}...`", &text[..end]),
        None => format!("`{text}`"),
    }
}
