//! Finds out whether a package lacks cases, as it does when they are generated and not committed.

use anyhow::{Result, ensure};

use super::data::DataFolder;
use super::metadata::Metadata;
use crate::packages::PackageFiles;
use crate::packages::yaml::{Node, Value};

const GENERATORS: &str = "generators/generators.yaml";
/// A map in generators.yaml with one of these keys is a case. Any other is a folder.
const CASE_KEYS: [&str; 4] = ["generate", "copy", "in", "input"];

/// What to say of a package that has only some of its cases. One with none at all is refused.
pub fn cases(
    data: &DataFolder,
    metadata: &Metadata,
    files: &mut PackageFiles,
) -> Result<Option<String>> {
    let advice = match files.has(GENERATORS) {
        true => format!("; run `bt generate` to make them from {GENERATORS}"),
        false => String::new(),
    };
    ensure!(
        !data.judged_cases().is_empty(),
        "{}: this package has no cases{advice}",
        files.show("")
    );

    let secret = data.folders().find(|folder| folder.name == "secret");
    let (present, shown) = (secret.map_or(0, |it| it.cases().len()), files.show("data/secret"));
    if present == 0 {
        return Ok(Some(format!(
            "{shown}: this package has no secret cases{advice}; `--case 'data/sample/*'` picks the samples"
        )));
    }
    let listed = listed_secret_cases(files);
    if present < listed {
        return Ok(Some(format!(
            "{shown}: it has {present} of its {listed} cases{advice}; `--case '*'` picks those that are there"
        )));
    }

    // A group that has its file but no case would make any score wrong.
    let is_empty_group = |folder: &&DataFolder| {
        folder.name.starts_with("secret/") && folder.own_file.is_some() && folder.cases().is_empty()
    };
    let remark = format!("this group has no cases{advice}");
    for group in data.all().into_iter().filter(is_empty_group) {
        let path = format!("data/{}", group.name);
        if metadata.is_scoring {
            return Ok(Some(format!("{}: {remark}; `--case` picks others", files.show(&path))));
        }
        files.warn(&path, &remark);
    }
    Ok(None)
}

/// The cases are counted and not named, since BAPCtools has changed how it numbers their files.
fn listed_secret_cases(files: &mut PackageFiles) -> usize {
    match files.yaml(GENERATORS) {
        Ok(root) => root.get("data").and_then(|data| data.get("secret")).map_or(0, cases_in),
        Err(error) => {
            files.remarks.warnings.push(format!("{error:#}; its cases were not counted"));
            0
        }
    }
}

/// A folder's `data` is a map of names, or a list of such maps.
fn cases_in(folder: &Node) -> usize {
    let maps = folder.get("data").into_iter().flat_map(Node::items);
    maps.flat_map(|map| map.entries().unwrap_or_default()).map(cases_of).sum()
}

fn cases_of(entry: &Node) -> usize {
    match &entry.value {
        Value::Text(_) => 1,
        _ if CASE_KEYS.iter().any(|key| entry.get(key).is_some()) => {
            entry.get("count").map_or(1, repeats)
        }
        _ => cases_in(entry),
    }
}

/// A `count` is a number, a list of indices, or a range of them such as `3..=7`.
fn repeats(count: &Node) -> usize {
    let Value::Text(text) = &count.value else { return count.items().len() };
    let (first, last) = text.split_once("..=").unwrap_or(("1", text));
    match (first.trim().parse::<i16>(), last.trim().parse()) {
        (Ok(first), Ok(last)) => (first..=last).len(),
        _ => 1,
    }
}
