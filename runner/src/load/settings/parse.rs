//! Reads the kinds of value that several settings take.
//!
//! Where a function gives an `Option`, an empty value unsets what an earlier layer gave.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::value::Value;
use crate::model::{CommandLine, Source};

pub fn boolean(text: &str) -> Result<bool> {
    text.trim().to_lowercase().parse().ok().context("expected true or false")
}

/// The value that goes with the name `text`, in any letter case.
pub fn choice<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T> {
    for &(name, value) in choices {
        if name.eq_ignore_ascii_case(text.trim()) {
            return Ok(value);
        }
    }
    let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
    bail!("expected one of {}", names.join(", "))
}

pub fn path(text: &str, base: &Path) -> Option<PathBuf> {
    let text = text.trim();
    (!text.is_empty()).then(|| base.join(text))
}

pub fn file_name(text: &str) -> Result<Option<String>> {
    let name = text.trim();
    ensure!(
        !name.contains(['/', '\0']) && name != "." && name != "..",
        "expected a file name with no folder in it"
    );
    Ok((!name.is_empty()).then(|| name.to_owned()))
}

/// A program and its arguments. The path of an existing file needs no quotes around its spaces.
pub fn command(text: &str, base: &Path) -> Result<Option<Source>> {
    let is_path = !text.trim().is_empty() && base.join(text).exists();
    let words = if is_path { vec![text.to_owned()] } else { Value::text(text).as_words()? };
    if words.is_empty() {
        return Ok(None);
    }
    Ok(Some(Source::Command(CommandLine::new(words, base.to_owned()))))
}

pub fn cases_dir(text: &str) -> Result<String> {
    let pattern = text.trim();
    let has_other_placeholder = pattern.replace("{name}", "").contains(['{', '}']);
    ensure!(
        !pattern.is_empty() && !has_other_placeholder,
        "expected a folder, with {{name}} for the problem's name, such as tests/{{name}}"
    );
    Ok(pattern.to_owned())
}

pub fn name_pattern(text: &str) -> Result<String> {
    let pattern = text.trim().to_lowercase();
    let filled = pattern.replace("{id}", "-").replace("{title}", "-");
    let has_placeholder = filled != pattern;
    let is_plain = filled.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    ensure!(
        has_placeholder && is_plain,
        "expected {{id}} or {{title}}, with nothing beside them but letters, digits, - and _"
    );
    Ok(pattern)
}
