//! The settings that one place gives: a table in a file, or the flags.

use std::env;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use super::comparison;
use super::keys::{KEYS, Key, Setter};
use super::value::{Kind, Value};
use crate::base::text::{nearest, short_path};
use crate::model::{Mode, Settings};

#[derive(Clone, Debug, Default)]
pub struct Layer {
    /// `None` for the flags.
    pub file: Option<PathBuf>,
    /// As they were written, in the order of [`KEYS`].
    pub values: Vec<(&'static Key, Value)>,
}

impl Layer {
    /// Takes a table of `file`. A key that is neither a setting nor in `other_keys` is refused.
    pub fn from_table(table: &Value, file: &Path, other_keys: &[&str]) -> Result<Self> {
        let mut layer = Self { file: Some(file.to_owned()), values: Vec::new() };
        let mut known: Vec<&str> = KEYS.iter().map(|key| key.name).collect();
        known.extend(other_keys);
        for (name, value) in table.entries() {
            if !known.contains(&name.as_str()) {
                let meant = nearest(name, known).unwrap_or_default();
                bail!("{} is not a setting; did you mean `{meant}`?", layer.place(name, value));
            }
        }
        for key in KEYS {
            if let Some(value) = table.get(key.name) {
                layer.values.push((key, value.clone()));
            }
        }
        Ok(layer)
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values.iter().find(|(key, _)| key.name == name).map(|(_, value)| value)
    }

    /// Where a key was written, to start an error with.
    pub fn place(&self, name: &str, value: &Value) -> String {
        match &self.file {
            Some(file) => format!("{}:{}: `{name}`", short_path(file), value.line),
            None => format!("--{name}"),
        }
    }

    pub fn apply(&self, settings: &mut Settings) -> Result<()> {
        let base = self.base_folder().context("cannot find the current folder")?;
        for (key, value) in &self.values {
            // A tolerance implies `tokens`. That may replace `lines` or an inherited comparison, but
            // not one that this same layer asks for. `compare` is applied before any tolerance.
            let mode = settings.comparison.mode;
            let is_strict =
                self.get("compare").is_some() && mode != Mode::Lines && !mode.has_tokens();
            if is_strict && key.name.ends_with("-tolerance") {
                let place = self.place(key.name, value);
                bail!("{place} cannot go with `{}` comparison", comparison::name_of(mode));
            }
            self.set(settings, key, value, &base)?;
        }
        Ok(())
    }

    /// The folder that its relative paths start from.
    fn base_folder(&self) -> std::io::Result<PathBuf> {
        match &self.file {
            Some(file) => {
                let mut folder = path::absolute(file)?;
                folder.pop();
                Ok(folder)
            }
            None => env::current_dir(),
        }
    }

    fn set(&self, settings: &mut Settings, key: &Key, value: &Value, base: &Path) -> Result<()> {
        let place = self.place(key.name, value);
        let explain = |cause: anyhow::Error| match &value.kind {
            Kind::Text(text) => anyhow!("{place} is {text:?}: {cause}"),
            _ => anyhow!("{place}: {cause}"),
        };
        match (key.set, &value.kind) {
            (Setter::Text(set), Kind::Text(text)) => set(settings, text, base).map_err(explain),
            (Setter::Text(_), _) => bail!("{place} must be a string, a number or a boolean"),
            (Setter::Words(set), _) => {
                let words = value.as_words().map_err(explain)?;
                set(settings, words, base).map_err(explain)
            }
            (Setter::Table(set), Kind::Table(entries)) => {
                for (name, entry) in entries {
                    let place = || self.place(&format!("{}.{name}", key.name), entry);
                    set(settings, name, entry, base).with_context(place)?;
                }
                Ok(())
            }
            (Setter::Table(_), _) => bail!("{place} must be a table"),
        }
    }
}
