//! Fills in a template's placeholders, such as `{{title}}`, so that each value stays text.
//!
//! A title comes from a web page, and may hold a quote or `*/`. How it is made harmless depends on
//! where its placeholder stands. So the file is read from its start, keeping track of whether a
//! comment or a string is open. To teach this another language, add its spans to `Syntax::of`.

use std::path::Path;

use crate::base::text::visible;

/// How a value is written in one kind of place.
#[derive(Clone, Copy, PartialEq)]
enum Escaping {
    /// As it is. A value never has a line end, so nothing in it closes a line comment.
    Unchanged,
    /// With a backslash before each quote and backslash.
    Backslashes,
    /// In a string that has no escapes: what would close it is replaced by a look-alike.
    LookAlike {
        of: &'static str,
        is: &'static str,
    },
    /// With nothing that opens or closes a `/* */` comment.
    BlockComment,
    Markdown,
    /// Where the syntax is not known: with only the characters that close no comment or string in
    /// any usual language.
    SafeCharacters,
}

impl Escaping {
    fn apply(self, text: &str) -> String {
        match self {
            Self::Unchanged => text.to_owned(),
            Self::Backslashes => with_backslashes(text, "\\\""),
            Self::LookAlike { of, is } => text.replace(of, is),
            // A slash at either end could pair with a star of the template's.
            Self::BlockComment => text.replace('*', "∗").trim_matches('/').to_owned(),
            Self::Markdown => with_backslashes(text, "\\<[`*"),
            Self::SafeCharacters => {
                let is_safe = |c: &char| c.is_alphanumeric() || " -_.,:/?=&%#+@~()".contains(*c);
                text.chars().filter(is_safe).collect()
            }
        }
    }
}

/// A kind of comment or string.
struct Span {
    open: &'static str,
    close: &'static str,
    escaping: Escaping,
}

/// What matters here of one kind of file.
struct Syntax {
    /// The first that fits is taken, so `"""` has to come before `"`.
    spans: &'static [Span],
    /// For a placeholder that is in none of the spans.
    outside: Escaping,
}

const RUST: &[Span] = &[
    Span { open: "//", close: "\n", escaping: Escaping::Unchanged },
    Span { open: "/*", close: "*/", escaping: Escaping::BlockComment },
    Span {
        open: "r##\"", close: "\"##", escaping: Escaping::LookAlike { of: "\"##", is: "”##" }
    },
    Span { open: "r#\"", close: "\"#", escaping: Escaping::LookAlike { of: "\"#", is: "”#" } },
    Span { open: "r\"", close: "\"", escaping: Escaping::LookAlike { of: "\"", is: "”" } },
    // The two ways to write the quote as a character, neither of which opens a string.
    Span { open: "'\"", close: "'", escaping: Escaping::SafeCharacters },
    Span { open: "'\\\"", close: "'", escaping: Escaping::SafeCharacters },
    Span { open: "\"", close: "\"", escaping: Escaping::Backslashes },
];

const TOML: &[Span] = &[
    Span { open: "#", close: "\n", escaping: Escaping::Unchanged },
    Span { open: "\"\"\"", close: "\"\"\"", escaping: Escaping::Backslashes },
    Span { open: "\"", close: "\"", escaping: Escaping::Backslashes },
    Span { open: "'''", close: "'''", escaping: Escaping::LookAlike { of: "'", is: "’" } },
    Span { open: "'", close: "'", escaping: Escaping::LookAlike { of: "'", is: "’" } },
];

/// The macros of Rust's std whose first string is a format, in which braces have to be doubled.
const FORMAT_MACROS: [&str; 9] =
    ["print", "println", "eprint", "eprintln", "format", "write", "writeln", "panic", "todo"];

impl Syntax {
    fn of(path: &Path) -> Self {
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("rs") => Self { spans: RUST, outside: Escaping::SafeCharacters },
            Some("toml") => Self { spans: TOML, outside: Escaping::SafeCharacters },
            Some("md") => Self { spans: &[], outside: Escaping::Markdown },
            Some("txt") => Self { spans: &[], outside: Escaping::Unchanged },
            _ => Self { spans: &[], outside: Escaping::SafeCharacters },
        }
    }
}

