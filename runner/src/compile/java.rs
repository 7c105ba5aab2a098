//! Java ties a class to its file's name. Judges let a submission have any name, so this does too.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use memchr::memmem;
use walkdir::WalkDir;

use super::build::Dependencies;
use super::compiler::{CompilerRun, Places, write_temporary};
use super::request::RunJob;
use super::unit::{Attempt, Unit};
use crate::base::text::short_path;

/// How each comment and literal opens and closes. A `"""` must be tried before a `"`.
const NOT_CODE: [(&str, &str); 5] =
    [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];

/// Compiles copies of the files, each named as javac demands and in a folder of its own.
pub fn compile(unit: &Unit, folder: &Path, run: RunJob) -> Result<Attempt> {
    let mut copies = Vec::new();
    for (number, file) in unit.files.iter().enumerate() {
        let text = text_of(file)?;
        let name = Path::new(&number.to_string()).join(own_class(file, &text) + ".java");
        copies.push(write_temporary(folder, name, &text)?);
    }
    let main = unit.files.iter().position(|file| file == unit.main).unwrap_or(0);
    let job = unit.job(&Places::new(&copies[main], &copies, folder), run);
    let ran = CompilerRun::of(&job, folder, run)?;
    let mut log = ran.log();
    for (copy, file) in copies.iter().zip(unit.files) {
        log = log.replace(&*copy.to_string_lossy(), &file.to_string_lossy());
    }
    Ok(Attempt { ran, log, dependencies: Dependencies::default() })
}

/// As plain UTF-8, with one kind of line end.
fn text_of(source: &Path) -> Result<String> {
    let bytes = fs::read(source).with_context(|| format!("cannot read {}", short_path(source)))?;
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// The class that a file is named after, or would be.
fn own_class(source: &Path, text: &str) -> String {
    let stem = || source.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    public_class(text).unwrap_or_else(stem)
}

fn public_class(text: &str) -> Option<String> {
    const KINDS: [&str; 4] = ["class", "interface", "enum", "record"];
    let outermost = outermost_words(text);
    let declaration = outermost.split_whitespace().skip_while(|word| *word != "public");
    let name = declaration.skip_while(|word| !KINDS.contains(word)).nth(1)?;
    // No file can have a longer name, and javac will say so.
    (name.len() <= 200).then(|| name.to_owned())
}

/// The text with spaces in place of comments, literals, punctuation and all that is in braces.
fn outermost_words(mut text: &str) -> String {
    let (mut depth, mut words) = (0, String::new());
    while let Some(c) = text.chars().next() {
        if let Some(rest) = after_comment_or_literal(text) {
            text = rest;
            words.push(' ');
            continue;
        }
        match c {
            '{' => depth += 1,
            '}' => depth -= 1,
            _ => {}
        }
        let is_in_word = c.is_alphanumeric() || c == '_' || c == '$';
        words.push(if depth == 0 && is_in_word { c } else { ' ' });
        text = &text[c.len_utf8()..];
    }
    words
}

/// None unless the text starts with one.
fn after_comment_or_literal(text: &str) -> Option<&str> {
    let (opening, closing) = NOT_CODE.iter().find(|(opening, _)| text.starts_with(opening))?;
    let is_literal = opening == closing;
    let mut inside = text[opening.len()..].chars();
    loop {
        if let Some(rest) = inside.as_str().strip_prefix(closing) {
            return Some(rest);
        }
        match inside.next() {
            Some('\\') if is_literal => _ = inside.next(),
            Some(_) => {}
            None => return Some(""),
        }
    }
}

/// How likely a class with a `main` is to be the one to start. Earlier fields count for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    takes_arguments: bool,
    is_the_files_own: bool,
    is_called_main: bool,
    is_outermost: bool,
    name: String,
}

/// The class in `folder` that has a `main`. Of several, the main file's own, else `Main`.
pub fn main_class(folder: &Path, main_file: &Path) -> Option<String> {
    let own = own_class(main_file, &text_of(main_file).unwrap_or_default());
    let files = WalkDir::new(folder).into_iter().flatten().filter(|f| f.file_type().is_file());
    let best = files.filter_map(|file| claim_of(file.path(), folder, &own)).max();
    best.map(|claim| claim.name)
}

fn claim_of(file: &Path, folder: &Path, own_class: &str) -> Option<Claim> {
    let name = file.strip_prefix(folder).ok()?.to_str()?.strip_suffix(".class")?;
    let (bytes, simple_name) = (fs::read(file).ok()?, file.file_stem()?);
    // Among a class's constants are each method's name, after a tag and a length, and its type.
    let has = |constant: &[u8]| memmem::find(&bytes, constant).is_some();
    has(b"\x01\x00\x04main").then(|| Claim {
        takes_arguments: has(b"([Ljava/lang/String;)V"),
        is_the_files_own: simple_name == own_class,
        is_called_main: simple_name == "Main",
        is_outermost: !name.contains('$'),
        name: name.replace(['/', '\\'], "."),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_outermost_public_class_names_the_file() {
        for (text, expected) in [
            ("import a.*;\npublic final class Main<T>{}", Some("Main")),
            ("// public class A\n/* public class B \\*/ public/**/record Né() {}", Some("Né")),
            (r#"class A { public class B {} char c = '}'; String s = "\"}"; }"#, None),
            (r#"class A { char c = '\''; String s = "{"; } public enum E {}"#, Some("E")),
            ("/* never closed", None),
        ] {
            assert_eq!(public_class(text).as_deref(), expected, "{text}");
        }
    }
}
