//! Matching a function's name to a student's login.

use std::cmp::Reverse;

/// Lower-case ASCII letters and digits only: `José.Peña` is `josepena`.
pub fn fold(name: &str) -> String {
    let letters = name.chars().filter(|c| c.is_alphanumeric());
    let ascii = letters.filter_map(deunicode::deunicode_char).flat_map(str::chars);
    ascii.filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// How much of a function's name is the login.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    Unrelated,
    Contains,
    /// The login alone, or the login and a number.
    Exact,
}

pub fn likeness(function: &str, login: &str) -> Likeness {
    let (function, login) = (fold(function), fold(login));
    match function.strip_prefix(&login) {
        _ if login.is_empty() => Likeness::Unrelated,
        Some(rest) if rest.bytes().all(|byte| byte.is_ascii_digit()) => Likeness::Exact,
        _ if function.contains(&login) => Likeness::Contains,
        _ => Likeness::Unrelated,
    }
}

/// What two spellings of one login share. A spreadsheet drops the zeros before a number.
pub fn key(login: &str) -> String {
    fold(login).trim_start_matches('0').into()
}

/// The words of a name, folded: `ppt_JPerez2` has `ppt`, `jperez` and `2`.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for letter in name.chars() {
        let starts_a_word = previous.is_numeric() != letter.is_numeric()
            || previous.is_lowercase() && letter.is_uppercase();
        if starts_a_word {
            spaced.push(' ');
        }
        spaced.push(letter);
        previous = letter;
    }
    let words = spaced.split([' ', '_', '.', ',', '-']).map(fold);
    words.filter(|word| !word.is_empty()).collect()
}

/// Each login that a function could be named after, as its [`key`], the longest first. These are
/// runs of whole words, so `ana` is in `ppt_ana2` and not in `ganador`.
pub fn logins_in(function: &str) -> Vec<String> {
    const MOST_WORDS: usize = 12;
    let words = words(function);
    let words = &words[..words.len().min(MOST_WORDS)];
    let mut logins = Vec::new();
    for start in 0..words.len() {
        for end in start..words.len() {
            logins.push(key(&words[start..=end].concat()));
        }
    }
    // The number of an entry can run into a login that ends in one: `al21832` is `al2183` and 2.
    if let Some(shorter) = key(function).strip_suffix(|last: char| last.is_ascii_digit()) {
        logins.push(shorter.into());
    }
    logins.retain(|login| is_distinctive(login));
    logins.sort_by_key(|login| Reverse(login.len()));
    logins
}

/// Whether finding this name in a function's shows whose that is. The `2` of `ana2` does not.
pub fn is_distinctive(name: &str) -> bool {
    name.contains(char::is_alphabetic) || is_student_number(&fold(name))
}

/// Whether a word is a number too long to be that of an entry or a homework.
pub fn is_student_number(word: &str) -> bool {
    word.len() >= 4 && word.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_punctuation_and_accents_do_not_matter() {
        assert_eq!(likeness("ppt_jperez2", "j.perez"), Likeness::Contains);
        assert_eq!(likeness("J_Perez_12", "j.perez"), Likeness::Exact);
        assert_eq!(likeness("jose_pena", "JOSÉ PEÑA"), Likeness::Exact);
        assert_eq!(likeness("jose_pena", "Jose\u{301} Pen\u{303}a"), Likeness::Exact);
        assert_eq!(likeness("lukasz_cech", "Łukasz Čech"), Likeness::Exact);
        assert_eq!(likeness("perez", "j.perez"), Likeness::Unrelated);
    }

    #[test]
    fn a_function_holds_a_login_only_as_whole_words() {
        let holds = |function, login| logins_in(function).contains(&key(login));
        assert!(holds("ppt_JPerez2", "j.perez") && holds("pptAna", "ana"));
        assert!(holds("ppt_002183_1", "2183") && holds("al21832", "al2183"));
        assert!(!holds("ganador", "ana") && !holds("ana1", "1"));
    }

    #[test]
    fn a_login_of_punctuation_alone_matches_nothing() {
        assert_eq!(likeness("play", "__"), Likeness::Unrelated);
    }
}
