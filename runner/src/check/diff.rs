//! Explains a mismatch as a short diff of the few kilobytes around it.

use std::ops::Range;

use similar::algorithms::{Capture, Replace, lcs};
use similar::{ChangeTag, DiffOp, DiffTag};

use super::compare::common_prefix;
use super::cursor::Excerpt;
use super::mismatch::Mismatch;
use super::spacing::is_blank;
use super::token::tokens_at;
use crate::base::text::{clipped, visible};
use crate::model::{Comparison, Mode};

const CONTEXT_LINES: usize = 2;
/// Lines given to the diff algorithm, and the most that are shown from each side.
const WINDOW_LINES: usize = 40;
const CHANGED_LINES: usize = 5;
/// The characters shown of a line, and the bytes before the mismatch among them.
pub const WIDTH: usize = 100;
pub const LEAD: usize = 40;

#[derive(Debug)]
pub struct Diff {
    pub rows: Vec<Row>,
    /// More lines follow, which may differ too.
    pub is_cut: bool,
}

#[derive(Debug)]
pub struct Row {
    pub change: Change,
    pub line: u64,
    /// Safe to show.
    pub text: String,
    /// The bytes of `text` that hold the first differing token. Empty if there is none to show.
    token: Range<usize>,
}

impl Row {
    fn new(change: Change, line: u64, raw: &[u8], token: Range<usize>, rules: &Comparison) -> Self {
        let text = shown(raw, rules);
        // Up to where it is clipped, `text` has a character for each one of the visible line.
        let index = |at: usize| {
            let before = visible(&raw[..at]).chars().count();
            text.char_indices().nth(before).map_or(text.len(), |(index, _)| index)
        };
        Self { change, line, token: index(token.start)..index(token.end), text }
    }

    /// The text before the first differing token, that token, and the rest.
    pub fn parts(&self) -> [&str; 3] {
        let Range { start, end } = self.token;
        [&self.text[..start], &self.text[start..end], &self.text[end..]]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Same,
    Expected,
    Actual,
}

impl Diff {
    pub fn around(mismatch: &Mismatch, rules: &Comparison) -> Self {
        let expected = &beside(&mismatch.expected, &mismatch.actual, rules);
        let actual = &beside(&mismatch.actual, &mismatch.expected, rules);
        let (wanted, got) = (Window::of(expected, rules), Window::of(actual, rules));
        let same = |line, text: &[u8]| Row::new(Change::Same, line, text, 0..0, rules);
        let mut rows = Vec::new();
        if expected.line == actual.line {
            let first = expected.line - wanted.context.len() as u64;
            rows.extend((first..).zip(&wanted.context).map(|(n, text)| same(n, text)));
        }

        // A mismatch must never look like context, so the first lines always count as changed.
        let (old, new) = (wanted.keys(rules), got.keys(rules));
        let ops = if rules.mode.has_tokens() || old.first() == new.first() {
            let (old_len, new_len) = (old.len().min(1), new.len().min(1));
            vec![DiffOp::Replace { old_index: 0, old_len, new_index: 0, new_len }]
        } else {
            alignment(&old, &new)
        };
        let (mut old_tokens, mut new_tokens) = (vec![0..0; old.len()], vec![0..0; new.len()]);
        for op in ops.iter().filter(|op| op.tag() == DiffTag::Replace) {
            for (i, j) in op.old_range().zip(op.new_range()) {
                let common = common_prefix(&old[i], &new[j]);
                let places = if i + j == 0 { [wanted.place, got.place] } else { [common; 2] };
                [old_tokens[i], new_tokens[j]] = tokens_at([&old[i], &new[j]], places);
            }
        }

        let (mut old_shown, mut new_shown, mut same_in_a_row) = (0, 0, 0);
        for change in ops.iter().flat_map(|op| op.iter_changes(&old, &new)) {
            let (old_at, new_at) = (change.old_index(), change.new_index());
            same_in_a_row = if change.tag() == ChangeTag::Equal { same_in_a_row + 1 } else { 0 };
            if same_in_a_row > CONTEXT_LINES {
                break;
            }
            let old_at = old_at.filter(|&at| at < CHANGED_LINES);
            let new_at = new_at.filter(|&at| at < CHANGED_LINES);
            rows.push(match (change.tag(), old_at, new_at) {
                (ChangeTag::Equal, Some(at), Some(_)) => {
                    same(expected.line + at as u64, &wanted.lines[at])
                }
                (ChangeTag::Delete, Some(at), _) => {
                    let (line, token) = (expected.line + at as u64, old_tokens[at].clone());
                    Row::new(Change::Expected, line, &wanted.lines[at], token, rules)
                }
                (ChangeTag::Insert, _, Some(at)) => {
                    let (line, token) = (actual.line + at as u64, new_tokens[at].clone());
                    Row::new(Change::Actual, line, &got.lines[at], token, rules)
                }
                _ => continue,
            });
            old_shown += usize::from(old_at.is_some());
            new_shown += usize::from(new_at.is_some());
        }
        let has_more = old_shown < old.len() || new_shown < new.len();
        Self { rows, is_cut: has_more || !expected.reaches_end || !actual.reaches_end }
    }
}

/// Pairs lines by their number, unless a missing or an extra line explains far more. Among short
/// answers that repeat, some shift nearly always fits a little better by chance.
fn alignment<T: PartialEq>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    let [by_number, shifted] = [true, false].map(|is_numbered| {
        let [old, new] = [old, new].map(|lines| {
            Vec::from_iter(
                lines.iter().enumerate().map(|(at, line)| (is_numbered.then_some(at), line)),
            )
        });
        // `capture_diff_slices` would compile every algorithm, and slow the first `cargo run`.
        let mut ops = Replace::new(Capture::new());
        let Ok(()) = lcs::diff_deadline_raw(&mut ops, &old, 0..old.len(), &new, 0..new.len(), None);
        ops.into_inner().into_ops()
    });
    let cost = |ops: &[DiffOp]| -> usize {
        let changes = ops.iter().filter(|op| op.tag() != DiffTag::Equal);
        changes.map(|op| op.old_range().len() + op.new_range().len()).sum()
    };
    if 2 * cost(&shifted) <= cost(&by_number) { shifted } else { by_number }
}

