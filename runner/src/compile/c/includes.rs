//! The headers that a file's text asks for. A compiler's list lacks those that `__has_include`
//! did not find, and those for which it took a precompiled one.
//!
//! Comments and conditions are not understood. A name too many costs only one more look at the disk.

use std::collections::BTreeSet;
use std::path::PathBuf;

use memchr::memmem;

/// The names after `#include` or `__has_include`. None if the text may reach a file by a name that
/// is not written there, and which the compiler would not list.
pub fn asked_for(text: &[u8]) -> Option<BTreeSet<PathBuf>> {
    let has = |word: &str| memmem::find(text, word.as_bytes()).is_some();
    let tests_a_macro = after("__has_include", text)
        .any(|rest| rest.strip_prefix(b"(").is_some_and(|operand| header_name(operand).is_none()));
    if tests_a_macro || has(".incbin") || has("__has_embed") {
        return None;
    }
    Some(after("include", text).filter_map(header_name).chain(tested_for(text)).collect())
}

/// The names after `__has_include`.
pub fn tested_for(text: &[u8]) -> impl Iterator<Item = PathBuf> {
    after("__has_include", text).filter_map(|rest| header_name(rest.strip_prefix(b"(")?))
}

/// Whether nothing but comments and spaces comes before `#include <header>` or `#include "header"`.
pub fn starts_by_including(header: &str, text: &[u8]) -> bool {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let included = || {
        let code = after_comments(text)?;
        // A backslash at the end of a line joins the next to it, which moves the end of a comment.
        let mut comments = text[..text.len() - code.len()].split(|byte| b"\r\n".contains(byte));
        if comments.any(|line| line.trim_ascii_end().ends_with(b"\\")) {
            return None;
        }
        let directive = code.strip_prefix(b"#")?;
        header_name(directive.trim_ascii_start().strip_prefix(b"include")?)
    };
    included().is_some_and(|name| name == *header)
}

fn after_comments(mut text: &[u8]) -> Option<&[u8]> {
    loop {
        text = match text.trim_ascii_start() {
            [b'/', b'/', rest @ ..] => &rest[memchr::memchr2(b'\r', b'\n', rest)?..],
            [b'/', b'*', rest @ ..] => &rest[memmem::find(rest, b"*/")? + 2..],
            code => return Some(code),
        };
    }
}

/// What follows each use of a word, or of its form that ends in `_next`.
fn after<'a>(word: &'static str, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
    memmem::find_iter(text, word).map(move |at| {
        let rest = &text[at + word.len()..];
        rest.strip_prefix(b"_next").unwrap_or(rest).trim_ascii_start()
    })
}

/// The name in the `<name>` or `"name"` that a text starts with.
fn header_name(text: &[u8]) -> Option<PathBuf> {
    const LONGEST: usize = 4096;
    let (closing, rest) = match text.trim_ascii_start() {
        [b'<', rest @ ..] => (b'>', rest),
        [b'"', rest @ ..] => (b'"', rest),
        _ => return None,
    };
    let length = memchr::memchr(closing, &rest[..rest.len().min(LONGEST)])?;
    let name = str::from_utf8(&rest[..length]).ok()?;
    (!name.is_empty() && !name.contains('\n')).then(|| name.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_found_unless_a_macro_hides_one_that_is_tested_for() {
        let text = b"#include<a>\n# include_next \"b/c.h\"\n#if __has_include ( <d> )\n#include E";
        assert_eq!(asked_for(text), Some(["a", "b/c.h", "d"].map(PathBuf::from).into()));
        assert_eq!(asked_for(b"#ifdef __has_include"), Some(BTreeSet::new()));
        assert_eq!(asked_for(b"#if __has_include(NAME)"), None);
    }

    #[test]
    fn only_comments_may_come_before_the_first_include() {
        for (before, expected) in [
            ("\u{feff}// a\r\n/* b\n*/ ", true),
            ("#define A\n", false),
            ("/* a */\n#pragma GCC optimize(3)\n/* b */\n", false),
            ("// a\r#define A\n", false),
            ("// ", false),
            ("// a \\\r\n", false),
        ] {
            let text = format!("{before}# include<h>\n");
            assert_eq!(starts_by_including("h", text.as_bytes()), expected, "{before}");
        }
    }
}
