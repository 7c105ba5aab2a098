//! Edits a problem's `Cargo.toml` or `judge.toml`, and keeps its comments and layout.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use crate::load::workspace::WorkspaceKind;

const TABLE_IN_A_MANIFEST: [&str; 3] = ["package", "metadata", "judge"];
const DEPENDENCY_TABLES: [&str; 3] = ["dependencies", "dev-dependencies", "build-dependencies"];

/// `text` with `settings` set, whose values are written as TOML. The name of `file` says where in
/// it they go. A problem with a `short_name` shares its crate, and so has a table of its own.
pub fn with_settings_in(
    file: &Path,
    short_name: Option<&str>,
    text: &str,
    settings: &[(&str, String)],
) -> Result<String> {
    let mut table_keys = Vec::new();
    if file.ends_with(WorkspaceKind::Cargo.file_name()) {
        table_keys.extend(TABLE_IN_A_MANIFEST);
    }
    if let Some(name) = short_name {
        table_keys.extend(["bin", name]);
    }
    edit(text, |document| {
        for (key, value) in settings {
            set(table_at(document, &table_keys)?, key, value.parse()?);
        }
        Ok(())
    })
}

pub fn with_package_name(text: &str, name: &str) -> Result<String> {
    edit(text, |document| {
        let package = document.get_mut("package").and_then(Item::as_table_like_mut);
        let package = package.filter(|package| package.contains_key("name"));
        set(package.context("it has no [package] with a `name`")?, "name", name.into());
        Ok(())
    })
}

/// Rewrites each dependency's path that is right from `template` but not from `home`.
pub fn with_paths_from(text: &str, template: &Path, home: &Path) -> Result<String> {
    edit(text, |document| {
        for name in DEPENDENCY_TABLES {
            let Some(table) = document.get_mut(name).and_then(Item::as_table_like_mut) else {
                continue;
            };
            for (_, dependency) in table.iter_mut() {
                if let Some(dependency) = dependency.as_table_like_mut()
                    && let Some(path) = dependency.get("path").and_then(Item::as_str)
                    && let Some(moved) = moved_path(path, template, home)
                {
                    set(dependency, "path", moved.into());
                }
            }
        }
        Ok(())
    })
}

/// The way from `home` to the crate that `path` leads to from `template`, if that has to change.
/// A crate inside the template is copied along with it.
fn moved_path(path: &str, template: &Path, home: &Path) -> Option<String> {
    let is_crate = |folder: &Path| folder.join("Cargo.toml").is_file();
    let target = normal(&template.join(path));
    let has_to_change = is_crate(&target)
        && !is_crate(&normal(&home.join(path)))
        && !target.starts_with(normal(template));
    has_to_change.then(|| relative(&target, home))
}

fn edit(text: &str, change: impl FnOnce(&mut DocumentMut) -> Result<()>) -> Result<String> {
    let mut document: DocumentMut = text.parse()?;
    change(&mut document)?;
    // toml_edit writes Unix's line ends, whatever it has read.
    let edited = document.to_string();
    Ok(if text.contains("\r\n") {
        edited.replace("\r\n", "\n").replace('\n', "\r\n")
    } else {
        edited
    })
}

/// The table under these keys, which is made if it is not there.
fn table_at<'a>(document: &'a mut DocumentMut, keys: &[&str]) -> Result<&'a mut dyn TableLike> {
    let mut table: &mut dyn TableLike = document.as_table_mut();
    for key in keys {
        if !table.contains_key(key) {
            // An implicit table gets a header only if it holds a value.
            let mut empty = Table::new();
            empty.set_implicit(true);
            table.insert(key, Item::Table(empty));
        }
        let inner = table.get_mut(key).and_then(Item::as_table_like_mut);
        table = inner.with_context(|| format!("its `{key}` is not a table"))?;
    }
    Ok(table)
}

/// An old value's place, and the comment after it, go to the new one.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => {
            table.remove(key);
            table.insert(key, Item::Value(value));
        }
    }
}

/// Resolves `..` as cargo does, without asking the disk.
pub fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            normal.pop();
        } else {
            normal.push(part);
        }
    }
    normal
}

/// The way from `folder` to `target`, with the slashes that every system takes.
fn relative(target: &Path, folder: &Path) -> String {
    let shared = target.iter().zip(folder).take_while(|(a, b)| a == b).count();
    let up = folder.iter().skip(shared).map(|_| "..".into());
    let down = target.iter().skip(shared).map(|part| part.to_string_lossy());
    Vec::from_iter(up.chain(down)).join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(file: &str, text: &str) -> Result<String> {
        let settings = [("url", "\"u\"".to_owned()), ("interactive", "true".to_owned())];
        with_settings_in(Path::new(file), None, text, &settings)
    }

    #[test]
    fn settings_replace_the_files_own_and_join_the_rest() {
        for (file, before, after) in [
            (
                "Cargo.toml",
                "[ package.metadata . judge ]\n# Mine.\nurl = '' # Here.\n[lib]\n",
                "[ package.metadata . judge ]\n# Mine.\nurl = \"u\" # Here.\ninteractive = true\n[lib]\n",
            ),
            (
                "Cargo.toml",
                "[package]\nname = 'a'\n",
                "[package]\nname = 'a'\n\n[package.metadata.judge]\nurl = \"u\"\ninteractive = true\n",
            ),
            (
                "judge.toml",
                "[groups]\r\nsmall = 30\r\n",
                "url = \"u\"\r\ninteractive = true\r\n[groups]\r\nsmall = 30\r\n",
            ),
            ("judge.toml", "", "url = \"u\"\ninteractive = true\n"),
        ] {
            assert_eq!(edited(file, before).unwrap(), after);
        }
    }

    #[test]
    fn settings_reach_their_table_however_it_is_written() {
        for rest in ["metadata = { judge = {} }", "[package.metadata.judge.groups]\nsmall = 30"] {
            let text = edited("Cargo.toml", &format!("[package]\n{rest}")).unwrap();
            let document: DocumentMut = text.parse().unwrap();
            assert_eq!(document["package"]["metadata"]["judge"]["url"].as_str(), Some("u"));
        }
        let cause = edited("Cargo.toml", "[package]\nmetadata = 1").unwrap_err();
        assert_eq!(cause.to_string(), "its `metadata` is not a table");
    }
}
