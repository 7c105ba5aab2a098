//! Compares two texts as items in any order, by the rules of Jutge's `elastic` and `elastic2`.
//!
//! Both texts are held whole, but the table of items is only as large as the expected ones.

use std::borrow::Cow;
use std::collections::HashMap;

use memchr::{memchr_iter, memmem};

use super::spacing::{is_space, with_line_feeds};
use crate::base::text::{clipped, visible};
use crate::model::Comparison;

/// The characters shown of an item.
const WIDTH: usize = 60;

/// Says how the texts differ, if they do.
pub fn difference(expected: Vec<u8>, actual: Vec<u8>, rules: &Comparison) -> Option<String> {
    let (expected, actual) = (with_line_feeds(expected), with_line_feeds(actual));
    if expected == actual {
        return None;
    }
    let (wanted, got) = (Items::of(&expected, rules), Items::of(&actual, rules));
    if !rules.separators.inner.is_empty()
        && let Some(fault) = spacing_fault(&wanted, &got)
    {
        return Some(fault);
    }

    // No expected item has this many parts, so a huge output need not be split any further.
    let most_parts = expected.len() + 2;
    let mut unseen: HashMap<Cow<[u8]>, usize> = HashMap::new();
    for (_, item) in wanted.iter() {
        *unseen.entry(key(item, rules, most_parts)).or_default() += 1;
    }
    for (at, item) in got.iter() {
        let how = match unseen.get_mut(&*key(item, rules, most_parts)) {
            Some(0) | None if at == actual.len() && at > 0 => {
                let separator = quoted(got.separator);
                return Some(format!("the output ends with one {separator} too many"));
            }
            Some(0) => "once too often",
            None => "which is not expected",
            Some(count) => {
                *count -= 1;
                continue;
            }
        };
        return Some(format!("line {}: found {}, {how}", got.line_at(at), quoted(item)));
    }
    let (at, item) = wanted.iter().find(|(_, item)| unseen[&*key(item, rules, most_parts)] > 0)?;
    Some(match item.is_empty() && at == expected.len() {
        true => format!("the output does not end with {}", quoted(wanted.separator)),
        false => format!("{} of expected line {} is missing", quoted(item), wanted.line_at(at)),
    })
}

struct Items<'a> {
    text: &'a [u8],
    /// The part of the text that holds items.
    start: usize,
    end: usize,
    separator: &'a [u8],
}

impl<'a> Items<'a> {
    fn of(text: &'a [u8], rules: &'a Comparison) -> Self {
        let (mut start, mut end) = (0, text.len());
        if !rules.separators.inner.is_empty() {
            end = text.trim_ascii_end().len();
            start = end - text.trim_ascii().len();
        }
        Self { text, start, end, separator: rules.separators.outer.as_bytes() }
    }

    fn iter(&self) -> impl Iterator<Item = (usize, &'a [u8])> {
        let start = self.start;
        split(&self.text[start..self.end], self.separator).map(move |(at, item)| (start + at, item))
    }

    fn line_at(&self, at: usize) -> usize {
        1 + memchr_iter(b'\n', &self.text[..at]).count()
    }
}

/// The pieces between separators, each with its offset.
fn split<'a>(text: &'a [u8], separator: &'a [u8]) -> impl Iterator<Item = (usize, &'a [u8])> {
    let mut next = 0;
    memmem::find_iter(text, separator).chain([text.len()]).map(move |end| {
        let start = std::mem::replace(&mut next, end + separator.len());
        (start, &text[start..end])
    })
}

/// What equal items have in common. An item with more than `most_parts` equals no expected one.
fn key<'a>(item: &'a [u8], rules: &Comparison, most_parts: usize) -> Cow<'a, [u8]> {
    let separators = &rules.separators;
    let inside = item.strip_prefix(separators.start.as_bytes());
    let inside = inside.and_then(|rest| rest.strip_suffix(separators.end.as_bytes()));
    let Some(inside) = inside.filter(|_| !separators.inner.is_empty()) else {
        return if rules.ignore_case { item.to_ascii_lowercase().into() } else { item.into() };
    };
    let parts = split(inside, separators.inner.as_bytes()).take(most_parts);
    let mut parts = Vec::from_iter(parts.map(|(_, part)| normalized(part)));
    parts.sort_unstable();
    // This ends the key in a carriage return. No text has one left, so no plain item has this key.
    parts.push(Vec::new());
    parts.join(&b'\r').into()
}