/// A text that ran out of tokens in the middle of the other's line is shown by its last line.
fn beside(place: &Excerpt, other: &Excerpt, rules: &Comparison) -> Excerpt {
    let mut place = place.clone();
    if rules.mode == Mode::Tokens && place.after.is_empty() && other.offset > 0 {
        let spacing = place.before.split_off(place.before.trim_ascii_end().len());
        place.line -= memchr::memchr_iter(b'\n', &spacing).count() as u64;
    }
    place
}

/// An excerpt as lines: those before the mismatch, and those from it on.
struct Window {
    context: Vec<Vec<u8>>,
    lines: Vec<Vec<u8>>,
    /// Where the mismatch is in the first of `lines`.
    place: usize,
}

impl Window {
    fn of(excerpt: &Excerpt, rules: &Comparison) -> Self {
        let mut earlier = excerpt.before.rsplit(|&byte| byte == b'\n');
        let start = earlier.next().unwrap_or_default();
        let mut context: Vec<_> = earlier.map(|line| [line, b"\n"].concat()).collect();
        if excerpt.is_cut_at_start {
            context.pop(); // Its beginning is out of view.
        }
        context.truncate((excerpt.line - 1).min(CONTEXT_LINES as u64) as usize);
        context.reverse();

        // A long line is shown from a little before the mismatch.
        let start =
            if start.len() > WIDTH - LEAD { shortened_start(start) } else { start.to_vec() };
        let mut text = [&start[..], &excerpt.after].concat();
        if excerpt.reaches_end && !rules.mode.is_strict() {
            text.truncate(text.trim_ascii_end().len());
        } else if !excerpt.reaches_end {
            text.extend("…\n".as_bytes());
        }
        let lines = text.split_inclusive(|&byte| byte == b'\n').take(WINDOW_LINES);
        Self { context, lines: lines.map(<[u8]>::to_vec).collect(), place: start.len() }
    }

    /// The lines as the comparison sees them.
    fn keys(&self, rules: &Comparison) -> Vec<Vec<u8>> {
        let key = |line: &Vec<u8>| match significant(line, rules) {
            line if rules.ignore_case => line.to_ascii_lowercase(),
            line => line.to_vec(),
        };
        self.lines.iter().map(key).collect()
    }
}

/// An ellipsis and the last few whole characters.
pub fn shortened_start(text: &[u8]) -> Vec<u8> {
    let end = &text[text.len().saturating_sub(LEAD)..];
    let partial = end.iter().take(3).take_while(|&&byte| byte & 0xc0 == 0x80).count();
    ["…".as_bytes(), &end[partial..]].concat()
}

pub fn significant<'a>(line: &'a [u8], rules: &Comparison) -> &'a [u8] {
    let ignored = |&&byte: &&u8| !rules.mode.is_strict() && (is_blank(byte) || byte == b'\n');
    &line[..line.len() - line.iter().rev().take_while(ignored).count()]
}

fn shown(line: &[u8], rules: &Comparison) -> String {
    let line = significant(line, rules);
    let text = visible(line.strip_suffix(b"\n").unwrap_or(line));
    let solid = text.trim_end_matches(' ');
    let text = clipped(&format!("{solid}{}", "·".repeat(text.len() - solid.len())), WIDTH);
    match rules.mode.is_strict() && !line.ends_with(b"\n") {
        true => text + " (no line end)",
        false => text,
    }
}
