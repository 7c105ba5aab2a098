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
    let mut mentions = Vec::new();
    let mut scope = Scope::default();
    for (line, code) in own_lines(preprocessed) {
        // A piece is a word, which may be empty, and the character after it.
        for piece in without_literals(code).split_inclusive(|c| !is_identifier(c)) {
            let word = piece.trim_end_matches(|c| !is_identifier(c));
            if word == symbol {
                let function = (scope.depth > 0).then(|| scope.function.clone());
                mentions.push(Mention { line, function });
            }
            scope.advance(word, &piece[word.len()..]);
        }
    }
    mentions
}

/// Which function the text has got to.
#[derive(Default)]
struct Scope {
    /// How many brackets are open.
    depth: i32,
    last_word: String,
    function: String,
}

impl Scope {
    fn advance(&mut self, word: &str, sign: &str) {
        // Outside all brackets, the word before a `(` names the function that follows.
        if self.depth == 0 && !word.is_empty() {
            self.last_word = word.into();
        }
        if self.depth == 0 && sign == "(" {
            self.function.clone_from(&self.last_word);
        }
        match sign {
            "{" | "(" => self.depth += 1,
            "}" | ")" => self.depth -= 1,
            _ => {}
        }
    }
}

/// The lines that come from the student's file, with their numbers there. A line such as
/// `# 7 "player.c"` says where the next one comes from.
fn own_lines(preprocessed: &str) -> Vec<(u32, &str)> {
    let mut lines = Vec::new();
    let mut number = 1_u32;
    let mut is_own = false;
    for line in preprocessed.lines() {
        if let Some((start, file)) = line.strip_prefix("# ").and_then(|rest| rest.split_once(' ')) {
            number = start.parse().unwrap_or(1);
            is_own = file.trim_start_matches(['"', '.', '/']).starts_with(SOURCE);
            continue;
        }
        if is_own {
            lines.push((number, line));
        }
        number = number.saturating_add(1);
    }
    lines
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
