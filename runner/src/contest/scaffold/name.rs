//! What a problem may be called.

use anyhow::{Result, bail, ensure};

use crate::base::file_name::is_portable;
use crate::base::litter::is_litter_name;
use crate::load::workspace::WorkspaceKind;

const LONGEST: usize = 64;
const LONGEST_FROM_TITLE: usize = 40;

/// Rust's keywords, its own crates, and the folders that cargo keeps beside executables.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield alloc core proc_macro proc-macro std test build deps examples incremental";

/// Commands that give way to a problem of their name, which an older workspace may have.
pub const YIELDING_COMMANDS: [&str; 4] = ["init", "run", "submit", "verify"];

/// A crate's name has to suit Rust too, so only a plain workspace takes `1850a` or `loop`.
pub fn validate(name: &str, kind: WorkspaceKind) -> Result<()> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    let may_start = |c: char| match kind {
        WorkspaceKind::Cargo => c.is_ascii_alphabetic(),
        WorkspaceKind::Plain => c.is_ascii_alphanumeric(),
    };
    if !name.starts_with(may_start) || !name.chars().all(allowed) {
        bail!(
            "`{name}` is not a valid name: use letters, digits, - and _, and start with a letter, \
             as in `{}`",
            from_title(name)
        );
    }
    ensure!(name.len() <= LONGEST, "`{name}` is not a valid name: it is over {LONGEST} characters");
    match reserver_of(name, kind) {
        Some(reserver) => bail!("`{name}` is not a valid name: {reserver} reserves it"),
        None => Ok(()),
    }
}

fn reserver_of(name: &str, kind: WorkspaceKind) -> Option<&'static str> {
    let is_name = |word: &str| word.eq_ignore_ascii_case(name);
    if kind == WorkspaceKind::Cargo && RESERVED.split(' ').any(is_name) {
        Some("Rust or cargo")
    } else if kind == WorkspaceKind::Plain && is_litter_name(name) {
        Some("a build tool")
    } else if YIELDING_COMMANDS.into_iter().any(is_name) {
        Some("the runner")
    } else if !is_portable(name) {
        Some("Windows")
    } else {
        None
    }
}

/// A valid name for a title in any script.
pub fn from_title(title: &str) -> String {
    made_valid(&slug(title))
}

/// The start of a text in any script, as Latin words in lower case with dashes between them.
pub fn slug(text: &str) -> String {
    let latin = deunicode::deunicode_with_tofu(text, " ").to_lowercase().replace('\'', "");
    let words = latin.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    cut(words.collect::<Vec<_>>().join("-"), LONGEST_FROM_TITLE)
}

/// A name that is valid in either kind of workspace, with room for a number after it. `text` has
/// only the characters that a name may have.
pub fn made_valid(text: &str) -> String {
    let name = cut(text.trim_matches(['-', '_']).to_owned(), LONGEST - "p--999".len());
    let kinds = [WorkspaceKind::Cargo, WorkspaceKind::Plain];
    let is_reserved = kinds.into_iter().any(|kind| reserver_of(&name, kind).is_some());
    match name.chars().next() {
        None => "problem".to_owned(),
        Some(first) if first.is_ascii_digit() || is_reserved => format!("p-{name}"),
        Some(_) => name,
    }
}

/// Cuts at the end of a word where possible.
fn cut(mut name: String, longest: usize) -> String {
    if name.len() > longest {
        let word_end = name[..=longest].rfind('-').filter(|&end| end > 10);
        name.truncate(word_end.unwrap_or(longest));
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_valid_name() {
        let long = "word ".repeat(30);
        for (title, name) in [
            ("A. Theatre Square", "a-theatre-square"),
            ("Pòquer d'asos", "poquer-dasos"),
            ("Б. Арбуз", "b-arbuz"),
            ("1000. A+B", "p-1000-a-b"),
            ("Loop", "p-loop"),
            ("Run", "p-run"),
            ("Venv", "p-venv"),
            ("AUX", "p-aux"),
            ("Com1.", "p-com1"),
            ("../..", "problem"),
            (&long, "word-word-word-word-word-word-word-word"),
        ] {
            assert_eq!(from_title(title), name);
            validate(name, WorkspaceKind::Cargo).unwrap();
        }
        for title in ["じゃんけん", "两数之和", "مرحبا", "🎲", "\0", &"x".repeat(500)]
        {
            validate(&from_title(title), WorkspaceKind::Cargo).unwrap();
        }
    }
}
