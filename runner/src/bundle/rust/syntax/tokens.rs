//! Splits source text into a tree of tokens, each of which knows where it stands.

use std::mem;
use std::ops::Range;

use anyhow::{Result, anyhow};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenClass {
    /// A name or a keyword, `$crate` included.
    Word,
    /// A macro's `$name`.
    Variable,
    Lifetime,
    Literal,
    Punctuation,
    /// A pair of brackets, with what lies between them.
    Group,
}

pub struct Token<'a> {
    pub class: TokenClass,
    /// For a group, its opening bracket.
    pub text: &'a str,
    pub start: usize,
    pub end: usize,
    /// Where the comments that describe it start, or else `start`.
    pub lead: usize,
    pub inner: Vec<Token<'a>>,
}

impl<'a> Token<'a> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    /// A word without its `r#`.
    pub fn name(&self) -> Option<&'a str> {
        (self.class == TokenClass::Word).then(|| self.text.strip_prefix("r#").unwrap_or(self.text))
    }

    /// The value of a string literal, with only the escapes that a file's name may need.
    pub fn string(&self) -> Option<String> {
        match self.text.strip_prefix('r') {
            Some(raw) => Some(unquoted(raw.trim_matches('#'))?.into()),
            None => Some(unquoted(self.text)?.replace("\\\\", "\\")),
        }
    }
}

fn unquoted(text: &str) -> Option<&str> {
    text.strip_prefix('"')?.strip_suffix('"')
}

/// Whether `tokens` start with these texts.
pub fn starts_with(tokens: &[Token], texts: &[&str]) -> bool {
    tokens.len() >= texts.len() && tokens.iter().zip(texts).all(|(token, text)| token.text == *text)
}

/// The text that `tokens`, of which there is at least one, cover.
pub fn extent(tokens: &[Token]) -> Range<usize> {
    tokens[0].start..tokens[tokens.len() - 1].end
}

/// The parts of a list with commas.
pub fn elements<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = &'a [Token<'a>]> {
    tokens.split(|token| token.text == ",").filter(|element| !element.is_empty())
}

/// Calls `visit` for each token at any depth, with the tokens before it in its group, and the rest.
pub fn walk<'a>(tokens: &'a [Token<'a>], visit: &mut dyn FnMut(&'a [Token<'a>], &'a [Token<'a>])) {
    for (index, token) in tokens.iter().enumerate() {
        visit(&tokens[..index], &tokens[index..]);
        walk(&token.inner, visit);
    }
}

/// Each token at any depth that has another after it in its group, with that one.
pub fn pairs<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = (&'a Token<'a>, &'a Token<'a>)> {
    let mut pairs = Vec::new();
    walk(tokens, &mut |_, rest| {
        if let [first, second, ..] = rest {
            pairs.push((first, second));
        }
    });
    pairs.into_iter()
}

/// By how much `token` changes the depth of angle brackets, which are not groups.
pub fn angle_step(token: &Token) -> i32 {
    match token.text {
        "<" => 1,
        ">" => -1,
        _ => 0,
    }
}

/// Whether a token at any depth is one of `texts`.
pub fn holds(tokens: &[Token], texts: &[&str]) -> bool {
    tokens.iter().any(|token| texts.contains(&token.text) || holds(&token.inner, texts))
}

/// A bracket that has not been closed yet, with the tokens before it in the group around it.
struct OpenGroup<'a> {
    before: Vec<Token<'a>>,
    bracket: Token<'a>,
}

pub fn tokenize(text: &str) -> Result<Vec<Token<'_>>> {
    let fault = |at: usize| {
        let line = text[..at].matches('\n').count() + 1;
        anyhow!("line {line}: a bracket, string or comment is left open, or a bracket is stray")
    };
    // Those of the innermost group so far.
    let mut tokens = Vec::new();
    let mut open: Vec<OpenGroup> = Vec::new();
    let mut end = 0;
    loop {
        let Gap { lead, end: start } = skip_comments(text, end).ok_or_else(|| fault(end))?;
        if start == text.len() {
            break;
        }
        let (class, len) = measure(&text[start..]).ok_or_else(|| fault(start))?;
        end = start + len;
        let token = Token { class, text: &text[start..end], start, end, lead, inner: Vec::new() };
        match token.text {
            "(" | "[" | "{" => {
                open.push(OpenGroup { before: mem::take(&mut tokens), bracket: token });
            }
            ")" | "]" | "}" => {
                let OpenGroup { before, bracket } = open.pop().ok_or_else(|| fault(start))?;
                let inner = mem::replace(&mut tokens, before);
                tokens.push(Token { class: TokenClass::Group, end, inner, ..bracket });
            }
            _ => tokens.push(token),
        }
    }
    match open.last() {
        Some(group) => Err(fault(group.bracket.start)),
        None => Ok(tokens),
    }
}

