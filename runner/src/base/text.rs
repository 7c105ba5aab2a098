//! Wording that messages share: other people's bytes made safe to show, plurals, suggestions.

use std::fmt::Write;
use std::path::{Path, is_separator};

use super::system::SHELL;

/// One line of text with nothing hidden in it and nothing that a terminal would obey.
/// The result is also valid in XML, and is unchanged by a second pass.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            let _ = match c {
                _ if has_glyph(c) => shown.write_char(c),
                '\t' | '\r' | '\n' => write!(shown, "{}", c.escape_default()),
                _ if c.is_ascii() => write!(shown, "\\x{:02x}", u32::from(c)),
                _ => write!(shown, "{}", c.escape_unicode()),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

fn has_glyph(c: char) -> bool {
    match c {
        _ if c.is_ascii() => !c.is_ascii_control(),
        // Fillers and selectors: printable by category, blank on screen.
        '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}' => false,
        '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' => false,
        // `escape_debug` leaves a printable character as it is. The letter in front keeps it from
        // escaping a combining mark.
        _ => format!("a{c}").escape_debug().count() == 2,
    }
}

/// The first `limit` characters, with an ellipsis if there were more.
pub fn clipped(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A program's message as one line of bounded length.
pub fn one_line(message: &[u8]) -> String {
    let lines = message.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).map(visible).collect();
    clipped(&lines.join(" "), 500)
}

/// A path as the user would type it here: relative to the current folder if it lies below it.
/// It has forward slashes, which Windows takes too.
pub fn short_path(path: &Path) -> String {
    // Windows starts a canonical path with a mark that nobody types.
    let unmarked = path.to_str().and_then(|path| path.strip_prefix(r"\\?\")).map(Path::new);
    let path = unmarked.filter(|path| path.is_absolute()).unwrap_or(path);
    let here = std::env::current_dir().unwrap_or_default();
    let relative = path.strip_prefix(here).unwrap_or(path);
    if relative == "" && path != "" {
        return ".".to_owned();
    }
    let bytes = relative.as_os_str().as_encoded_bytes().iter();
    let forward = |&byte: &u8| if is_separator(byte.into()) { b'/' } else { byte };
    visible(bytes.map(forward).collect::<Vec<u8>>())
}

/// A command that this system's shell splits into exactly these words.
pub fn shell_line<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    SHELL.line(words)
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `1 case`, `2 cases`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A list that the user need not act on, cut short if it is long.
pub fn listed(names: &[String]) -> String {
    match names.split_at_checked(12) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// The known word that is fewest edits away, however many that is.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    known.into_iter().max_by(|a, b| likeness(typed, a).total_cmp(&likeness(typed, b)))
}

/// The known word that was probably meant, if any is close.
pub fn probably_meant<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    nearest(typed, known).filter(|word| likeness(typed, word) >= 0.5)
}

fn likeness(a: &str, b: &str) -> f64 {
    strsim::normalized_damerau_levenshtein(&a.to_lowercase(), &b.to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_blanks_and_broken_utf8_become_visible() {
        let shown = visible(b"\x1b[2J\t\r\xff\xef\xbb\xbf\xc2\xa0\xc2\x9b\xe2\x80\xae\xef\xbf\xbf");
        assert_eq!(shown, r"\x1b[2J\t\r\xff\u{feff}\u{a0}\u{9b}\u{202e}\u{ffff}");
        assert_eq!(visible(&shown), shown);
    }

    #[test]
    fn writing_in_any_script_is_left_alone() {
        for text in ["Pòquer \"l'Anna\" \\", "じゃんけん", "नमस्ते"] {
            assert_eq!(visible(text), text);
        }
    }
}
