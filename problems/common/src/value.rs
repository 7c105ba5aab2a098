//! The types that one call can read: a word, or a tuple or an array of such types.

use crate::error::Result;
use crate::input::Input;
use crate::word::FromWord;

/// A value that is written as one or more words in a row.
pub trait FromInput: Sized {
    /// What its first word is, to follow "expected" in an error.
    const FIRST_WORD: &'static str;

    /// The next value, or `None` if the input ends before its first word.
    fn from_input(input: &mut Input) -> Result<Option<Self>>;
}

impl<T: FromWord> FromInput for T {
    const FIRST_WORD: &'static str = T::EXPECTED;

    #[inline(always)]
    fn from_input(input: &mut Input) -> Result<Option<T>> {
        input.try_read_word()
    }
}

macro_rules! tuples {
    ($(($($rest:ident)*))*) => {$(
        impl<A: FromInput, $($rest: FromInput),*> FromInput for (A, $($rest),*) {
            const FIRST_WORD: &'static str = A::FIRST_WORD;

            #[inline(always)]
            fn from_input(input: &mut Input) -> Result<Option<Self>> {
                match input.try_read()? {
                    Some(first) => Ok(Some((first, $(input.read::<$rest>()?),*))),
                    None => Ok(None),
                }
            }
        }
    )*};
}

tuples!((B) (B C) (B C D) (B C D E) (B C D E F));

impl<T: FromInput, const N: usize> FromInput for [T; N] {
    const FIRST_WORD: &'static str = T::FIRST_WORD;

    fn from_input(input: &mut Input) -> Result<Option<Self>> {
        let mut items = [(); N].map(|()| None);
        for (place, item) in items.iter_mut().enumerate() {
            *item = if place == 0 { input.try_read()? } else { Some(input.read()?) };
            if item.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(items.map(|item| item.expect("every item was read"))))
    }
}
