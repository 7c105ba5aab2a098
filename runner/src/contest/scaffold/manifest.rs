//! Fits a template's manifest to one problem, and keeps its comments and layout.

use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::fill::literal;

const HEADER: &str = "[package.metadata.judge]";
const DEPENDENCY_TABLES: [&str; 3] = ["dependencies", "dev-dependencies", "build-dependencies"];

type Edit = (Range<usize>, String);

pub fn with_name(text: &str, name: &str) -> Result<String> {
    let document = parse(text)?;
    let old = find(&document, &["package", "name"]);
    let old = old.ok_or_else(|| anyhow!("it has no [package] with a `name`"))?;
    Ok(apply(text, vec![(old.span(), literal(name))]))
}

/// Sets `settings`, whose values are written as TOML.
pub fn with_settings(text: &str, settings: &[(&str, String)]) -> Result<String> {
    let (document, mut edits) = (parse(text)?, Vec::new());
    let mut added = String::new();
    for (key, value) in settings {
        match find(&document, &["package", "metadata", "judge", key]) {
            Some(old) => edits.push((old.span(), value.clone())),
            None => added += &format!("\n{key} = {value}"),
        }
    }
    if !added.is_empty() {
        let table = find(&document, &["package", "metadata", "judge"]).map(Spanned::span);
        edits.push(match table.filter(|span| text[span.clone()].starts_with('[')) {
            Some(header) => (header.end..header.end, added),
            None => (text.len()..text.len(), format!("\n{HEADER}{added}\n")),
        });
    }
    let edited = apply(text, edits);
    parse(&edited).map_err(|_| anyhow!("its settings must stand under a {HEADER} line"))?;
    Ok(edited)
}

/// Rewrites each dependency's path that is right from `template` but not from `home`.
pub fn with_paths_from(text: &str, template: &Path, home: &Path) -> Result<String> {
    let document = parse(text)?;
    let tables = DEPENDENCY_TABLES.iter().filter_map(|name| find(&document, &[name]));
    let dependencies =
        tables.filter_map(|table| table.get_ref().as_table()).flat_map(|t| t.values());
    let moved = dependencies.filter_map(|dependency| {
        let path = dependency.get_ref().get("path")?;
        let from = |folder: &Path| Some(normal(&folder.join(path.get_ref().as_str()?)));
        let is_crate = |folder: &PathBuf| folder.join("Cargo.toml").is_file();
        let target = from(template).filter(is_crate)?;
        let is_right = from(home).is_some_and(|folder| is_crate(&folder));
        (!is_right && !target.starts_with(normal(template)))
            .then(|| (path.span(), literal(&relative(&target, home))))
    });
    Ok(apply(text, moved.collect()))
}

fn parse(text: &str) -> Result<Spanned<DeValue<'_>>> {
    let table = DeTable::parse(text)?;
    Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner())))
}

fn find<'a>(table: &'a Spanned<DeValue<'a>>, keys: &[&str]) -> Option<&'a Spanned<DeValue<'a>>> {
    keys.iter().try_fold(table, |value, key| value.get_ref().get(*key))
}

fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(span, _)| span.start);
    let mut text = text.to_owned();
    for (span, replacement) in edits.into_iter().rev() {
        text.replace_range(span, &replacement);
    }
    text
}

/// Resolves `..` as cargo does, without asking the disk.
pub fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(normal.pop()),
            _ => normal.push(part),
        }
    }
    normal
}

/// The way from `folder` to `target`, with the slashes that every system takes.
fn relative(target: &Path, folder: &Path) -> String {
    let shared = target.iter().zip(folder).take_while(|(a, b)| a == b).count();
    let up = folder.iter().skip(shared).map(|_| "..".into());
    Vec::from_iter(up.chain(target.iter().skip(shared).map(|part| part.to_string_lossy())))
        .join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(rest: &str) -> Result<String> {
        let settings = [("url", literal("u")), ("interactive", "true".to_owned())];
        let named = with_name(&format!("[package]\nname = 'old'\n{rest}"), "new")?;
        let text = with_settings(&named, &settings)?;
        Ok(text.strip_prefix("[package]\nname = \"new\"\n").unwrap().to_owned())
    }

    #[test]
    fn settings_replace_the_templates_own_and_join_the_rest() {
        assert_eq!(
            fitted("[ package.metadata . judge ]\n# Mine.\nurl = '' # Here.\n[lib]").unwrap(),
            "[ package.metadata . judge ]\ninteractive = true\n# Mine.\nurl = \"u\" # Here.\n[lib]"
        );
        for rest in ["[lib]", "[package.metadata.judge.groups]\nsmall = 30"] {
            let table = "[package.metadata.judge]\nurl = \"u\"\ninteractive = true\n";
            assert_eq!(fitted(rest).unwrap(), format!("{rest}\n{table}"));
        }
    }

    #[test]
    fn a_manifest_that_cannot_take_settings_is_refused_with_the_cause() {
        let cause = fitted("metadata = { judge = {} }").unwrap_err().to_string();
        assert!(cause.contains("under a [package.metadata.judge] line"));
    }
}
