//! Finds the token to mark in two lines that differ.

use std::ops::Range;

use super::spacing::is_space;

/// What differs in each of two lines that part at these places: a token, or else spacing.
pub fn tokens_at(lines: [&[u8]; 2], places: [usize; 2]) -> [Range<usize>; 2] {
    let partings = [Parting::of(lines[0], places[0]), Parting::of(lines[1], places[1])];
    let has_one_ended = partings.iter().any(|parting| parting.is_at_end);
    let is_inside_token = partings.iter().any(Parting::is_inside_token);
    partings.map(|Parting { at, token_before, spaces, token_after, .. }| {
        if is_inside_token {
            // As in "12" against "1 2", where the token of the second line ends at the place.
            let end = if spaces == 0 { at + token_after } else { at };
            at - token_before..end
        } else if spaces == 0 || (has_one_ended && token_after > 0) {
            at + spaces..at + spaces + token_after
        } else {
            at..at + spaces
        }
    })
}

/// The place where a line parts from the other, and the lengths of what lies around it.
struct Parting {
    at: usize,
    is_at_end: bool,
    token_before: usize,
    /// The spacing from the place on, and then the token after that.
    spaces: usize,
    token_after: usize,
}

impl Parting {
    fn of(line: &[u8], place: usize) -> Self {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        let (before, after) = line.split_at(place.min(line.len()));
        let spaces = after.iter().take_while(|&&byte| is_space(byte)).count();
        Self {
            at: before.len(),
            is_at_end: after.is_empty(),
            token_before: before.iter().rev().take_while(|&&byte| !is_space(byte)).count(),
            spaces,
            token_after: after[spaces..].iter().take_while(|&&byte| !is_space(byte)).count(),
        }
    }

    fn is_inside_token(&self) -> bool {
        self.token_before > 0 && self.spaces == 0 && self.token_after > 0
    }
}
