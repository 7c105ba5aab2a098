//! Settings given in a manifest's `judge` table.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use serde_json::Value;

use super::keys::KEYS;
use super::{Layer, Settings};
use crate::base::text::{nearest, short_path};

const TABLE: &str = "judge";

impl Settings {
    /// Applies the `judge` table in `metadata`, which cargo read from the manifest at `path`.
    pub fn with_manifest(mut self, path: &Path, metadata: &Value) -> Result<Self> {
        // Cargo's metadata has no positions, and leaves out keys that cargo has no use for.
        let text = fs::read_to_string(path).unwrap_or_default();
        if let Some((line, key)) = misplaced_key(&text) {
            let owner = if text.contains("[workspace]") { "workspace" } else { "package" };
            let path = short_path(path);
            bail!("{path}:{line}: `{key}` is not read here; put it in [{owner}.metadata.{TABLE}]");
        }
        let locate = |key: &str| match line_of(key, &text) {
            Some(line) => format!("{}:{line}: `{key}`", short_path(path)),
            None => format!("{}: `{key}`", short_path(path)),
        };
        let table = match &metadata[TABLE] {
            Value::Object(table) => table,
            Value::Null => match misspelled_table(metadata) {
                Some(typo) => bail!("{} is not read; did you mean `{TABLE}`?", locate(typo)),
                None => return Ok(self),
            },
            _ => bail!("{} must be a table of settings", locate(TABLE)),
        };

        let known = || KEYS.iter().map(|key| key.name);
        if let Some(unknown) = table.keys().find(|name| !known().any(|key| key == *name)) {
            let meant = nearest(unknown, known()).unwrap_or_default();
            bail!("{} is not a setting; did you mean `{meant}`?", locate(unknown));
        }
        let mut layer = Layer::new();
        for key in &KEYS {
            match table.get(key.name) {
                None => {}
                Some(Value::String(text)) => layer.push((key, text.clone())),
                Some(plain @ (Value::Bool(_) | Value::Number(_))) => {
                    layer.push((key, plain.to_string()));
                }
                Some(_) => bail!("{} must be a string, a number or a boolean", locate(key.name)),
            }
        }
        self.apply(&layer, path.parent().unwrap_or(path), locate)?;
        Ok(self)
    }
}

fn misspelled_table(metadata: &Value) -> Option<&str> {
    let mut names = metadata.as_object()?.keys().map(String::as_str);
    names.find(|name| strsim::damerau_levenshtein(&name.to_lowercase(), TABLE) <= 1)
}

/// A setting in a table that was plainly meant for it, and its line.
fn misplaced_key(text: &str) -> Option<(usize, &'static str)> {
    let mut table = "";
    (1..).zip(text.lines().map(str::trim)).find_map(|(number, line)| {
        if let Some(header) = line.strip_prefix('[') {
            table = header.split(']').next()?;
        }
        let parts = table.split('.').chain(line.split_once('=')?.0.split('.'));
        let path = Vec::from_iter(parts.map(|part| part.trim_matches([' ', '\t', '"', '\''])));
        let (name, parents) = path.split_last()?;
        // Other tools have a `url` too, and a lost one changes no verdict.
        let key = KEYS.iter().find(|key| key.name == *name && key.name != "url")?;
        let is_misplaced = match parents {
            ["package" | "workspace", "metadata", TABLE] => false,
            _ => {
                matches!(*parents.last()?, "package" | "workspace" | "metadata" | "runner" | TABLE)
            }
        };
        is_misplaced.then_some((number, key.name))
    })
}

fn line_of(key: &str, text: &str) -> Option<usize> {
    let mentions = |line: &str| {
        let code = line.split('#').next().unwrap_or_default();
        code.split(|c: char| c.is_whitespace() || "=.,{[]\"'".contains(c)).any(|word| word == key)
    };
    let from_metadata = (1..).zip(text.lines()).skip_while(|(_, line)| !line.contains("metadata"));
    from_metadata.filter(|(_, line)| mentions(line)).map(|(number, _)| number).next()
}
