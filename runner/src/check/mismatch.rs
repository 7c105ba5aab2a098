//! The place in each text where a comparison failed.

use std::{iter, mem};

use super::cursor::Excerpt;
use super::number::Number;
use super::spacing::{is_space, with_line_feeds};
use crate::model::Mode;

#[derive(Debug)]
pub struct Mismatch {
    pub expected: Excerpt,
    pub actual: Excerpt,
}

impl Mismatch {
    pub fn new(mut expected: Excerpt, mut actual: Excerpt, mode: Mode) -> Self {
        settle(&mut expected, &actual, mode);
        settle(&mut actual, &expected, mode);
        Self { expected, actual }
    }

    /// Calls `then` with the expected and the actual token, if they are two numbers.
    pub fn with_numbers<T>(&self, then: impl FnOnce(Number, Number) -> Option<T>) -> Option<T> {
        let token = |place: &Excerpt| {
            let start = place.before.rsplit(|&byte| is_space(byte)).next().unwrap_or_default();
            let rest = place.after.split(|&byte| is_space(byte)).next().unwrap_or_default();
            [start, rest].concat()
        };
        let (expected, actual) = (token(&self.expected), token(&self.actual));
        if expected == actual {
            return None;
        }
        then(Number::parse(&expected)?, Number::parse(&actual)?)
    }

    /// True if what is in view shows that more than spacing and letter case differ.
    pub fn is_substantial(&self) -> bool {
        let next = |place: &Excerpt| place.after.iter().copied().find(|&byte| !is_space(byte));
        match (next(&self.expected), next(&self.actual)) {
            (Some(expected), Some(actual)) => !expected.eq_ignore_ascii_case(&actual),
            _ => false,
        }
    }
}

/// Moves a place from where the comparison gave up to where a reader sees the difference.
fn settle(place: &mut Excerpt, other: &Excerpt, mode: Mode) {
    match mode {
        Mode::Lines if place.line == other.line => rewind(place, other),
        Mode::Lines | Mode::LineTokens => catch_up(place, other.line),
        Mode::Tokens => end_last_token(place, other),
        Mode::Text => {
            place.before = with_line_feeds(mem::take(&mut place.before));
            place.after = with_line_feeds(mem::take(&mut place.after));
        }
        Mode::Exact | Mode::SpacedTokens | Mode::AnyOrder => {}
    }
}

/// Goes back over blanks that turned out not to end their line.
fn rewind(place: &mut Excerpt, other: &Excerpt) {
    let blanks = place.offset.saturating_sub(other.offset) as usize;
    if !place.after.is_empty() && blanks <= place.before.len() {
        let kept = place.before.len() - blanks;
        place.after.splice(..0, place.before.drain(kept..));
        place.offset -= blanks as u64;
    }
}

/// A text that ended lines ago has nothing on `line`, rather than its last line.
fn catch_up(place: &mut Excerpt, line: u64) {
    if place.line < line {
        place.before.extend(iter::repeat_n(b'\n', (line - place.line).min(8) as usize));
        place.line = line;
        place.offset = 0;
    }
}

/// A text that ran out of tokens is past its last one, even with no line end after that.
fn end_last_token(place: &mut Excerpt, other: &Excerpt) {
    let is_in_token = |place: &Excerpt| place.before.last().is_some_and(|&byte| !is_space(byte));
    if place.after.is_empty() && is_in_token(place) && !is_in_token(other) {
        catch_up(place, place.line + 1);
    }
}
