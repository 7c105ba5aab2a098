//! Splits C or C++ into the lines that the preprocessor sees.
//!
//! Such a line goes on past a line break after a backslash, in a block comment or in a raw string.
//! So an `#include` inside a comment or a string never starts one. The text is read as bytes, since
//! comments come in every encoding.

use memchr::memmem;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
const RAW_STRING_PREFIXES: [&[u8]; 5] = [b"R", b"LR", b"uR", b"UR", b"u8R"];

#[derive(Default)]
pub struct LogicalLine {
    /// As it was written, without the break that ends it.
    pub text: Vec<u8>,
    /// The same, with one space for each run of spacing and comments, and none at either end.
    pub code: Vec<u8>,
}

enum Piece {
    Break,
    /// A backslash and the line break after it.
    Continuation,
    /// Spacing or a comment.
    Gap,
    Code,
}

pub fn lines(file: &[u8]) -> Vec<LogicalLine> {
    let text = with_plain_breaks(file.strip_prefix(BYTE_ORDER_MARK).unwrap_or(file));
    let mut rest = text.as_slice();
    let mut lines = Vec::new();
    while !rest.is_empty() {
        lines.push(take_line(&mut rest));
    }
    lines
}

/// Compilers take CRLF and a lone CR for a line break, even in a raw string.
fn with_plain_breaks(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    for (at, &byte) in text.iter().enumerate() {
        match (byte, text.get(at + 1)) {
            (b'\r', Some(b'\n')) => {}
            (b'\r', _) => plain.push(b'\n'),
            _ => plain.push(byte),
        }
    }
    plain
}

fn take_line(rest: &mut &[u8]) -> LogicalLine {
    let mut line = LogicalLine::default();
    let mut follows_gap = false;
    while !rest.is_empty() {
        let (piece, len) = first_piece(rest);
        let (text, after) = rest.split_at(len);
        *rest = after;
        match piece {
            Piece::Break => break,
            Piece::Continuation => {}
            Piece::Gap => follows_gap = true,
            Piece::Code => {
                if follows_gap && !line.code.is_empty() {
                    line.code.push(b' ');
                }
                follows_gap = false;
                line.code.extend(text);
            }
        }
        line.text.extend(text);
    }
    line
}

/// The kind and the length of the piece that `text`, which is not empty, starts with.
fn first_piece(text: &[u8]) -> (Piece, usize) {
    if let Some(len) = continuation_len(text) {
        return (Piece::Continuation, len);
    }
    match text {
        [b'\n', ..] => (Piece::Break, 1),
        [b'/', b'/', ..] => (Piece::Gap, line_comment_len(text)),
        [b'/', b'*', ..] => (Piece::Gap, 2 + len_through(&text[2..], b"*/")),
        [b'"' | b'\'', ..] => (Piece::Code, quoted_len(text)),
        _ if text[0].is_ascii_whitespace() => (Piece::Gap, 1),
        _ if text[0].is_ascii_digit() => (Piece::Code, number_len(text)),
        _ if is_in_word(text[0]) => (Piece::Code, word_or_raw_string_len(text)),
        _ => (Piece::Code, 1),
    }
}

/// GCC and Clang allow spaces between the backslash and the break.
fn continuation_len(text: &[u8]) -> Option<usize> {
    let after = text.strip_prefix(b"\\")?;
    let spaces = after.iter().take_while(|&&byte| byte == b' ' || byte == b'\t').count();
    (after.get(spaces) == Some(&b'\n')).then_some(spaces + 2)
}

fn line_comment_len(text: &[u8]) -> usize {
    let mut len = 0;
    while len < text.len() && text[len] != b'\n' {
        len += continuation_len(&text[len..]).unwrap_or(1);
    }
    len
}

/// A quote that is left open, as in `#error can't`, ends with its line.
fn quoted_len(text: &[u8]) -> usize {
    let mut len = 1;
    while let Some(&byte) = text.get(len) {
        match byte {
            b'\n' => return len,
            b'\\' => len += 2,
            _ if byte == text[0] => return len + 1,
            _ => len += 1,
        }
    }
    text.len()
}

/// The apostrophes of `1'000'000` open no character.
fn number_len(text: &[u8]) -> usize {
    let mut len = 0;
    loop {
        match text[len..] {
            [byte, ..] if is_in_word(byte) => len += 1,
            [b'\'', byte, ..] if is_in_word(byte) => len += 2,
            _ => return len,
        }
    }
}

/// A raw string is such as `R"tag(text)tag"`.
fn word_or_raw_string_len(text: &[u8]) -> usize {
    let word_len = text.iter().take_while(|&&byte| is_in_word(byte)).count();
    let (word, after) = text.split_at(word_len);
    if !RAW_STRING_PREFIXES.contains(&word) || !after.starts_with(b"\"") {
        return word_len;
    }
    let tag = after[1..].split(|&byte| byte == b'(').next().unwrap_or_default();
    word_len + len_through(after, &[b")", tag, b"\""].concat())
}

/// The length of `text` up to and including `end`, or all of it if that never comes.
fn len_through(text: &[u8], end: &[u8]) -> usize {
    memmem::find(text, end).map_or(text.len(), |at| at + end.len())
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(text: &str) -> Vec<String> {
        let lines = lines(text.as_bytes()).into_iter();
        lines.map(|line| String::from_utf8(line.code).unwrap()).collect()
    }

    #[test]
    fn comments_strings_and_backslashes_carry_a_line_on() {
        assert_eq!(code("a /*\n#b */  c // d \\ \n#e\nf"), ["a c", "f"]);
        assert_eq!(code("# \\\n inc\\\nlude"), ["# include"]);
        assert_eq!(code("u8R\"x(\n#a )\"\n)x\" b\nBAR\"(\"\nc").len(), 3);
    }

    #[test]
    fn a_comment_mark_in_a_literal_opens_no_comment() {
        assert_eq!(code("\"\\\"/*\" '\"' /**/\na"), ["\"\\\"/*\" '\"'", "a"]);
        assert_eq!(code("1'000 /*\n*/\n#error can't\na"), ["1'000", "#error can't", "a"]);
    }

    #[test]
    fn any_line_end_and_a_byte_order_mark_give_the_same_lines() {
        assert_eq!(code("\u{feff}#a\r\nb \\\r\nc\rd"), ["#a", "b c", "d"]);
    }
}
