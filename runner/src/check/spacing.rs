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
    if memchr::memchr(b'\r', &text).is_some() {
        let mut follows_return = false;
        text.retain_mut(|byte| {
            let is_second_half = follows_return && *byte == b'\n';
            follows_return = *byte == b'\r';
            if follows_return {
                *byte = b'\n';
            }
            !is_second_half
        });
    }
    text
}
