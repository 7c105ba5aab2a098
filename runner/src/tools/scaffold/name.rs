//! What a problem may be called.

use anyhow::{Result, bail, ensure};

const LONGEST: usize = 64;
/// A name made from a title is cut here, at the end of a word where possible.
const LONGEST_FROM_TITLE: usize = 40;

/// Rust's keywords, its own crates, and the folders that cargo keeps beside executables.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield alloc core proc_macro proc-macro std test build deps examples incremental";

pub fn validate(name: &str) -> Result<()> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(allowed) {
        bail!(
            "`{name}` is not a valid name: use letters, digits, - and _, and start with a letter, \
             as in `{}`",
            from_title(name)
        );
    }
    ensure!(name.len() <= LONGEST, "`{name}` is not a valid name: it is over {LONGEST} characters");
    ensure!(!is_reserved(name), "`{name}` is not a valid name: Rust or cargo reserves it");
    Ok(())
}

fn is_reserved(name: &str) -> bool {
    RESERVED.split(' ').any(|word| word.eq_ignore_ascii_case(name))
}

/// A valid name for a title in any script.
pub fn from_title(title: &str) -> String {
    let latin = deunicode::deunicode_with_tofu(title, " ").to_lowercase().replace('\'', "");
    let words = latin.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = words.collect::<Vec<_>>().join("-");
    if name.len() > LONGEST_FROM_TITLE {
        let word_end = name[..=LONGEST_FROM_TITLE].rfind('-').filter(|&end| end > 10);
        name.truncate(word_end.unwrap_or(LONGEST_FROM_TITLE));
    }
    match name.chars().next() {
        None => "problem".to_owned(),
        Some(first) if first.is_ascii_digit() || is_reserved(&name) => format!("p-{name}"),
        Some(_) => name,
    }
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
            ("../..", "problem"),
            (&long, "word-word-word-word-word-word-word-word"),
        ] {
            assert_eq!(from_title(title), name);
            validate(name).unwrap();
        }
        for title in ["じゃんけん", "两数之和", "مرحبا", "🎲", "\0", &"x".repeat(500)]
        {
            validate(&from_title(title)).unwrap();
        }
    }
}
