//! Compares two streams in constant memory.
//!
//! Every mode skips the bytes that the streams share, at the speed of `memcmp`. Only where they
//! part does the mode matter: it either steps over the difference or calls it a mismatch.

use std::io::{self, Read};
use std::iter;

use super::cursor::{Cursor, Excerpt};
use crate::model::{Comparison, Mode};

/// A longer token is a word, whatever it looks like.
const LONGEST_NUMBER: usize = 1024;

#[derive(Debug)]
pub struct Mismatch {
    pub expected: Excerpt,
    pub actual: Excerpt,
}

impl Mismatch {
    /// True if what is in view shows that more than spacing and letter case differ.
    pub fn is_substantial(&self) -> bool {
        let next = |place: &Excerpt| place.after.iter().copied().find(|&byte| !is_space(byte));
        next(&self.expected)
            .zip(next(&self.actual))
            .is_some_and(|(e, a)| !e.eq_ignore_ascii_case(&a))
    }
}

pub fn first_mismatch(
    expected: impl Read,
    actual: impl Read,
    rules: Comparison,
) -> io::Result<Option<Mismatch>> {
    let mut pair = Pair { expected: Cursor::new(expected), actual: Cursor::new(actual), rules };
    while pair.skip_common()? {
        let forgiven = match rules.mode {
            Mode::Exact => false,
            Mode::Lines => pair.step_over_line_end()?,
            Mode::Tokens if pair.is_between_tokens()? => pair.step_over_spacing()?,
            Mode::Tokens => pair.step_over_close_numbers()?,
        };
        if !forgiven {
            let (mut expected, mut actual) = (pair.expected.excerpt()?, pair.actual.excerpt()?);
            if rules.mode == Mode::Lines {
                catch_up(&mut expected, actual.line);
                catch_up(&mut actual, expected.line);
            } else if rules.mode == Mode::Tokens {
                end_last_token(&mut expected, &actual);
                end_last_token(&mut actual, &expected);
            }
            return Ok(Some(Mismatch { expected, actual }));
        }
    }
    Ok(None)
}

/// A text that ended lines ago has nothing on `line`, rather than its last line.
fn catch_up(place: &mut Excerpt, line: u64) {
    if place.line < line {
        place.before.extend(iter::repeat_n(b'\n', (line - place.line).min(8) as usize));
        (place.line, place.offset) = (line, 0);
    }
}

/// A text that ran out of tokens is past its last one, even with no line end after that.
fn end_last_token(place: &mut Excerpt, other: &Excerpt) {
    let is_in_token = |place: &Excerpt| place.before.last().is_some_and(|&byte| !is_space(byte));
    if place.after.is_empty() && is_in_token(place) && !is_in_token(other) {
        catch_up(place, place.line + 1);
    }
}

/// Spacing within a line.
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

/// What separates tokens: C's `isspace`.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

struct Pair<E, A> {
    expected: Cursor<E>,
    actual: Cursor<A>,
    rules: Comparison,
}

impl<E: Read, A: Read> Pair<E, A> {
    /// Moves to where the streams part, and says whether they do.
    fn skip_common(&mut self) -> io::Result<bool> {
        loop {
            let (expected, actual) = (self.expected.ahead(1)?, self.actual.ahead(1)?);
            if expected.is_empty() && actual.is_empty() {
                return Ok(false);
            }
            let mut common = common_prefix(expected, actual);
            if self.rules.ignore_case && common == 0 {
                let pairs = expected.iter().zip(actual);
                common = pairs.take_while(|(e, a)| e.eq_ignore_ascii_case(a)).count();
            }
            if common == 0 {
                return Ok(true);
            }
            self.expected.advance(common);
            self.actual.advance(common);
        }
    }

