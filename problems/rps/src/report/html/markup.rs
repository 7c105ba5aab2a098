//! HTML in which whatever is filled in stays text.

use std::fmt;

use crate::game::Halves;
use crate::grades::Mark;
use crate::report::text::visible;

#[derive(Default)]
pub struct Html(pub(super) String);

/// [`Html`] from a template with `{}` for each value. `concat!` keeps the template from naming a
/// variable, which would not be escaped.
macro_rules! html {
    ($template:literal $(, $value:expr)* $(,)?) => {
        $crate::report::html::markup::Html(format!(
            concat!($template) $(, $crate::report::html::markup::Fill::fill(&$value))*
        ))
    };
}
pub(super) use html;

/// What may be filled into a template, as text or within a double-quoted attribute.
pub trait Fill {
    fn fill(&self) -> String;
}

impl Fill for str {
    fn fill(&self) -> String {
        let text = visible(self).replace('&', "&amp;").replace('<', "&lt;");
        text.replace('>', "&gt;").replace('"', "&quot;")
    }
}

impl Fill for String {
    fn fill(&self) -> String {
        self.as_str().fill()
    }
}

impl<T: Fill + ?Sized> Fill for &T {
    fn fill(&self) -> String {
        T::fill(self)
    }
}

macro_rules! safe_as_displayed {
    ($($kind:ty),*) => {$(
        impl Fill for $kind {
            fn fill(&self) -> String {
                self.to_string()
            }
        }
    )*};
}
safe_as_displayed!(Html, Halves, Mark, usize, u32, i64);

impl fmt::Display for Html {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromIterator<Self> for Html {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        Self(parts.into_iter().map(|part| part.0).collect())
    }
}
