//! Matching a function's name to a student's login.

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
    fn a_login_of_punctuation_alone_matches_nothing() {
        assert_eq!(likeness("play", "__"), Likeness::Unrelated);
    }
}
