//! Finds the settings in a Cargo manifest.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use super::keys::{KEYS, Key};
use super::value::{Kind, Value};
use crate::base::text::{nearest, short_path};

const TABLE: &str = "judge";

/// In a package's table, a table for each of its binaries that is a problem.
const BINARIES: &str = "bin";

/// One source's values as written, in the order of [`KEYS`].
pub type Layer = Vec<(&'static Key, Value)>;

#[derive(Default)]
pub struct Tables {
    pub own: Layer,
    /// Each with its name and its line.
    pub binaries: Vec<(String, usize, Layer)>,
}

/// The settings under `[OWNER.metadata.judge]`.
pub fn read(path: &Path, owner: &str) -> Result<Tables> {
    let shown = short_path(path);
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {shown}"))?;
    let document = Value::from_toml(&text).map_err(|error| anyhow!("{shown}:{error}"))?;
    let locate = |(key, value): &(String, Value)| format!("{shown}:{}: `{key}`", value.line);
    if let Some(entry) = misplaced_key(&document, &mut Vec::new()) {
        bail!("{} is not read here; put it in [{owner}.metadata.{TABLE}]", locate(entry));
    }

    let metadata = document.get(owner).and_then(|table| table.get("metadata"));
    let tables = metadata.map(Value::entries).unwrap_or_default();
    let Some(table) = tables.iter().find(|entry| entry.0 == TABLE) else {
        let is_close = |name: &str| strsim::damerau_levenshtein(&name.to_lowercase(), TABLE) <= 1;
        return match tables.iter().find(|entry| is_close(&entry.0)) {
            Some(typo) => bail!("{} is not read; did you mean `{TABLE}`?", locate(typo)),
            None => Ok(Tables::default()),
        };
    };
    let binaries = table.1.entries().iter().find(|entry| entry.0 == BINARIES && owner == "package");
    let entries_of = |table| match table {
        &(_, Value { kind: Kind::Table(ref entries), .. }) => Ok(entries),
        _ => Err(anyhow!("{} must be a table of settings", locate(table))),
    };
    let layer = |table, other: Option<&str>| {
        let known = || KEYS.iter().map(|key| key.name).chain(other);
        if let Some(unknown) = entries_of(table)?.iter().find(|e| !known().any(|key| key == e.0)) {
            let meant = nearest(&unknown.0, known()).unwrap_or_default();
            bail!("{} is not a setting; did you mean `{meant}`?", locate(unknown));
        }
        Ok(KEYS.iter().filter_map(|key| Some((key, table.1.get(key.name)?.clone()))).collect())
    };
    let mut tables = Tables { own: layer(table, binaries.and(Some(BINARIES)))?, binaries: vec![] };
    for binary in binaries.map(entries_of).transpose()?.into_iter().flatten() {
        tables.binaries.push((binary.0.clone(), binary.1.line, layer(binary, None)?));
    }
    Ok(tables)
}

/// A setting in a table that was plainly meant for it.
fn misplaced_key<'a>(table: &'a Value, path: &mut Vec<&'a str>) -> Option<&'a (String, Value)> {
    if matches!(path[..], ["package" | "workspace", "metadata", TABLE]) {
        return None;
    }
    let is_meant =
        matches!(path[..], [.., "package" | "workspace" | "metadata" | "runner" | TABLE]);
    // Other tools use these words too, and a lost one passes no wrong solution.
    let is_common = |name| matches!(name, "url" | "site" | "template" | "platforms" | "groups");
    table.entries().iter().find_map(|entry| {
        let (name, value) = (entry.0.as_str(), &entry.1);
        let is_setting = KEYS.iter().any(|key| key.name == name) && value.as_text().is_ok();
        if is_meant && is_setting && !is_common(name) {
            return Some(entry);
        }
        path.push(name);
        let found = misplaced_key(value, path);
        path.pop();
        found
    })
}
