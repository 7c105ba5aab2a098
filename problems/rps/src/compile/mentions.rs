//! Finding the lines on which a name stands.
//!
//! The object decides what a file uses; this only says where. It reads the preprocessor's output,
//! which has no comments, no macros and no disabled code.

use super::diagnostics::SOURCE;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub line: u32,
    /// The function that it is in, if any.
    pub function: Option<String>,
}

/// Each place in the student's own file that names `symbol`.
pub fn find(preprocessed: &str, symbol: &str) -> Vec<Mention> {
    let (mut number, mut in_source, mut depth) = (0, false, 0);
    // Outside all brackets, the word before a `(` names the function that follows.
    let (mut last_word, mut function) = (String::new(), String::new());
    let mut mentions = Vec::new();
    for line in preprocessed.lines() {
        number += 1;
        if let Some((start, file)) = line.strip_prefix("# ").and_then(|rest| rest.split_once(' ')) {
            number = start.parse::<u32>().unwrap_or(1).saturating_sub(1);
            in_source = file.trim_start_matches(['"', '.', '/']).starts_with(SOURCE);
        } else if in_source {
            for piece in without_literals(line).split_inclusive(|c| !is_identifier(c)) {
                let word = piece.trim_end_matches(|c| !is_identifier(c));
                if word == symbol {
                    let function = (depth > 0).then(|| function.clone());
                    mentions.push(Mention { line: number, function });
                }
                if depth == 0 && !word.is_empty() {
                    word.clone_into(&mut last_word);
                }
                if depth == 0 && piece.ends_with('(') {
                    function.clone_from(&last_word);
                }
                depth +=
                    i32::from(piece.ends_with(['{', '('])) - i32::from(piece.ends_with(['}', ')']));
            }
        }
    }
    mentions
}

pub fn is_identifier(c: char) -> bool {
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
