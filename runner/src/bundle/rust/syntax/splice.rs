//! Edits source text by byte ranges, and leaves the rest exactly as it was.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;

use super::tokens::{Token, TokenClass, tokenize, walk};

const INDENT: &str = "    ";

/// Edits of one text. One that lies inside another is dropped.
pub struct Splice<'a> {
    text: &'a str,
    edits: Vec<(Range<usize>, String)>,
}

impl<'a> Splice<'a> {
    pub fn new(text: &'a str) -> Self {
        Splice { text, edits: Vec::new() }
    }

    pub fn replace(&mut self, range: Range<usize>, replacement: impl Into<String>) {
        self.edits.push((range, replacement.into()));
    }

    pub fn insert(&mut self, offset: usize, text: impl Into<String>) {
        self.replace(offset..offset, text);
    }

    /// Adds a line at the end of a block, or of the whole text.
    pub fn append(&mut self, block: Option<&Token>, line: &str) {
        let end = block.map_or(self.text.len(), |block| block.end - 1);
        let indentation = match block {
            Some(block) => format!("{}{INDENT}", self.indentation_at(block.start)),
            None => String::new(),
        };
        let code = self.text[..end].trim_end();
        let closing = if self.text[code.len()..end].contains('\n') { "" } else { "\n" };
        self.insert(code.len(), format!("\n{indentation}{line}{closing}"));
    }

    /// The text as it was.
    pub fn original(&self, range: Range<usize>) -> &'a str {
        &self.text[range]
    }

    /// Removes an element with its comma, and with its lines if it has them to itself.
    pub fn remove(&mut self, range: Range<usize>) {
        let rest = &self.text[range.end..];
        let rest =
            rest.trim_start().strip_prefix(',').unwrap_or(rest).trim_start_matches([' ', '\t']);
        let end = self.text.len() - rest.len();
        let line_start = self.line_start(range.start);
        let line_rest = rest.split_inclusive('\n').next().unwrap_or("");
        let alone = self.text[line_start..range.start].trim().is_empty()
            && (line_rest.trim().is_empty() || line_rest.starts_with("//"));
        let range = if alone { line_start..end + line_rest.len() } else { range.start..end };
        self.replace(range, "");
    }

    /// The spaces that start the line of `offset`.
    pub fn indentation_at(&self, offset: usize) -> &'a str {
        let line = &self.text[self.line_start(offset)..offset];
        &line[..line.len() - line.trim_start().len()]
    }

    fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |at| at + 1)
    }

    pub fn finish(mut self) -> String {
        // Of the edits at one place, insertions come first, and then the longest, which hides the
        // rest.
        self.edits.sort_by_key(|(range, _)| (range.start, !range.is_empty(), Reverse(range.end)));
        let mut seen = HashSet::new();
        let mut result = String::new();
        let mut done = 0;
        for edit @ (range, replacement) in &self.edits {
            let is_new = seen.insert(edit);
            if is_new && range.start >= done {
                result += &self.text[done..range.start];
                result += replacement;
                done = range.end;
                if replacement.is_empty() {
                    done += close_gap(&mut result, &self.text[done..]);
                }
            }
        }
        result + &self.text[done..]
    }
}

/// Tidies the blank lines and commas around a removal. Returns how much of `after` to skip.
fn close_gap(before: &mut String, after: &str) -> usize {
    let ends_block = after.trim_start().starts_with('}') || after.trim().is_empty();
    if ends_block && before.ends_with("\n\n") {
        before.pop();
    } else if after.starts_with('}') && before.ends_with(", ") {
        before.truncate(before.len() - ", ".len());
    } else if before.is_empty() || before.ends_with("\n\n") || before.ends_with("{\n") {
        return after.len() - after.trim_start_matches('\n').len();
    }
    0
}

/// `code` in braces, for a block whose own line starts with `indentation`.
pub fn block(code: &str, indentation: &str) -> Result<String> {
    let code = code.trim_end().trim_start_matches('\n');
    if code.is_empty() {
        return Ok("{}".into());
    }
    // A line that starts inside a string must not be indented.
    let mut literals = Vec::new();
    let tokens = tokenize(code)?;
    walk(&tokens, &mut |_, rest| {
        if rest[0].class == TokenClass::Literal && rest[0].text.contains('\n') {
            literals.push(rest[0].range());
        }
    });

    let (mut result, mut offset) = (String::from("{\n"), 0);
    for line in code.split_inclusive('\n') {
        let in_literal = literals.iter().any(|range| range.start < offset && offset < range.end);
        if !in_literal && line != "\n" {
            result.extend([indentation, INDENT]);
        }
        result += line;
        offset += line.len();
    }
    Ok(format!("{result}\n{indentation}}}"))
}