/// In lower case, with one space between words.
fn normalized(part: &[u8]) -> Vec<u8> {
    let mut words = Vec::new();
    for word in part.split(|&byte| is_space(byte)).filter(|word| !word.is_empty()) {
        words.extend(word.iter().map(u8::to_ascii_lowercase).chain([b' ']));
    }
    words
}

/// Spacing is free within an item's parts, but not around a line or the whole text.
fn spacing_fault(wanted: &Items, got: &Items) -> Option<String> {
    let body = &got.text[got.start..got.end];
    let padded = split(body, b"\n").find(|(_, line)| line.trim_ascii().len() < line.len());
    let gap: &[u8] = if got.separator == b"\n\n" { b"\n\n\n" } else { b"\n\n" };
    if body.is_empty() && wanted.start < wanted.end {
        None
    } else if got.text[..got.start] != wanted.text[..wanted.start] {
        Some("the spacing at the start of the output differs".to_owned())
    } else if let Some((at, _)) = padded {
        Some(format!("line {} starts or ends with spacing", got.line_at(got.start + at)))
    } else if let Some(at) = memmem::find(body, gap) {
        Some(format!("line {} is empty", got.line_at(got.start + at + gap.len() - 1)))
    } else if got.text[got.end..] != wanted.text[wanted.end..] {
        Some("the spacing at the end of the output differs".to_owned())
    } else {
        None
    }
}

fn quoted(item: &[u8]) -> String {
    format!("\"{}\"", clipped(&visible(&item[..item.len().min(8 * WIDTH)]), WIDTH))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Separators;

    fn check(separators: [&str; 4], expected: &str, table: &[(&str, &str)]) {
        let [outer, inner, start, end] = separators.map(String::from);
        let separators = Separators { outer, inner, start, end };
        let rules = Comparison { separators, ..Comparison::default() };
        for &(actual, message) in table {
            let found = difference(expected.into(), actual.into(), &rules);
            assert_eq!(found.unwrap_or_default(), message, "{actual:?}");
        }
    }

    #[test]
    fn lines_may_come_in_any_order_but_each_as_often_as_expected() {
        let table = [
            ("b\na\na\n", ""),
            ("a\r\nb\r\na\r\n", ""),
            ("b\na\nb\n", "line 3: found \"b\", once too often"),
            ("a\nA\nb\n", "line 2: found \"A\", which is not expected"),
            ("a\na\n", "\"b\" of expected line 3 is missing"),
            ("b\na\na\n\n", "the output ends with one \"\\n\" too many"),
            ("b\na\na", "the output does not end with \"\\n\""),
        ];
        check(["\n", "", "", ""], "a\na\nb\n", &table);
    }

    #[test]
    fn an_item_may_span_lines_which_keep_their_order() {
        let table = [
            ("3\n--\n1\n2\n--\n", ""),
            ("3\n--\n2\n1\n--\n", "line 3: found \"2\\n1\\n\", which is not expected"),
        ];
        check(["--\n", "", "", ""], "1\n2\n--\n3\n--\n", &table);
    }

    #[test]
    fn the_parts_of_an_item_may_come_in_any_order_too() {
        let table = [
            ("{B, a}\n{}\n{c}\n", ""),
            ("{a}\n{}\n{b,c}\n", "line 1: found \"{a}\", which is not expected"),
            ("{}\n{c}\nb,a\n", "line 3: found \"b,a\", which is not expected"),
            ("{}\n{c} \n{a,b}\n", "line 2 starts or ends with spacing"),
            ("{}\n\n{c}\n{a,b}\n", "line 2 is empty"),
            ("{}\n{c}\n{a,b}", "the spacing at the end of the output differs"),
        ];
        check(["\n", ",", "{", "}"], "{}\n{a,b}\n{c}\n", &table);
    }
}
