//! Fills in a template's placeholders so that each value stays text.
//!
//! What has to be escaped depends on where the placeholder stands: in a comment, in a string, or in
//! neither. Each kind of file is a table of the spans that it has.

use std::path::Path;

use crate::base::text::visible;

/// A comment or a string.
struct Span {
    open: &'static str,
    close: &'static str,
    /// Whether a backslash keeps the next character from closing it.
    has_escapes: bool,
    escape: fn(&str) -> String,
}

const fn comment(open: &'static str) -> Span {
    Span { open, close: "\n", has_escapes: false, escape: str::to_owned }
}

const fn string(quote: &'static str) -> Span {
    Span { open: quote, close: quote, has_escapes: true, escape: backslashed }
}

/// A string that has no way to hold its own quote, so that the value gets a curly one.
const fn raw(open: &'static str, close: &'static str, escape: fn(&str) -> String) -> Span {
    Span { open, close, has_escapes: false, escape }
}

const RUST: &[Span] = &[
    comment("//"),
    raw("/*", "*/", |text| text.replace('*', "∗").trim_matches('/').to_owned()),
    raw("r##\"", "\"##", |text| text.replace("\"##", "”##")),
    raw("r#\"", "\"#", |text| text.replace("\"#", "”#")),
    raw("r\"", "\"", |text| text.replace('"', "”")),
    raw("'\"", "'", plain),
    raw("'\\\"", "'", plain),
    string("\""),
];

const TOML: &[Span] = &[
    comment("#"),
    string("\"\"\""),
    string("\""),
    raw("'''", "'''", |text| text.replace('\'', "’")),
    raw("'", "'", |text| text.replace('\'', "’")),
];

/// The macros of std whose first string is a format.
const FORMATTERS: [&str; 9] =
    ["print", "println", "eprint", "eprintln", "format", "write", "writeln", "panic", "todo"];

/// `template`, the text of the file at `path`, with each placeholder replaced by its value.
pub fn fill(path: &Path, template: &str, values: &[(&str, &str)]) -> String {
    let extension = path.extension().and_then(|extension| extension.to_str());
    let (spans, elsewhere): (_, fn(&str) -> String) = match extension {
        Some("rs") => (RUST, plain),
        Some("toml") => (TOML, plain),
        Some("md") => (&[], |text| backslashed_at(text, &['\\', '<', '[', '`', '*'])),
        Some("txt") => (&[], str::to_owned),
        _ => (&[], plain),
    };
    let (mut filled, mut rest) = (String::new(), template);
    let (mut inside, mut is_format) = (None::<&Span>, false);
    while let Some(next) = rest.chars().next() {
        if let Some((placeholder, value)) = values.iter().find(|(key, _)| rest.starts_with(key)) {
            let text = inside.map_or(elsewhere, |span| span.escape)(&visible(value));
            filled += &if is_format { text.replace('{', "{{").replace('}', "}}") } else { text };
            rest = &rest[placeholder.len()..];
            continue;
        }
        let mut length = next.len_utf8();
        match inside {
            Some(span) if span.has_escapes && next == '\\' => {
                length += rest[1..].chars().next().map_or(0, char::len_utf8);
            }
            Some(span) if rest.starts_with(span.close) => {
                (inside, is_format, length) = (None, false, span.close.len());
            }
            Some(_) => {}
            None => {
                if let Some(span) = spans.iter().find(|span| rest.starts_with(span.open)) {
                    is_format = span.close.starts_with('"') && awaits_a_format(&filled);
                    (inside, length) = (Some(span), span.open.len());
                }
            }
        }
        filled += &rest[..length];
        rest = &rest[length..];
    }
    filled
}

/// Whether `code` ends inside a call of a formatting macro, before that call's first string.
fn awaits_a_format(code: &str) -> bool {
    code.rsplit_once("!(").is_some_and(|(before, arguments)| {
        let name = before.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next();
        name.is_some_and(|name| FORMATTERS.contains(&name)) && !arguments.contains(['"', ';'])
    })
}

/// A string literal that is valid in both TOML and Rust.
pub fn literal(text: &str) -> String {
    format!("\"{}\"", backslashed(&visible(text)))
}

fn backslashed(text: &str) -> String {
    backslashed_at(text, &['\\', '"'])
}

fn backslashed_at(text: &str, special: &[char]) -> String {
    text.chars().flat_map(|c| special.contains(&c).then_some('\\').into_iter().chain([c])).collect()
}

/// For a place whose syntax is not known: only what ends no comment or string in any usual language.
fn plain(text: &str) -> String {
    text.chars().filter(|&c| c.is_alphanumeric() || " -_.,:/?=&%#+@~()".contains(c)).collect()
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
