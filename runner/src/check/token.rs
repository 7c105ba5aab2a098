//! Finds the token to mark in two lines that differ.

use std::ops::Range;

use super::spacing::is_space;

/// What differs in each of two lines that part at these places: a token, or else spacing.
pub fn tokens_at(lines: [&[u8]; 2], places: [usize; 2]) -> [Range<usize>; 2] {
    let halves = [0, 1].map(|side| {
        let line = lines[side].strip_suffix(b"\n").unwrap_or(lines[side]);
        line.split_at(places[side].min(line.len()))
    });
    let is_solid = |byte: &&u8| !is_space(**byte);
    let has_one_ended = halves.iter().any(|(_, after)| after.is_empty());
    let is_inside_token = halves.iter().any(|(before, after)| {
        before.last().filter(is_solid).and(after.first()).filter(is_solid).is_some()
    });
    halves.map(|(before, after)| {
        let at = before.len();
        let spaces = after.iter().take_while(|byte| !is_solid(byte)).count();
        let token = after[spaces..].iter().take_while(is_solid).count();
        if is_inside_token {
            let start = at - before.iter().rev().take_while(is_solid).count();
            start..if spaces == 0 { at + token } else { at }
        } else if spaces == 0 || (has_one_ended && token > 0) {
            at + spaces..at + spaces + token
        } else {
            at..at + spaces
        }
    })
}
