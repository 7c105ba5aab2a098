//! Reading what the compiler says, and finding the line on which a symbol stands.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The name under which a student's file is compiled.
pub const SOURCE: &str = "player.c";

/// The start of a compiler's stderr.
#[derive(Default)]
pub struct Log(String);

impl Log {
    pub fn read(path: &Path) -> io::Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)?.take(1 << 20).read_to_end(&mut bytes)?;
        Ok(Self(decode(&bytes)))
    }

    /// The first error, or else the last thing that the compiler said.
    pub fn excerpt(&self) -> String {
        let error = self.messages("error: ").next().map(|error| error.text);
        shorten(error.or(self.0.lines().last()).unwrap_or("it gave no reason"))
    }

    /// Whether the compiler was stopped by a limit, and not by a line of the file.
    pub fn is_exhausted(&self) -> bool {
        let signs = ["out of memory", "memory exhausted", "signal", "limit exceeded"];
        (self.0.is_empty() || signs.iter().any(|sign| self.0.contains(sign)))
            && self.messages("error: ").all(|message| message.place.is_none())
    }

    pub fn link_error(&self) -> String {
        let line = self.0.lines().find(|line| !line.ends_with(':')).unwrap_or_default();
        format!("does not link: {}", shorten(line.rsplit("): ").next().unwrap_or(line)))
    }

    /// Why the file did not compile: its first few errors.
    pub fn errors(&self) -> Vec<String> {
        let found = self.messages("error: ").take(3);
        let mut errors: Vec<_> = found.map(|error| error.describe("does not compile: ")).collect();
        errors.dedup();
        if self.is_exhausted() {
            let hint = "look for a huge initialised array, macro or #include";
            vec![format!("does not compile: the compiler ran out of time or memory; {hint}")]
        } else if errors.is_empty() {
            vec![format!("does not compile: {}", self.excerpt())]
        } else {
            errors
        }
    }

    /// The first few warnings about the student's own lines.
    pub fn warnings(&self) -> Vec<String> {
        let is_own = |warning: &Message| matches!(warning.place, Some((SOURCE, _)));
        let found = self.messages("warning: ").filter(is_own).take(10);
        found.map(|warning| warning.describe("")).collect()
    }

    /// Messages read `FILE:LINE:COLUMN: KIND: TEXT`. Quoted source lines are indented.
    fn messages(&self, kind: &str) -> impl Iterator<Item = Message<'_>> {
        self.0.lines().filter(|line| !line.starts_with(' ')).filter_map(move |line| {
            let (place, text) = line.split_once(kind)?;
            let mut fields = place.trim_start_matches("./").split(':');
            let place = fields.next().zip(fields.next().and_then(|number| number.parse().ok()));
            Some(Message { place, text })
        })
    }
}

struct Message<'a> {
    /// The file and the line.
    place: Option<(&'a str, u32)>,
    text: &'a str,
}

impl Message<'_> {
    fn describe(&self, preface: &str) -> String {
        // gcc names a word processor's punctuation by its first byte.
        let text = match self.text.starts_with(r"stray '\342'") {
            true => format!("{preface}found a curly quote, a long dash or the like; retype it"),
            false => format!("{preface}{}", shorten(self.text)),
        };
        match self.place {
            Some((SOURCE, line)) => at(Some(line), &text),
            Some((header, line)) if header.ends_with(".h") => {
                format!("{header}, line {line}: {text}")
            }
            _ => text,
        }
    }
}

/// The compiler's output as text. gcc writes the `ñ` of a name as `\U000000f1`.
pub fn decode(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let mut pieces = text.split("\\U");
    let mut decoded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let code = piece.get(..8).and_then(|digits| u32::from_str_radix(digits, 16).ok());
        match code.and_then(char::from_u32) {
            Some(letter) => decoded += &format!("{letter}{}", &piece[8..]),
            None => decoded += &format!("\\U{piece}"),
        }
    }
    decoded
}

fn shorten(text: &str) -> String {
    match text.char_indices().nth(200) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

pub fn at(line: Option<u32>, text: &str) -> String {
    line.map_or_else(|| text.to_owned(), |line| format!("line {line}: {text}"))
}

/// The line of the student's file that first names `symbol`, inside a function or outside all.
///
/// The object decides what a file uses; this only says where. It reads the preprocessor's output,
/// which has no comments, no macros and no disabled code.
pub fn line_of(preprocessed: &str, symbol: &str, inside_function: bool) -> Option<u32> {
    let (mut number, mut in_source, mut depth) = (0, false, 0);
    let mut elsewhere = None;
    for line in preprocessed.lines() {
        number += 1;
        if let Some((start, file)) = line.strip_prefix("# ").and_then(|rest| rest.split_once(' ')) {
            number = start.parse::<u32>().unwrap_or(1).saturating_sub(1);
            in_source = file.trim_start_matches(['"', '.', '/']).starts_with(SOURCE);
        } else if in_source {
            let code = without_literals(line);
            for piece in code.split_inclusive(|c| !is_identifier(c)) {
                if piece.trim_end_matches(|c| !is_identifier(c)) == symbol {
                    if (depth > 0) == inside_function {
                        return Some(number);
                    }
                    elsewhere.get_or_insert(number);
                }
                depth +=
                    i32::from(piece.ends_with(['{', '('])) - i32::from(piece.ends_with(['}', ')']));
            }
        }
    }
    elsewhere
}

fn is_identifier(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn without_literals(line: &str) -> String {
    let (mut code, mut quote) = (String::new(), None);
    let mut characters = line.chars();
    while let Some(c) = characters.next() {
        match (quote, c) {
            (None, '"' | '\'') => quote = Some(c),
            (None, _) => code.push(c),
            (Some(_), '\\') => drop(characters.next()),
            (Some(open), _) if c == open => quote = None,
            (Some(_), _) => {}
        }
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_of_curly_quotes_is_one_error_in_plain_words() {
        let log = Log("player.c:4:9: error: stray '\\342' in program\n".repeat(2));
        let error =
            "line 4: does not compile: found a curly quote, a long dash or the like; retype it";
        assert_eq!(log.errors(), [error]);
    }
}
