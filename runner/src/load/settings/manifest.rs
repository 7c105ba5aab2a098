//! Finds the settings in a Cargo manifest or in a `judge.toml`.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::keys::KEYS;
use super::layer::Layer;
use super::value::{Kind, Value};
use crate::base::text::short_path;

/// The name of our table under `metadata`.
const TABLE: &str = "judge";

/// The tables that may have a `metadata`.
const OWNERS: [&str; 2] = ["package", "workspace"];

/// In a package's table, this key holds a table for each of its binaries that is a problem.
const BINARIES: &str = "bin";

/// People and other tools use these words as keys of their own in `[package.metadata]`, so one
/// that is found there gets a warning, and is not refused.
const COMMON_KEYS: [&str; 11] = [
    "url",
    "site",
    "template",
    "platforms",
    "groups",
    "solution",
    "cases-dir",
    "checked",
    "lazy",
    "compile-flags",
    "submit-command",
];

#[derive(Default)]
pub struct CargoTables {
    pub own: Layer,
    pub binaries: Vec<BinaryTable>,
    /// A warning for each setting that is in another table.
    pub unread_keys: Vec<String>,
}

/// A `[package.metadata.judge.bin.NAME]` table.
pub struct BinaryTable {
    pub name: String,
    pub line: usize,
    pub layer: Layer,
}

/// A `judge.toml` has the settings at its top level.
pub fn read_judge_toml(path: &Path) -> Result<Layer> {
    let document = Value::read(path)?;
    for header in ["package", "workspace", TABLE] {
        if let Some(table) = document.get(header) {
            let place = place(path, header, table);
            bail!("{place} is not read here; put the settings at the top, under no table");
        }
    }
    Layer::from_table(&document, path, &[])
}

/// The settings under `[OWNER.metadata.judge]`, where the owner is `package` or `workspace`.
pub fn read_cargo_toml(path: &Path, owner: &str) -> Result<CargoTables> {
    let document = Value::read(path)?;
    let mut tables = CargoTables::default();
    for MisplacedKey { name, value, header } in misplaced_keys(&document, &[]) {
        let place = place(path, name, value);
        let owner = header.iter().find(|&&key| OWNERS.contains(&key)).unwrap_or(&owner);
        let message = format!("{place} is not read here; put it in [{owner}.metadata.{TABLE}]");
        ensure!(COMMON_KEYS.contains(&name) || value.as_text().is_err(), message);
        tables.unread_keys.push(message);
    }
    let Some(metadata) = document.get(owner).and_then(|table| table.get("metadata")) else {
        return Ok(tables);
    };
    let Some(table) = metadata.get(TABLE) else {
        for (name, value) in metadata.entries() {
            let is_typo = strsim::damerau_levenshtein(&name.to_lowercase(), TABLE) <= 1;
            ensure!(!is_typo, "{} is not read; did you mean `{TABLE}`?", place(path, name, value));
        }
        return Ok(tables);
    };

    require_table(path, TABLE, table)?;
    let other_keys = if owner == "package" { &[BINARIES][..] } else { &[] };
    tables.own = Layer::from_table(table, path, other_keys)?;
    if let Some(of_binaries) = table.get(BINARIES) {
        require_table(path, BINARIES, of_binaries)?;
        for (name, table) in of_binaries.entries() {
            require_table(path, name, table)?;
            let layer = Layer::from_table(table, path, &[])?;
            tables.binaries.push(BinaryTable { name: name.clone(), line: table.line, layer });
        }
    }
    Ok(tables)
}

fn place(path: &Path, name: &str, value: &Value) -> String {
    format!("{}:{}: `{name}`", short_path(path), value.line)
}

fn require_table(path: &Path, name: &str, value: &Value) -> Result<()> {
    let is_table = matches!(value.kind, Kind::Table(_));
    ensure!(is_table, "{} must be a table of settings", place(path, name, value));
    Ok(())
}

struct MisplacedKey<'a> {
    name: &'a str,
    value: &'a Value,
    /// The keys that lead to its table.
    header: Vec<&'a str>,
}

/// The settings in a table such as `[package.metadata]`, which is easily taken for ours but is not
/// read. `header` is the path of keys that leads to `table`.
fn misplaced_keys<'a>(table: &'a Value, header: &[&'a str]) -> Vec<MisplacedKey<'a>> {
    let mut found = Vec::new();
    if matches!(header, ["package" | "workspace", "metadata", TABLE]) {
        return found;
    }
    let is_like_ours =
        matches!(header, [.., "package" | "workspace" | "metadata" | "runner" | TABLE]);
    for (name, value) in table.entries() {
        if matches!(value.kind, Kind::Table(_)) {
            found.extend(misplaced_keys(value, &[header, &[name]].concat()));
        } else if is_like_ours && KEYS.iter().any(|key| key.name == name) {
            found.push(MisplacedKey { name, value, header: header.to_vec() });
        }
    }
    found
}