/// `template`, the text of the file at `path`, with each placeholder replaced by its value.
pub fn fill(path: &Path, template: &str, values: &[(&str, &str)]) -> String {
    let mut filler = Filler {
        syntax: Syntax::of(path),
        rest: template,
        filled: String::new(),
        open_span: None,
        is_in_a_format: false,
    };
    while !filler.rest.is_empty() {
        match values.iter().find(|(placeholder, _)| filler.rest.starts_with(placeholder)) {
            Some((placeholder, value)) => filler.replace(placeholder, value),
            None => filler.copy_next(),
        }
    }
    filler.filled
}

/// Moves a template from `rest` to `filled`, a little at a time.
struct Filler<'a> {
    syntax: Syntax,
    rest: &'a str,
    filled: String,
    /// The comment or string in which `rest` starts.
    open_span: Option<&'static Span>,
    is_in_a_format: bool,
}

impl Filler<'_> {
    fn replace(&mut self, placeholder: &str, value: &str) {
        let escaping = self.open_span.map_or(self.syntax.outside, |span| span.escaping);
        let mut text = escaping.apply(&visible(value));
        if self.is_in_a_format {
            text = text.replace('{', "{{").replace('}', "}}");
        }
        self.filled += &text;
        self.rest = &self.rest[placeholder.len()..];
    }

    /// Copies what opens or closes a span, or an escape, or else one character.
    fn copy_next(&mut self) {
        match self.open_span {
            None => match self.syntax.spans.iter().find(|span| self.rest.starts_with(span.open)) {
                Some(span) => {
                    self.open_span = Some(span);
                    self.is_in_a_format =
                        span.close.starts_with('"') && awaits_a_format(&self.filled);
                    self.copy_characters(span.open.len());
                }
                None => self.copy_characters(1),
            },
            Some(span) if span.escaping == Escaping::Backslashes && self.rest.starts_with('\\') => {
                self.copy_characters(2);
            }
            Some(span) if self.rest.starts_with(span.close) => {
                self.open_span = None;
                self.is_in_a_format = false;
                self.copy_characters(span.close.len());
            }
            Some(_) => self.copy_characters(1),
        }
    }

    fn copy_characters(&mut self, count: usize) {
        let mut characters = self.rest.chars();
        self.filled.extend(characters.by_ref().take(count));
        self.rest = characters.as_str();
    }
}

/// Whether `code` ends inside a call such as `write!(out, `, before that call's first string.
fn awaits_a_format(code: &str) -> bool {
    let Some((before, arguments)) = code.rsplit_once("!(") else { return false };
    let name = before.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
    FORMAT_MACROS.contains(&name) && !arguments.contains(['"', ';'])
}

/// A string literal that is valid in TOML, and in the language of each built-in template.
pub fn literal(text: &str) -> String {
    format!("\"{}\"", Escaping::Backslashes.apply(&visible(text)))
}

/// `text` with a backslash before each of the characters in `special`.
fn with_backslashes(text: &str, special: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if special.contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_escaped_for_the_place_where_it_stands() {
        let title = "a\"b\\ {c} */ it's\n{{url}}";
        for (file, template, filled) in [
            ("a.rs", "// \"{{title}}", r#"// "a"b\ {c} */ it's\n{{url}}"#),
            ("a.rs", "/* {{title}} */", r#"/* a"b\ {c} ∗/ it's\n{{url}} */"#),
            ("a.rs", r#"('"', "\"{{title}}")"#, r#"('"', "\"a\"b\\ {c} */ it's\\n{{url}}")"#),
            ("a.rs", r#"r"{{title}}""#, r#"r"a”b\ {c} */ it's\n{{url}}""#),
            (
                "a.rs",
                r#"write!(out, "{{title}} {}", "{{title}}")"#,
                r#"write!(out, "a\"b\\ {{c}} */ it's\\n{{{{url}}}} {}", "a\"b\\ {c} */ it's\\n{{url}}")"#,
            ),
            (
                "a.toml",
                "# it's\nx = \"{{title}}\"",
                "# it's\nx = \"a\\\"b\\\\ {c} */ it's\\\\n{{url}}\"",
            ),
            ("a.toml", "x = '{{title}}'", r#"x = 'a"b\ {c} */ it’s\n{{url}}'"#),
            ("a.md", "# {{title}}", r#"# a"b\\ {c} \*/ it's\\n{{url}}"#),
            ("a.cpp", "// {{title}}", "// ab c / itsnurl"),
        ] {
            let values = [("{{title}}", title), ("{{url}}", "U")];
            assert_eq!(fill(Path::new(file), template, &values), filled);
        }
    }
}
