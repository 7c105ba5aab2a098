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
    pub rows: Vec<DiffRow>,
    /// More lines follow, which may differ too.
    pub is_cut: bool,
}

#[derive(Debug)]
pub struct DiffRow {
    pub change: Change,
    pub line: u64,
    /// Safe to show.
    pub text: String,
    /// The bytes of `text` that hold the first differing token. Empty if there is none to show.
    token: Range<usize>,
}

impl DiffRow {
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
        let expected = beside(&mismatch.expected, &mismatch.actual, rules);
        let actual = beside(&mismatch.actual, &mismatch.expected, rules);
        let (mut wanted, mut got) = (Window::of(&expected, rules), Window::of(&actual, rules));
        let mut rows = Vec::new();
        if expected.line == actual.line {
            let first = expected.line - wanted.context.len() as u64;
            for (line, text) in (first..).zip(&wanted.context) {
                rows.push(DiffRow::new(Change::Same, line, text, 0..0, rules));
            }
        }

        let ops = pair_lines(&wanted.keys, &got.keys, rules);
        mark_tokens(&ops, &mut wanted, &mut got);
        let changes = changed_rows(&ops, &wanted, &got, rules);
        let shown_without = |other| changes.iter().filter(|row| row.change != other).count();
        let has_more = shown_without(Change::Actual) < wanted.lines.len()
            || shown_without(Change::Expected) < got.lines.len();
        rows.extend(changes);
        Self { rows, is_cut: has_more || !expected.reaches_end || !actual.reaches_end }
    }
}

/// Decides which lines stand against each other.
fn pair_lines(wanted: &[Vec<u8>], got: &[Vec<u8>], rules: &Comparison) -> Vec<DiffOp> {
    // A mismatch must never look like context, so the first lines always count as changed.
    if rules.mode.has_tokens() || wanted.first() == got.first() {
        let (old_len, new_len) = (wanted.len().min(1), got.len().min(1));
        return vec![DiffOp::Replace { old_index: 0, old_len, new_index: 0, new_len }];
    }
    alignment(wanted, got)
}

/// Marks the first differing token in each two lines that stand against each other.
fn mark_tokens(ops: &[DiffOp], wanted: &mut Window, got: &mut Window) {
    for op in ops.iter().filter(|op| op.tag() == DiffTag::Replace) {
        for (old, new) in op.old_range().zip(op.new_range()) {
            let lines = [&wanted.keys[old][..], &got.keys[new][..]];
            let places = match (old, new) {
                (0, 0) => [wanted.place, got.place],
                _ => [common_prefix(lines[0], lines[1]); 2],
            };
            [wanted.tokens[old], got.tokens[new]] = tokens_at(lines, places);
        }
    }
}

/// The rows from the mismatch on, until the texts agree again or enough of each is shown.
fn changed_rows(ops: &[DiffOp], wanted: &Window, got: &Window, rules: &Comparison) -> Vec<DiffRow> {
    let mut rows = Vec::new();
    let mut same_in_a_row = 0;
    for change in ops.iter().flat_map(|op| op.iter_changes(&wanted.keys, &got.keys)) {
        same_in_a_row = if change.tag() == ChangeTag::Equal { same_in_a_row + 1 } else { 0 };
        if same_in_a_row > CONTEXT_LINES {
            break;
        }
        let old = change.old_index().filter(|&at| at < CHANGED_LINES);
        let new = change.new_index().filter(|&at| at < CHANGED_LINES);
        match (change.tag(), old, new) {
            (ChangeTag::Equal, Some(at), Some(_)) => rows.push(wanted.row(at, Change::Same, rules)),
            (ChangeTag::Delete, Some(at), _) => rows.push(wanted.row(at, Change::Expected, rules)),
            (ChangeTag::Insert, _, Some(at)) => rows.push(got.row(at, Change::Actual, rules)),
            _ => {}
        }
    }
    rows
}

/// Pairs lines by their number, unless a missing or an extra line explains far more. Among short
/// answers that repeat, some shift nearly always fits a little better by chance.
fn alignment<T: PartialEq>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    // With its number attached, a line can equal only the one of the same number.
    let diff = |is_numbered: bool| {
        let [old, new] = [old, new].map(|lines| {
            let numbers = (0..lines.len()).map(|at| is_numbered.then_some(at));
            Vec::from_iter(numbers.zip(lines))
        });
        // `capture_diff_slices` would compile every algorithm, and slow the first `cargo run`.
        let mut ops = Replace::new(Capture::new());
        let Ok(()) = lcs::diff_deadline_raw(&mut ops, &old, 0..old.len(), &new, 0..new.len(), None);
        ops.into_inner().into_ops()
    };
    let (by_number, shifted) = (diff(true), diff(false));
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
    /// Each of `lines` as the comparison sees it.
    keys: Vec<Vec<u8>>,
    /// What to mark in each of `lines`.
    tokens: Vec<Range<usize>>,
    /// The number of the first of `lines`, and where in it the mismatch is.
    first_line: u64,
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
        let lines = Vec::from_iter(lines.map(<[u8]>::to_vec));
        Self {
            context,
            keys: lines.iter().map(|line| key(line, rules)).collect(),
            tokens: vec![0..0; lines.len()],
            lines,
            first_line: excerpt.line,
            place: start.len(),
        }
    }

    fn row(&self, at: usize, change: Change, rules: &Comparison) -> DiffRow {
        let line = self.first_line + at as u64;
        DiffRow::new(change, line, &self.lines[at], self.tokens[at].clone(), rules)
    }
}

fn key(line: &[u8], rules: &Comparison) -> Vec<u8> {
    let line = significant(line, rules);
    if rules.ignore_case { line.to_ascii_lowercase() } else { line.to_vec() }
}

/// An ellipsis and the last few whole characters.
pub fn shortened_start(text: &[u8]) -> Vec<u8> {
    let end = &text[text.len().saturating_sub(LEAD)..];
    let partial = end.iter().take(3).take_while(|&&byte| byte & 0xc0 == 0x80).count();
    ["…".as_bytes(), &end[partial..]].concat()
}

/// A line less the spacing at its end, unless the comparison counts that.
pub fn significant<'a>(line: &'a [u8], rules: &Comparison) -> &'a [u8] {
    let ignored = |&&byte: &&u8| !rules.mode.is_strict() && (is_blank(byte) || byte == b'\n');
    &line[..line.len() - line.iter().rev().take_while(ignored).count()]
}

/// A line made safe to show, with dots for spaces at its end that count.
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
