//! Reads a `languages.NAME` table.

use std::path::{self, Path};

use anyhow::{Context, Result, bail, ensure};

use super::value::{Kind, Value};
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
            "compile" => language.compile = Some(command(words, base).with_context(place)?),
            "run" if words.is_empty() => bail!("{} is empty", place()),
            "run" => language.run = Some(command(words, base).with_context(place)?),
            _ => bail!("{} is not one of {KEYS}", place()),
        }
    }
    Ok(language)
}

/// The commands run in other folders, so a path such as `./tools/cc` or `-I../lib` is anchored.
fn command(words: Vec<String>, base: &Path) -> Result<Template> {
    let anchor = |(at, word): (usize, &String)| {
        let (flag, path) = word.split_at(if word.starts_with("-I") { 2 } else { 0 });
        let is_included = !flag.is_empty() || (at > 0 && words[at - 1] == "-I");
        let anchored = base.join(path);
        let is_path =
            is_included || path.contains(path::is_separator) || (at > 0 && anchored.is_file());
        match is_path && !path.is_empty() && anchored.exists() {
            true => format!("{flag}{}", anchored.display()),
            false => word.clone(),
        }
    };
    Template::new(words.iter().enumerate().map(anchor).collect())
}
