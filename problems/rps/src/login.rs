//! Matching a function's name to a student's login.

/// Students put these words in the names of files and functions, and they are nobody's login.
const HOMEWORK_WORDS: [&str; 9] =
    ["ppt", "rps", "tarea", "practica", "juego", "jugador", "prueba", "test", "main"];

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

pub fn is_same(a: &str, b: &str) -> bool {
    key(a) == key(b)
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

/// Whether a name such as `ppt` or `Tarea5` says only what the file is.
pub fn names_the_homework(name: &str) -> bool {
    let rest = without_homework_words(name);
    rest != fold(name) && !is_distinctive(&rest)
}

/// Whether a function's name holds the login, and beside it only numbers and the homework's words.
/// So `ppt_ana2` is plainly Ana's, and `ganador` and `ana_lopez` are not.
pub fn is_plainly_named(function: &str, login: &str) -> bool {
    let says_nothing =
        |text| without_homework_words(text).bytes().all(|byte| byte.is_ascii_digit());
    let function = fold(function);
    let around = function.split_once(&key(login));
    around.is_some_and(|(before, after)| says_nothing(before) && says_nothing(after))
}

fn without_homework_words(name: &str) -> String {
    HOMEWORK_WORDS.iter().fold(fold(name), |rest, word| rest.replace(word, ""))
}

/// Whether finding this name in a function's shows whose that is. The `2` of `ana2` does not, and
/// a number too long to be that of an entry or a homework does.
pub fn is_distinctive(name: &str) -> bool {
    name.contains(char::is_alphabetic) || name.matches(char::is_numeric).count() >= 4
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
    fn only_numbers_and_the_homeworks_words_leave_a_login_plain() {
        let is_plain = is_plainly_named;
        assert!(is_plain("ppt_JPerez2", "j.perez") && is_plain("pptana", "ana"));
        assert!(is_plain("ppt_002183_1", "2183") && is_plain("al21832", "al2183"));
        assert!(!is_plain("ganador", "ana") && !is_plain("ana_lopez", "ana"));
        assert!(!is_plain("ana1", "1"));
    }

    #[test]
    fn a_login_that_holds_a_word_of_the_homework_is_still_a_login() {
        assert!(["ppt", "Tarea #5", "Práctica2_PPT"].into_iter().all(names_the_homework));
        assert!(!["testa", "romain", "ppt_2183", "12", ""].into_iter().any(names_the_homework));
    }

    #[test]
    fn a_login_of_punctuation_alone_matches_nothing() {
        assert_eq!(likeness("play", "__"), Likeness::Unrelated);
    }
}
