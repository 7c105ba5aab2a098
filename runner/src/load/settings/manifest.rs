//! Finds the settings in a Cargo manifest or in a `judge.toml`.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::keys::KEYS;
use super::layer::Layer;
use super::value::{Kind, Value};
use crate::base::text::short_path;

/// The name of our table under `metadata`.
const TABLE: &str = "judge";

/// In a package's table, this key holds a table for each of its binaries that is a problem.
const BINARIES: &str = "bin";

/// People and other tools use these words as keys of their own in `[package.metadata]`, so finding
/// one there does not show that it was meant for us.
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
    if let Some((name, value)) = misplaced_key(&document, &mut Vec::new()) {
        let place = place(path, name, value);
        bail!("{place} is not read here; put it in [{owner}.metadata.{TABLE}]");
    }
    let Some(metadata) = document.get(owner).and_then(|table| table.get("metadata")) else {
        return Ok(CargoTables::default());
    };
    let Some(table) = metadata.get(TABLE) else {
        for (name, value) in metadata.entries() {
            let is_typo = strsim::damerau_levenshtein(&name.to_lowercase(), TABLE) <= 1;
            ensure!(!is_typo, "{} is not read; did you mean `{TABLE}`?", place(path, name, value));
        }
        return Ok(CargoTables::default());
    };

    require_table(path, TABLE, table)?;
    let Some(of_binaries) = table.get(BINARIES).filter(|_| owner == "package") else {
        return Ok(CargoTables { own: Layer::from_table(table, path, &[])?, binaries: Vec::new() });
    };
    let own = Layer::from_table(table, path, &[BINARIES])?;
    require_table(path, BINARIES, of_binaries)?;
    let mut binaries = Vec::new();
    for (name, table) in of_binaries.entries() {
        require_table(path, name, table)?;
        let layer = Layer::from_table(table, path, &[])?;
        binaries.push(BinaryTable { name: name.clone(), line: table.line, layer });
    }
    Ok(CargoTables { own, binaries })
}

fn place(path: &Path, name: &str, value: &Value) -> String {
    format!("{}:{}: `{name}`", short_path(path), value.line)
}

fn require_table(path: &Path, name: &str, value: &Value) -> Result<()> {
    let is_table = matches!(value.kind, Kind::Table(_));
    ensure!(is_table, "{} must be a table of settings", place(path, name, value));
    Ok(())
}

/// A setting that is in a table where nothing reads it, but which was plainly meant for us, such
/// as `[package.metadata]`. `header` is the path of keys that leads to `table`.
fn misplaced_key<'a>(table: &'a Value, header: &mut Vec<&'a str>) -> Option<(&'a str, &'a Value)> {
    if matches!(header[..], ["package" | "workspace", "metadata", TABLE]) {
        return None;
    }
    let is_meant_for_us =
        matches!(header[..], [.., "package" | "workspace" | "metadata" | "runner" | TABLE]);
    for (name, value) in table.entries() {
        let is_setting = KEYS.iter().any(|key| key.name == name) && value.as_text().is_ok();
        if is_meant_for_us && is_setting && !COMMON_KEYS.contains(&name.as_str()) {
            return Some((name, value));
        }
        header.push(name);
        let found = misplaced_key(value, header);
        header.pop();
        if found.is_some() {
            return found;
        }
    }
    None
}
