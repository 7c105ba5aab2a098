//! Compares two streams in constant memory.
//!
//! Every mode skips the bytes that the streams share, at the speed of `memcmp`. Only where they
//! part does the mode matter: it either steps over the difference or calls it a mismatch.

use std::io::{self, Read};

use super::cursor::Cursor;
use super::mismatch::Mismatch;
use super::number::{self, Number};
use super::spacing::{is_blank, is_space};
use crate::model::{Comparison, Mode};

/// [`Mode::AnyOrder`] finds none only if the order is the same too.
pub fn first_mismatch(
    expected: impl Read,
    actual: impl Read,
    rules: &Comparison,
) -> io::Result<Option<Mismatch>> {
    let mut pair = Pair { expected: Cursor::new(expected), actual: Cursor::new(actual), rules };
    while pair.skip_common()? {
        let forgiven = match rules.mode {
            Mode::Exact => false,
            Mode::Text | Mode::AnyOrder => pair.step_over_line_end_style()?,
            Mode::Lines => pair.step_over_line_end()?,
            Mode::Tokens if pair.is_between_tokens()? => pair.step_over_spacing()?,
            Mode::LineTokens if pair.is_between_tokens()? => pair.step_over_spacing_in_line()?,
            Mode::Tokens | Mode::LineTokens | Mode::SpacedTokens => {
                pair.step_over_close_numbers()?
            }
        };
        if !forgiven {
            let (expected, actual) = (pair.expected.excerpt()?, pair.actual.excerpt()?);
            return Ok(Some(Mismatch::new(expected, actual, rules.mode)));
        }
    }
    Ok(None)
}

struct Pair<'a, E, A> {
    expected: Cursor<E>,
    actual: Cursor<A>,
    rules: &'a Comparison,
}

impl<E: Read, A: Read> Pair<'_, E, A> {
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

    /// Forgives one kind of line end for another: LF, CRLF or a carriage return alone.
    fn step_over_line_end_style(&mut self) -> io::Result<bool> {
        let is_line_end = |byte| matches!(byte, Some(b'\r' | b'\n'));
        if finish_crlf(&mut self.expected)? | finish_crlf(&mut self.actual)? {
            return Ok(true);
        }
        let both = is_line_end(self.expected.peek()?) && is_line_end(self.actual.peek()?);
        if both {
            self.expected.advance(1);
            self.actual.advance(1);
            finish_crlf(&mut self.expected)?;
            finish_crlf(&mut self.actual)?;
        }
        Ok(both)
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

    /// Forgives spacing within a line, and a last line with no line end.
    fn step_over_spacing_in_line(&mut self) -> io::Result<bool> {
        if is_past_last_line(&mut self.expected)? != is_past_last_line(&mut self.actual)? {
            return Ok(false);
        }
        let in_line = |byte| is_space(byte) && byte != b'\n';
        Ok(match (self.expected.skip(in_line)?, self.actual.skip(in_line)?) {
            (Some(b'\n'), None) => ends_after_next(&mut self.expected)?,
            (None, Some(b'\n')) => ends_after_next(&mut self.actual)?,
            (Some(expected), Some(actual)) => (expected == b'\n') == (actual == b'\n'),
            (expected, actual) => expected == actual,
        })
    }

    /// Forgives two tokens that are numbers within the tolerance.
    fn step_over_close_numbers(&mut self) -> io::Result<bool> {
        let (Some((expected, expected_rest)), Some((actual, actual_rest))) =
            (token_at(&mut self.expected)?, token_at(&mut self.actual)?)
        else {
            return Ok(false);
        };
        let close = match (Number::parse(expected), Number::parse(actual)) {
            (Some(expected), Some(actual)) => expected.admits(actual, self.rules),
            _ => false,
        };
        if close {
            self.expected.advance(expected_rest);
            self.actual.advance(actual_rest);
        }
        Ok(close && expected_rest + actual_rest > 0)
    }
}

/// Steps over a line feed that follows a carriage return, and says whether there was one.
fn finish_crlf(cursor: &mut Cursor<impl Read>) -> io::Result<bool> {
    let is_inside = cursor.peek()? == Some(b'\n') && cursor.behind().ends_with(b"\r");
    cursor.advance(usize::from(is_inside));
    Ok(is_inside)
}

fn is_past_last_line(cursor: &mut Cursor<impl Read>) -> io::Result<bool> {
    Ok(cursor.peek()?.is_none() && matches!(cursor.behind(), [] | [.., b'\n']))
}

fn ends_after_next(cursor: &mut Cursor<impl Read>) -> io::Result<bool> {
    cursor.advance(1);
    Ok(cursor.peek()?.is_none())
}

// The loops below use indices, not iterators, so that they are quick even when not optimised.

pub fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    /// Where every line differs, a call to `memcmp` does not pay within this many bytes.
    const NEAR: usize = 16;
    let most = a.len().min(b.len());
    let mut length = 0;
    while length < most && length < NEAR && a[length] == b[length] {
        length += 1;
    }
    if length < NEAR {
        return length;
    }
    // Blocks double until one differs, and then halve to close in on the difference.
    let (mut block, mut is_growing) = (NEAR, true);
    while block > 0 {
        let end = length + block;
        if end <= most && a[length..end] == b[length..end] {
            length = end;
        } else {
            is_growing = false;
        }
        block = if is_growing { 2 * block } else { block / 2 };
    }
    length
}

/// The token around the cursor, and how much of it lies ahead, if it could be a number.
fn token_at(cursor: &mut Cursor<impl Read>) -> io::Result<Option<(&[u8], usize)>> {
    let (mut behind, mut ahead) = (0, 0);
    let next = cursor.ahead(number::LONGEST + 1)?;
    while ahead < next.len() && ahead <= number::LONGEST && !is_space(next[ahead]) {
        ahead += 1;
    }
    let past = cursor.behind();
    while behind < past.len()
        && behind <= number::LONGEST
        && !is_space(past[past.len() - 1 - behind])
    {
        behind += 1;
    }
    Ok((behind + ahead <= number::LONGEST).then(|| (cursor.around(behind, ahead), ahead)))
}

#[cfg(test)]
mod tests;
