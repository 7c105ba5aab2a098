//! What a student reads is written in both languages, side by side, where it arises.

use std::borrow::Borrow;
use std::fmt::Display;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Spanish,
}

impl Language {
    pub fn pick<T>(self, english: T, spanish: T) -> T {
        match self {
            Self::English => english,
            Self::Spanish => spanish,
        }
    }

    pub fn code(self) -> &'static str {
        self.pick("en", "es")
    }
}

/// A text in both languages, for a stage that does not know who will read it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    pub en: String,
    pub es: String,
}

/// A [`Message`] from two format strings, English first, and perhaps a message for their `{}`.
macro_rules! message {
    ($en:literal, $es:literal) => {
        $crate::language::Message { en: format!($en), es: format!($es) }
    };
    ($en:literal, $es:literal, $inner:expr) => {{
        let inner: &$crate::language::Message = &$inner;
        $crate::language::Message { en: format!($en, inner.en), es: format!($es, inner.es) }
    }};
}
pub(crate) use message;

impl Message {
    pub fn get(&self, language: Language) -> &str {
        language.pick(&self.en, &self.es)
    }

    pub fn join(messages: &[Self], separator: &str) -> Self {
        let join = |language| {
            let texts: Vec<_> = messages.iter().map(|message| message.get(language)).collect();
            texts.join(separator)
        };
        Self { en: join(Language::English), es: join(Language::Spanish) }
    }

    /// The message after the name of the file that it is about.
    pub fn about(self, file: impl Display) -> Self {
        message!("{file}: {}", "{file}: {}", self)
    }

    pub fn into_error(self, language: Language) -> anyhow::Error {
        anyhow::Error::msg(language.pick(self.en, self.es))
    }

    /// Names as a list to choose from: `a or b`.
    pub fn either(names: &[impl Borrow<str>]) -> Self {
        Self { en: names.join(" or "), es: names.join(" o ") }
    }

    /// Names as a list of which all are meant: `a and b`.
    pub fn all_of(names: &[impl Borrow<str>]) -> Self {
        Self { en: names.join(" and "), es: names.join(" y ") }
    }

    pub fn at_line(self, line: Option<u32>) -> Self {
        match line {
            Some(line) => message!("line {line}: {}", "línea {line}: {}", self),
            None => self,
        }
    }
}
