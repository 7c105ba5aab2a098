//! A C or C++ file with the directives that bear on joining it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::lines::{LogicalLine, lines};
use crate::base::text::short_path;
use crate::bundle::file::is_licence_notice;

#[derive(PartialEq)]
pub enum Directive {
    Include(Include),
    PragmaOnce,
    /// Any of `#if`, `#ifdef` and `#ifndef`, with the macro if it only asks that one is undefined.
    If {
        undefined: Option<String>,
    },
    /// `#else`, or any kind of `#elif`.
    Else,
    EndIf,
    Define(String),
    Undefine(String),
}

#[derive(PartialEq)]
pub struct Include {
    pub name: String,
    /// `"name"`, and not `<name>`.
    pub is_quoted: bool,
}

pub struct HeaderLine {
    pub line: LogicalLine,
    pub directive: Option<Directive>,
}

/// A header, or the solution's own file.
pub struct Header {
    pub lines: Vec<HeaderLine>,
    /// The macro `M`, if all of its code is inside `#ifndef M`, `#define M` and `#endif`.
    pub guard: Option<String>,
    pub has_pragma_once: bool,
}

impl Header {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", short_path(path)))?;
        Ok(Self::parse(&bytes))
    }

    fn parse(bytes: &[u8]) -> Self {
        let with_directive = |line: LogicalLine| HeaderLine {
            directive: directive(&String::from_utf8_lossy(&line.code)),
            line,
        };
        let lines = Vec::from_iter(lines(bytes).into_iter().map(with_directive));
        let has_pragma_once = lines.iter().any(HeaderLine::is_pragma_once);
        Header { guard: guard(&lines), has_pragma_once, lines }
    }

    /// The comments before its first line of code, if they state a copyright or a licence.
    pub fn licence_notice(&self) -> Option<Vec<u8>> {
        let opening =
            self.lines.iter().take_while(|it| it.line.code.is_empty() || it.directive.is_some());
        let comments = opening.filter(|it| it.line.code.is_empty() && !it.line.text.is_empty());
        let text = Vec::from_iter(comments.map(|it| &it.line.text[..])).join(&b'\n');
        is_licence_notice(&String::from_utf8_lossy(&text)).then_some(text)
    }
}

impl HeaderLine {
    fn is_pragma_once(&self) -> bool {
        self.directive == Some(Directive::PragmaOnce)
    }
}

fn directive(code: &str) -> Option<Directive> {
    if code == "_Pragma(\"once\")" {
        return Some(Directive::PragmaOnce);
    }
    let (word, rest) = split_word(code.strip_prefix('#')?);
    let name = || split_word(rest).0.to_owned();
    Some(match word {
        "include" => Directive::Include(include(rest)?),
        "pragma" if rest == "once" => Directive::PragmaOnce,
        "if" => Directive::If { undefined: not_defined(rest) },
        "ifdef" => Directive::If { undefined: None },
        "ifndef" => Directive::If { undefined: Some(name()) },
        "else" | "elif" | "elifdef" | "elifndef" => Directive::Else,
        "endif" => Directive::EndIf,
        "define" => Directive::Define(name()),
        "undef" => Directive::Undefine(name()),
        _ => return None,
    })
}

/// The word that `text` starts with, and what follows it.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let len = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    (&text[..len], text[len..].trim_start())
}

/// There is none where a macro gives the name.
fn include(argument: &str) -> Option<Include> {
    let is_quoted = argument.starts_with('"');
    let closing = if is_quoted { '"' } else { '>' };
    let (name, _) = argument.strip_prefix(['"', '<'])?.split_once(closing)?;
    Some(Include { name: name.to_owned(), is_quoted })
}

/// The `M` of a condition that is just `!defined(M)` or `!defined M`.
fn not_defined(condition: &str) -> Option<String> {
    let ("defined", operand) = split_word(condition.strip_prefix('!')?) else { return None };
    let (name, rest) = split_word(operand.trim_matches(['(', ')']));
    rest.is_empty().then(|| name.to_owned())
}

fn guard(lines: &[HeaderLine]) -> Option<String> {
    let code = lines.iter().filter(|it| !it.line.code.is_empty() && !it.is_pragma_once());
    let directives = Vec::from_iter(code.map(|it| it.directive.as_ref()));
    let [
        Some(Directive::If { undefined: Some(asked) }),
        Some(Directive::Define(defined)),
        body @ ..,
        Some(Directive::EndIf),
    ] = &directives[..]
    else {
        return None;
    };
    // The last `#endif` must be that of the first condition, and that must have no `#else`.
    let mut depth = 0;
    for directive in body.iter().flatten() {
        match directive {
            Directive::Else | Directive::EndIf if depth == 0 => return None,
            Directive::If { .. } => depth += 1,
            Directive::EndIf => depth -= 1,
            _ => {}
        }
    }
    (asked == defined).then(|| defined.clone())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guard_must_hold_all_of_the_code() {
        for (text, is_guarded) in [
            ("// a\n#ifndef A\n#define A 1\n#if B\n#else\n#endif\n#endif // A\n\n", true),
            ("#pragma once\n# if ! defined ( A )\n#define A\nint a;\n#endif", true),
            ("#if !defined(A) && !defined(B)\n#define A\n#endif", false),
            ("#ifndef A\n#define B\n#endif", false),
            ("#ifndef A\n#define A\n#else\nint a;\n#endif", false),
            ("#ifndef A\n#define A\n#endif\nint a;\n#if B\n#endif", false),
        ] {
            let guard = Header::parse(text.as_bytes()).guard;
            assert_eq!(guard.as_deref(), is_guarded.then_some("A"), "{text}");
        }
    }
}