    /// Forgives blanks at the end of a line, and blank lines at the end of the text.
    fn step_over_line_end(&mut self) -> io::Result<bool> {
        let blank_or_line_end = |byte| is_blank(byte) || byte == b'\n';
        Ok(match (self.expected.skip(is_blank)?, self.actual.skip(is_blank)?) {
            (Some(b'\n'), Some(b'\n')) => true,
            (None, Some(b'\n') | None) => self.actual.skip(blank_or_line_end)?.is_none(),
            (Some(b'\n'), None) => self.expected.skip(blank_or_line_end)?.is_none(),
            _ => false,
        })
    }

    /// Whether there is spacing to step over, with neither stream in the middle of a token.
    fn is_between_tokens(&mut self) -> io::Result<bool> {
        let next = [self.expected.peek()?, self.actual.peek()?];
        let after_space = self.expected.behind().last().is_none_or(|&byte| is_space(byte));
        Ok(next.iter().all(|byte| byte.is_none_or(is_space))
            || after_space && next.iter().any(|byte| byte.is_some_and(is_space)))
    }

    /// Forgives any spacing, but not a token that only one stream has left.
    fn step_over_spacing(&mut self) -> io::Result<bool> {
        Ok(self.expected.skip(is_space)?.is_some() == self.actual.skip(is_space)?.is_some())
    }

    /// Forgives two tokens that are numbers within the tolerance.
    fn step_over_close_numbers(&mut self) -> io::Result<bool> {
        let (Some((expected, expected_rest)), Some((actual, actual_rest))) =
            (token_at(&mut self.expected)?, token_at(&mut self.actual)?)
        else {
            return Ok(false);
        };
        let close = are_close(expected, actual, self.rules);
        if close {
            self.expected.advance(expected_rest);
            self.actual.advance(actual_rest);
        }
        Ok(close && expected_rest + actual_rest > 0)
    }
}

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    fn equal_blocks<const SIZE: usize>(a: &[u8], b: &[u8], most: usize) -> usize {
        let blocks = a.as_chunks::<SIZE>().0.iter().zip(b.as_chunks::<SIZE>().0);
        SIZE * blocks.take(most).take_while(|(a, b)| a == b).count()
    }
    // Words first: when every line differs at its end, a call to `memcmp` would not pay.
    let mut length = equal_blocks::<8>(a, b, 8);
    if length == 64 {
        length += equal_blocks::<1024>(&a[length..], &b[length..], usize::MAX);
        length += equal_blocks::<8>(&a[length..], &b[length..], usize::MAX);
    }
    length + equal_blocks::<1>(&a[length..], &b[length..], usize::MAX)
}

/// The token around the cursor, and how much of it lies ahead, if it could be a number.
fn token_at(cursor: &mut Cursor<impl Read>) -> io::Result<Option<(&[u8], usize)>> {
    let in_token = |byte: &&u8| !is_space(**byte);
    let most = LONGEST_NUMBER + 1;
    let ahead = cursor.ahead(most)?.iter().take(most).take_while(in_token).count();
    let behind = cursor.behind().iter().rev().take(most).take_while(in_token).count();
    Ok((behind + ahead <= LONGEST_NUMBER).then(|| (cursor.around(behind, ahead), ahead)))
}

/// The value of a token that is a finite number. `nan`, `inf` and `1e999` are words.
pub fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

fn are_close(expected: &[u8], actual: &[u8], rules: Comparison) -> bool {
    let (Some(wanted), Some(got)) = (number(expected), number(actual)) else { return false };
    // Past 2^53 different integers can round to one float, so those are subtracted exactly.
    let integer = |token| str::from_utf8(token).ok()?.parse::<i128>().ok();
    let exact = || Some(integer(expected)?.abs_diff(integer(actual)?) as f64);
    let error = (wanted.abs() > 1e15).then(exact).flatten().unwrap_or((wanted - got).abs());

    // In decimal 1.1 is within 0.1 of 1, so the rounding of the two tokens must not count.
    let rounding = f64::EPSILON * wanted.abs().max(got.abs());
    let within = |allowed: f64| error <= allowed + rounding.min(allowed / 1000.0);
    rules.absolute.is_some_and(within) || rules.relative.is_some_and(|r| within(r * wanted.abs()))
}

#[cfg(test)]
mod tests;
