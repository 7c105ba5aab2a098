//! What the comparisons take for spacing and for line ends.

/// Spacing within a line.
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

/// What separates tokens: C's `isspace`.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Turns CRLF, and a carriage return alone, into a line feed.
pub fn with_line_feeds(mut text: Vec<u8>) -> Vec<u8> {
    if memchr::memchr(b'\r', &text).is_none() {
        return text;
    }
    let mut length = 0;
    let mut follows_return = false;
    for at in 0..text.len() {
        let byte = text[at];
        if !(follows_return && byte == b'\n') {
            text[length] = if byte == b'\r' { b'\n' } else { byte };
            length += 1;
        }
        follows_return = byte == b'\r';
    }
    text.truncate(length);
    text
}
