//! Java ties a class to its file's name. Judges let a submission have any name, so this does too.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use memchr::memmem;
use walkdir::WalkDir;

use crate::base::text::short_path;

/// Copies a source into an empty folder, named as javac demands, and as plain UTF-8.
pub fn copy_for_javac(source: &Path, folder: &Path) -> Result<PathBuf> {
    let bytes = fs::read(source).with_context(|| format!("cannot read {}", short_path(source)))?;
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}');
    let copy = folder.join(format!("{}.java", own_class(source, text)));
    fs::create_dir_all(folder)?;
    fs::write(&copy, text).with_context(|| format!("cannot write {}", copy.display()))?;
    Ok(copy)
}

/// The class that a file is named after, or would be.
fn own_class(source: &Path, text: &str) -> String {
    let stem = || source.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    public_class(text).unwrap_or_else(stem)
}

fn public_class(text: &str) -> Option<String> {
    let (mut depth, mut outermost, mut rest) = (0, String::new(), text);
    while let Some(c) = rest.chars().next() {
        let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        if let Some((open, close)) = skipped.iter().find(|(open, _)| rest.starts_with(open)) {
            rest = &rest[open.len()..];
            while !rest.is_empty() && !rest.starts_with(close) {
                let is_escape = rest.starts_with('\\') && open == close;
                let mut chars = rest.chars();
                chars.nth(is_escape.into());
                rest = chars.as_str();
            }
            rest = rest.get(close.len()..).unwrap_or_default();
            outermost.push(' ');
            continue;
        }
        depth += i32::from(c == '{') - i32::from(c == '}');
        let is_kept = depth == 0 && (c.is_alphanumeric() || "_$".contains(c));
        outermost.push(if is_kept { c } else { ' ' });
        rest = &rest[c.len_utf8()..];
    }
    let words = outermost.split_whitespace().skip_while(|word| *word != "public");
    let kinds = ["class", "interface", "enum", "record"];
    words.skip_while(|word| !kinds.contains(word)).nth(1).map(str::to_owned)
}

/// The class in `folder` that has a `main`. Of several, the main file's own, else `Main`.
pub fn main_class(folder: &Path, main_file: &Path) -> Option<String> {
    let text = fs::read(main_file).unwrap_or_default();
    let own = own_class(main_file, &String::from_utf8_lossy(&text));
    let files = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let classes = files.filter(|file| file.file_type().is_file()).filter_map(|file| {
        let name = file.path().strip_prefix(folder).ok()?.to_str()?.strip_suffix(".class")?;
        let bytes = fs::read(file.path()).ok()?;
        // Among its constants are each method's name and type.
        let has = |constant: &[u8]| memmem::find(&bytes, constant).is_some();
        let simple = file.path().file_stem()?;
        let rank = (has(b"([Ljava/lang/String;)V"), simple == &*own, simple == "Main");
        has(b"\x01\x00\x04main").then(|| (rank, name.replace(['/', '\\'], ".")))
    });
    classes.max_by_key(|(rank, name)| (*rank, !name.contains('$'))).map(|(_, name)| name)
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