/// The spacing and comments before a token.
struct Gap {
    /// Where the comments that describe the token start.
    lead: usize,
    end: usize,
}

/// The gap that starts at `at`. A token is described by its doc comments, and by the plain ones on
/// the lines right above it.
fn skip_comments(text: &str, mut at: usize) -> Option<Gap> {
    let mut lead = None;
    let mut is_documented = false;
    loop {
        let rest = text[at..].trim_start();
        let start = text.len() - rest.len();
        let line_breaks = text[at..start].matches('\n').count();
        if line_breaks > 1 && !is_documented {
            lead = None;
        }
        let len = match rest.as_bytes() {
            [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => block_comment(rest)?,
            _ => return Some(Gap { lead: lead.unwrap_or(start), end: start }),
        };
        match rest.as_bytes() {
            // `//!` and `/*!` describe the module around.
            [_, _, b'!', ..] => lead = None,
            [_, b'/', b'/', ..] | [_, b'*', b'*', ..] => {
                lead = lead.or(Some(start));
                is_documented = true;
            }
            _ if line_breaks > 0 => lead = lead.or(Some(start)),
            // One at the end of a line describes the code before it.
            _ => {}
        }
        at = start + len;
    }
}

/// The length of the block comment that `text` starts with. They nest.
fn block_comment(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        (depth, at) = match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

/// The class and the length of the token that `text` starts with.
fn measure(text: &str) -> Option<(TokenClass, usize)> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_' || !(c.is_ascii() || c.is_whitespace());
    let word_end =
        |from: usize| text[from..].find(|c| !in_word(c)).map_or(text.len(), |n| from + n);
    let (word, after) = text.split_at(word_end(0));
    let hashes = after.len() - after.trim_start_matches('#').len();
    Some(match (word, after.chars().next()) {
        // `r#"text"#`
        ("r" | "br" | "cr", _) if after[hashes..].starts_with('"') => {
            let body = word.len() + hashes + 1;
            let closing = format!("\"{}", &after[..hashes]);
            (TokenClass::Literal, body + text[body..].find(&closing)? + closing.len())
        }
        // `r#type`
        ("r", Some('#')) => (TokenClass::Word, word_end(2)),
        // `'a`, but not `'a'`
        ("", Some('\'')) if word_end(1) > 1 && !text[word_end(1)..].starts_with('\'') => {
            (TokenClass::Lifetime, word_end(1))
        }
        ("" | "b" | "c", Some('"' | '\'')) => (TokenClass::Literal, word.len() + quoted(after)?),
        ("", Some('$')) if &text[..word_end(1)] == "$crate" => (TokenClass::Word, word_end(1)),
        ("", Some('$')) if word_end(1) > 1 => (TokenClass::Variable, word_end(1)),
        ("", _) => {
            let operator = ["::", "->", "=>", "...", ".."].iter().find(|op| text.starts_with(**op));
            (TokenClass::Punctuation, operator.map_or(1, |operator| operator.len()))
        }
        // A number's point or exponent's sign starts further tokens. Only `minify` has to mind.
        _ if word.as_bytes()[0].is_ascii_digit() => (TokenClass::Literal, word.len()),
        _ => (TokenClass::Word, word.len()),
    })
}

/// The length of the string or character that `text` starts with.
fn quoted(text: &str) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 1);
    while *bytes.get(at)? != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_hide_their_brackets_quotes_and_comments() {
        let expected = [
            r###"br##"a"#}"##"###,
            r#""\"//(""#,
            r"'\''",
            "'\"'",
            "b'{'",
            "'é'",
            "'a",
            "r#type",
            "$crate",
            "::",
            "$x",
            "c\"/*\"",
        ];
        let text = expected.join(" /* /* ) */ \" */ ");
        let texts: Vec<&str> = tokenize(&text).unwrap().iter().map(|token| token.text).collect();
        assert_eq!(texts, expected);
    }

    #[test]
    fn a_token_leads_with_its_own_comments_only() {
        let text = "a // Of a.\n//! Of all.\n// Far.\n\n// Near.\n/// Documented.\n\nb";
        assert_eq!(&text[tokenize(text).unwrap()[1].lead..], "// Near.\n/// Documented.\n\nb");
    }

    #[test]
    fn what_is_left_open_is_found_by_its_line() {
        for text in ["\n(", "\n)", "\n\"", "\nr#\"\"", "\na/* /* */"] {
            assert!(tokenize(text).err().unwrap().to_string().starts_with("line 2:"), "{text}");
        }
    }
}
