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
}

/// The value of up to 19 digits, which cannot overflow, faster than `str::parse` finds it.
#[inline]
fn short_natural(word: &[u8]) -> Option<u64> {
    if word.is_empty() || word.len() > 19 {
        return None;
    }
    word.iter().try_fold(0, |value, &byte| {
        let digit = char::from(byte).to_digit(10)?;
        Some(value * 10 + u64::from(digit))
    })
}

fn parse<T: str::FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}

macro_rules! integers {
    ($($integer:ident)*) => {$(
        impl FromWord for $integer {
            const EXPECTED: &'static str = concat!("an integer that fits ", stringify!($integer));

            #[inline]
            fn from_word(word: &[u8]) -> Option<Self> {
                match short_natural(word) {
                    Some(value) => Self::try_from(value).ok(),
                    None => parse(word),
                }
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl FromWord for f32 {
    const EXPECTED: &'static str = "a number";

    fn from_word(word: &[u8]) -> Option<Self> {
        parse(word)
    }
}

impl FromWord for f64 {
    const EXPECTED: &'static str = "a number";

    fn from_word(word: &[u8]) -> Option<Self> {
        parse(word)
    }
}

impl FromWord for char {
    const EXPECTED: &'static str = "one character";

    fn from_word(word: &[u8]) -> Option<Self> {
        parse(word)
    }
}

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
