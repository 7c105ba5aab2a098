//! Typed reading, with errors that name the line.

use std::fmt::Display;
use std::io::{self, Read};
use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::scanner::Scanner;
use crate::value::FromInput;
use crate::word::FromWord;

/// How many characters of a bad word or line an error quotes.
const QUOTED_LEN: usize = 40;
const END: &str = "the end of the input";

/// A stream of words and lines. Any spacing, CRLF, a byte order mark and UTF-16 all read alike.
///
/// ```
/// let mut input = common::Input::new("2 0.5\n-7 9\nAda Lovelace\n".as_bytes());
/// let count = input.read_in(1..=100)?;
/// assert_eq!(input.read::<f64>()?, 0.5);
/// assert_eq!(input.read_vec::<i32>(count)?, [-7, 9]);
/// assert_eq!(input.read_line()?, "Ada Lovelace");
/// assert_eq!(input.try_read::<String>()?, None);
/// # Ok::<(), common::Error>(())
/// ```
pub struct Input {
    scanner: Scanner,
    file_name: Option<String>,
}

impl Input {
    /// Reads from `source`, which needs no buffering of its own.
    pub fn new(source: impl Read + 'static) -> Input {
        Input { scanner: Scanner::new(Box::new(source)), file_name: None }
    }

    /// The same input, whose errors name `file_name`.
    pub fn named(mut self, file_name: &str) -> Input {
        self.file_name = Some(file_name.to_owned());
        self
    }

    /// The next word as a number, `char`, `String`, `Vec<u8>` or other [`FromWord`] type, or the
    /// next few words as a tuple or an array of those.
    #[inline(always)]
    pub fn read<T: FromInput>(&mut self) -> Result<T> {
        self.try_read()?.ok_or_else(|| self.unexpected(T::FIRST_WORD))
    }

    /// Like [`read`](Self::read), but the end of the input is `None` and no error.
    #[inline(always)]
    pub fn try_read<T: FromInput>(&mut self) -> Result<Option<T>> {
        T::from_input(self)
    }

    /// The next `count` values. As `Vec<u8>` or `Vec<char>`, those are the rows of a map.
    pub fn read_vec<T: FromInput>(&mut self, count: usize) -> Result<Vec<T>> {
        (0..count).map(|_| self.read()).collect()
    }

    /// The next `rows` times `columns` values, row by row.
    pub fn read_grid<T: FromInput>(&mut self, rows: usize, columns: usize) -> Result<Vec<Vec<T>>> {
        (0..rows).map(|_| self.read_vec(columns)).collect()
    }

    /// The next word, which must lie in `range`.
    #[inline(always)]
    pub fn read_in<T>(&mut self, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromWord + PartialOrd + Display,
    {
        self.read_if(format_args!("a value from {} to {}", range.start(), range.end()), |value| {
            range.contains(value)
        })
    }

    /// The next word, which must be `valid`. An error says that `expected` was expected.
    #[inline(always)]
    pub fn read_if<T: FromWord>(
        &mut self,
        expected: impl Display,
        valid: impl FnOnce(&T) -> bool,
    ) -> Result<T> {
        let value = match self.scanner.next_plain_word() {
            Some(value) => Some(value),
            None => self.try_read_slowly(&expected)?,
        };
        value.filter(valid).ok_or_else(|| self.unexpected(&expected))
    }

    /// What is left of the current line or, if that is blank, the whole next line.
    pub fn read_line(&mut self) -> Result<String> {
        let line = self.try_read_line()?;
        line.ok_or_else(|| self.unexpected("another line"))
    }

    /// Like [`read_line`](Self::read_line), but the end of the input is `None` and no error.
    pub fn try_read_line(&mut self) -> Result<Option<String>> {
        let line = match self.scanner.next_line() {
            Ok(line) => line.map(String::from_word),
            Err(cause) => return Err(self.unreadable(cause)),
        };
        line.map(|text| text.ok_or_else(|| self.unexpected("a line in UTF-8"))).transpose()
    }

    /// Fails if any word is left.
    pub fn expect_end(&mut self) -> Result<()> {
        let word: Option<char> = self.try_read_slowly(&END)?;
        word.map_or(Ok(()), |_| Err(self.unexpected(END)))
    }

    /// An error about what was read last: `line 3: expected …, found "…"`.
    #[cold]
    pub fn unexpected(&self, expected: impl Display) -> Error {
        let found = self.scanner.token().map(quote);
        let found = found.as_deref().unwrap_or(END);
        let line = self.scanner.line();
        let message = format!("line {line}: expected {expected}, found {found}");
        Error::Invalid(match &self.file_name {
            Some(name) => format!("{name}, {message}"),
            None => message,
        })
    }

    #[inline(always)]
    pub(crate) fn try_read_word<T: FromWord>(&mut self) -> Result<Option<T>> {
        match self.scanner.next_plain_word() {
            Some(value) => Ok(Some(value)),
            None => self.try_read_slowly(&T::EXPECTED),
        }
    }

    #[cold]
    fn try_read_slowly<T: FromWord>(&mut self, expected: &dyn Display) -> Result<Option<T>> {
        let value = match self.scanner.next_word(T::MAX_LEN) {
            Ok(Some(word)) if word.len() <= T::MAX_LEN => T::from_word(word),
            Ok(Some(_)) => None,
            Ok(None) => return Ok(None),
            Err(cause) => return Err(self.unreadable(cause)),
        };
        value.map(Some).ok_or_else(|| self.unexpected(expected))
    }

    fn unreadable(&self, cause: io::Error) -> Error {
        let name = self.file_name.as_deref().unwrap_or("the input");
        Error::io("read", name, cause)
    }
}

/// The start of `token` in quotes, with whatever is invisible or could drive a terminal escaped.
fn quote(token: &[u8]) -> String {
    let text = String::from_utf8_lossy(token);
    match text.char_indices().nth(QUOTED_LEN) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}
