//! Text as editors really save it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::language::{Message, message};

const MAX_BYTES: u64 = 1 << 20;

pub fn read_file(path: &Path) -> Result<String, Message> {
    read(File::open(path).map_err(system_error)?)
}

pub fn system_error(error: io::Error) -> Message {
    message!("{error}", "el sistema dice «{error}»")
}

/// Reads UTF-8, UTF-16 or Windows-1252 with any line ends, as a string with `\n`.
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
    if text.contains('\0') {
        return Err(message!("it is not plain text", "no es un archivo de texto"));
    }
    Ok(text.to_owned())
}

fn decode(bytes: &[u8]) -> String {
    let utf16 = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) if encoding != UTF_8 => encoding,
        // With no mark, UTF-16 shows by the zero in its first character.
        (None, [1..0x80, 0, ..]) => UTF_16LE,
        (None, [0, 1..0x80, ..]) => UTF_16BE,
        _ => return utf8_or_windows(bytes),
    };
    // A byte that is left over, such as a final Ctrl-Z, is no character.
    let whole = &bytes[..bytes.len() - bytes.len() % 2];
    utf16.decode_with_bom_removal(whole).0.into_owned()
}

/// Reads what is not UTF-8 as Windows-1252, which includes Latin-1. A file that has passed through
/// two editors may hold both.
pub fn utf8_or_windows(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
    }
    text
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
