//! Edits source text by byte ranges, and leaves the rest exactly as it was.

use std::cmp::Reverse;
use std::ops::Range;

use anyhow::{Result, anyhow};
use proc_macro2::{TokenStream, TokenTree};
use syn::spanned::Spanned;

pub const INDENT: &str = "    ";

/// Where a piece of syntax stands in the text that it was parsed from.
pub fn range_of(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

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

    /// Removes an element with its comma, and with its lines if it has them to itself.
    pub fn remove(&mut self, range: Range<usize>) {
        let rest = &self.text[range.end..];
        let rest = rest.strip_prefix(',').unwrap_or(rest).trim_start_matches([' ', '\t']);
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
        self.edits.sort_by_key(|(range, _)| (range.start, Reverse(range.end)));
        self.edits.dedup_by(|(a, _), (b, _)| a == b);
        let (mut result, mut done) = (String::new(), 0);
        for (range, replacement) in &self.edits {
            if range.start >= done {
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
    let mut literals = Vec::new();
    multiline_literals(tokens(code)?, &mut literals);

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

pub fn tokens(code: &str) -> Result<TokenStream> {
    code.parse().map_err(|error: proc_macro2::LexError| {
        let line = error.span().start().line;
        anyhow!("line {line}: a bracket, string or comment is left open, or a character is stray")
    })
}

fn multiline_literals(tokens: TokenStream, found: &mut Vec<Range<usize>>) {
    for token in tokens {
        let span = token.span();
        match token {
            TokenTree::Group(group) => multiline_literals(group.stream(), found),
            TokenTree::Literal(_) if span.start().line < span.end().line => {
                found.push(span.byte_range());
            }
            _ => {}
        }
    }
}
