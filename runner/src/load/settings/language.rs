//! Reads a `languages.NAME` table.

use std::path::{self, Path};

use anyhow::{Context, Result, bail, ensure};

use super::value::{Kind, Value};
use crate::base::c_flags::{self, ValueKind};
use crate::model::{LanguageSetting, Template};

pub fn read(name: &str, table: &Value, base: &Path) -> Result<LanguageSetting> {
    const KEYS: &str = "`extensions`, `compile` and `run`";
    ensure!(matches!(table.kind, Kind::Table(_)), "expected a table of {KEYS}");
    let mut language = LanguageSetting { name: name.to_owned(), ..LanguageSetting::default() };
    for (key, value) in table.entries() {
        let place = || format!("`{key}` on line {}", value.line);
        let words = value.as_words().with_context(place)?;
        match key.as_str() {
            "extensions" => {
                let bare = words.iter().map(|word| word.trim_start_matches(['*', '.']).to_owned());
                language.extensions = Some(bare.collect());
            }
            "compile" => language.compile = Some(command(&words, base).with_context(place)?),
            "run" if words.is_empty() => bail!("{} is empty", place()),
            "run" => language.run = Some(command(&words, base).with_context(place)?),
            _ => bail!("{} is not one of {KEYS}", place()),
        }
    }
    Ok(language)
}

/// A command runs in another folder than `base`, so the paths in it are made absolute.
fn command(words: &[String], base: &Path) -> Result<Template> {
    let Some((program, arguments)) = words.split_first() else { return Template::new(Vec::new()) };
    // A bare name is looked for on the PATH.
    let own = program.contains(path::is_separator).then(|| existing(program, base)).flatten();
    let mut words = vec![own.unwrap_or(program.clone())];
    words.extend(anchored(arguments, base));
    Template::new(words)
}

/// The arguments, with the paths among them made to work from any folder.
pub fn anchored(arguments: &[String], base: &Path) -> Vec<String> {
    let mut words = Vec::new();
    for flag in c_flags::flags_in(arguments) {
        let is_path = match flag.kind {
            Some(ValueKind::HeaderFolder | ValueKind::LibraryFolder | ValueKind::Header) => true,
            // A plain word that a folder happens to share, as in `go build`, is not a path.
            _ => flag.value.contains(path::is_separator) || base.join(flag.value).is_file(),
        };
        // To an interpreter, `-l` or `-D` may be an option that takes no value.
        let is_name = matches!(flag.kind, Some(ValueKind::Macro | ValueKind::Library))
            && flag.words.len() == 1;
        match existing(flag.value, base) {
            Some(path) if is_path && !is_name => words.extend(flag.with_value(&path)),
            _ => words.extend_from_slice(flag.words),
        }
    }
    words
}

fn existing(path: &str, base: &Path) -> Option<String> {
    let whole = base.join(path);
    (!path.is_empty() && whole.exists()).then(|| whole.display().to_string())
}
