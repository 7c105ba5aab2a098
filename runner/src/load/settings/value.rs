//! A setting's value as it was written, and the line that it was written on.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::system::SHELL;
use crate::base::text::short_path;
use crate::load::cases::clean;

#[derive(Clone, Debug)]
pub struct Value {
    /// The line of its key. For a flag this is 0.
    pub line: usize,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// A string, a number or a boolean: to a setting they are what they would be in a flag.
    Text(String),
    List(Vec<Value>),
    /// In the order of the file.
    Table(Vec<(String, Value)>),
}

impl Value {
    pub fn text(text: impl Into<String>) -> Self {
        Self { line: 0, kind: Kind::Text(text.into()) }
    }

    /// Reads a TOML file, however it was saved. An error starts with the file and the line.
    pub fn read(path: &Path) -> Result<Self> {
        let shown = short_path(path);
        let text = fs::read(path).and_then(|saved| clean::text(&saved));
        let text = text.with_context(|| format!("cannot read {shown}"))?;
        Self::from_toml(&text).map_err(|error| anyhow!("{shown}:{error}"))
    }

    /// Reads a TOML document. An error starts with its line.
    pub fn from_toml(text: &str) -> Result<Self> {
        match DeTable::parse(text) {
            Ok(table) => Ok(Self { line: 1, kind: table_of(table.get_ref(), text) }),
            Err(error) => {
                let line = line_at(error.span().map_or(0, |span| span.start), text);
                bail!("{line}: {}", error.message())
            }
        }
    }

    pub fn as_text(&self) -> Result<&str> {
        match &self.kind {
            Kind::Text(text) => Ok(text),
            _ => bail!("expected a string, a number or a boolean"),
        }
    }

    /// A list's items, or a string split as a shell would.
    pub fn as_words(&self) -> Result<Vec<String>> {
        match &self.kind {
            Kind::Text(text) => SHELL.split(text).context("a quote is not closed"),
            Kind::List(items) => items.iter().map(|item| Ok(item.as_text()?.to_owned())).collect(),
            Kind::Table(_) => bail!("expected a string or a list of strings"),
        }
    }

    /// A table's entries. Anything else has none.
    pub fn entries(&self) -> &[(String, Self)] {
        match &self.kind {
            Kind::Table(entries) => entries,
            _ => &[],
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }
}

fn line_at(offset: usize, text: &str) -> usize {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..offset.min(text.len())]).count()
}

fn table_of(table: &DeTable, text: &str) -> Kind {
    let mut entries = Vec::new();
    for (key, value) in table {
        let value = Value { line: line_at(key.span().start, text), kind: kind_of(value, text) };
        entries.push((key.get_ref().to_string(), value));
    }
    entries.sort_by_key(|(_, value)| value.line);
    Kind::Table(entries)
}

fn kind_of(value: &Spanned<DeValue>, text: &str) -> Kind {
    let item = |item: &Spanned<DeValue>| Value {
        line: line_at(item.span().start, text),
        kind: kind_of(item, text),
    };
    match value.get_ref() {
        DeValue::String(string) => Kind::Text(string.to_string()),
        DeValue::Array(items) => Kind::List(items.iter().map(item).collect()),
        DeValue::Table(table) => table_of(table, text),
        _ => Kind::Text(text[value.span()].replace('_', "")),
    }
}
