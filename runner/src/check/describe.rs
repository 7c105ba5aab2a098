//! Explains a mismatch in one sentence.

use super::cursor::Excerpt;
use super::diff::{LEAD, WIDTH, shortened_start, significant};
use super::mismatch::Mismatch;
use super::spacing::is_space;
use crate::base::text::{clipped, visible};
use crate::model::{Comparison, Mode};

/// `line 2: expected "Anna", found "Bernat"`
pub fn describe(mismatch: &Mismatch, rules: &Comparison) -> String {
    let Mismatch { expected, actual } = mismatch;
    if actual.before.trim_ascii().is_empty() && actual.after.is_empty() && !rules.mode.is_strict() {
        return format!("printed nothing; expected {}", quoted(expected, rules));
    }
    let place = if actual.after.is_empty() { expected } else { actual };
    let mut sentence = format!("line {}", place.line);
    if place.offset as usize > WIDTH - LEAD {
        sentence += &format!(", byte {}", place.offset + 1);
    }
    let (wanted, got) = (quoted(expected, rules), quoted(actual, rules));
    sentence += &format!(": expected {wanted}, found {got}");
    if rules.absolute.or(rules.relative).is_some()
        && let Some(error) =
            mismatch.with_numbers(|e, a| (!e.admits(a, rules)).then(|| e.distance(a)))
    {
        sentence += &format!(", off by {error}");
    }
    sentence
}

/// What a text has at the place: a token, or else the line, or else the line's or text's end.
fn quoted(place: &Excerpt, rules: &Comparison) -> String {
    let ends_piece = |&byte: &u8| byte == b'\n' || (rules.mode == Mode::Tokens && is_space(byte));
    let start = place.before.rsplit(ends_piece).next().unwrap_or_default();
    let rest = place.after.split(ends_piece).next().unwrap_or_default();
    let start = if start.len() > LEAD { shortened_start(start) } else { start.to_vec() };
    let piece = [&start[..], rest].concat();
    let unended = rules.mode.is_strict() && place.after.is_empty();
    match significant(&piece, rules) {
        [] if place.after.is_empty() => "the end of the output".to_owned(),
        [] => "an empty line".to_owned(),
        piece if unended => format!("\"{}\" with no line end", visible(piece)),
        piece => {
            let limit = visible(&start).chars().count() + LEAD / 2;
            format!("\"{}\"", clipped(&visible(piece), limit.max(LEAD)))
        }
    }
}
