//! The types that one word of the input can stand for.

use std::convert::TryFrom;
use std::str;

/// A value that is written as one word. Implement it to [read](crate::Input::read) your own type.
pub trait FromWord: Sized {
    /// What such a word is, to follow "expected" in an error.
    const EXPECTED: &'static str;

    /// A word of more bytes than this is refused before it can fill the memory.
    const MAX_LEN: usize = 4096;

    /// The value that `word` stands for, if any.
    fn from_word(word: &[u8]) -> Option<Self>;

    /// An optional shortcut that saves looking for the word's end first: the value that `text`
    /// starts with, and its length. It is taken only if the word does end there.
    #[inline]
    fn from_prefix(_text: &[u8]) -> Option<(Self, usize)> {
        None
    }
}

/// The number that `text` starts with, and its length. It takes 19 digits at most, which fit.
#[inline(always)]
fn leading_digits(text: &[u8]) -> Option<(u64, usize)> {
    let mut value = 0;
    for (len, &byte) in text.iter().take(20).enumerate() {
        match char::from(byte).to_digit(10) {
            Some(digit) if len < 19 => value = value * 10 + u64::from(digit),
            _ => return (len > 0).then_some((value, len)),
        }
    }
    None
}

fn parse<T: str::FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}

macro_rules! integers {
    ($($integer:ident)*) => {$(
        impl FromWord for $integer {
            const EXPECTED: &'static str = concat!("an integer that fits ", stringify!($integer));

            fn from_word(word: &[u8]) -> Option<Self> {
                parse(word)
            }

            #[inline(always)]
            fn from_prefix(text: &[u8]) -> Option<(Self, usize)> {
                match text {
                    [b'-', digits @ ..] if Self::MIN != 0 => {
                        let (value, len) = leading_digits(digits)?;
                        Some((Self::try_from(-i128::from(value)).ok()?, len + 1))
                    }
                    digits => {
                        let (value, len) = leading_digits(digits)?;
                        Some((Self::try_from(value).ok()?, len))
                    }
                }
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! parsed_by_std {
    ($($value:ident: $expected:expr),*) => {$(
        impl FromWord for $value {
            const EXPECTED: &'static str = $expected;

            fn from_word(word: &[u8]) -> Option<Self> {
                parse(word)
            }
        }
    )*};
}

parsed_by_std!(f32: "a number", f64: "a number", char: "one character");

impl FromWord for String {
    const EXPECTED: &'static str = "a word in UTF-8";
    const MAX_LEN: usize = usize::MAX;

    fn from_word(word: &[u8]) -> Option<Self> {
        parse(word)
    }
}

/// A word's bytes, such as one row of a grid.
impl FromWord for Vec<u8> {
    const EXPECTED: &'static str = "a word";
    const MAX_LEN: usize = usize::MAX;

    fn from_word(word: &[u8]) -> Option<Self> {
        Some(word.to_vec())
    }
}

/// A word's characters.
impl FromWord for Vec<char> {
    const EXPECTED: &'static str = String::EXPECTED;
    const MAX_LEN: usize = usize::MAX;

    fn from_word(word: &[u8]) -> Option<Self> {
        Some(str::from_utf8(word).ok()?.chars().collect())
    }
}
