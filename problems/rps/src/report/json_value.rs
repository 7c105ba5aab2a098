//! Writing JSON. `rps` reads none, and a general library would be much of its build time.

use std::fmt::Write;

use crate::game::Halves;
use crate::grades::Mark;

/// One value, as text.
pub struct Json(String);

impl Json {
    /// On one line.
    pub fn object(fields: &[(&str, Self)]) -> Self {
        Self::enclose("{", fields.iter().map(Self::field), ", ", "}")
    }

    /// A field of a [`Self::document`], with an element on each line.
    pub fn list(elements: Vec<Self>) -> Self {
        match elements.is_empty() {
            true => Self("[]".into()),
            false => Self::enclose(
                "[\n    ",
                elements.into_iter().map(|json| json.0),
                ",\n    ",
                "\n  ]",
            ),
        }
    }

    /// The outermost object, with a field on each line.
    pub fn document(fields: &[(&str, Self)]) -> String {
        Self::enclose("{\n  ", fields.iter().map(Self::field), ",\n  ", "\n}\n").0
    }

    fn field((key, value): &(&str, Self)) -> String {
        format!("{}: {}", Self::from(*key).0, value.0)
    }

    fn enclose(open: &str, parts: impl Iterator<Item = String>, gap: &str, close: &str) -> Self {
        Self([open, &parts.collect::<Vec<_>>().join(gap), close].concat())
    }
}

impl From<&str> for Json {
    fn from(text: &str) -> Self {
        let mut json = String::from('"');
        for c in text.chars() {
            let _ = match c {
                '"' | '\\' => write!(json, "\\{c}"),
                _ if c.is_control() => write!(json, "\\u{:04x}", u32::from(c)),
                _ => json.write_char(c),
            };
        }
        Self(json + "\"")
    }
}

impl From<&Option<String>> for Json {
    fn from(text: &Option<String>) -> Self {
        text.as_deref().map_or_else(|| Self("null".into()), Self::from)
    }
}

macro_rules! numbers {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Json {
            fn from(number: $kind) -> Self {
                Self(number.to_string())
            }
        }
    )*};
}
numbers!(u32, u64, Halves, Mark);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_is_read_back_as_it_was() {
        let text: String = ('\0'..='\u{2FF}').chain(['\u{2028}', '😀']).collect();
        let list = Json::list(vec![Json::object(&[(&text, text.as_str().into())])]);
        let read: serde_json::Value =
            serde_json::from_str(&Json::document(&[("all", list)])).unwrap();
        assert_eq!(read["all"][0][&text], text);
    }
}
