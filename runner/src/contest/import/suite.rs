//! cargo-compete's test suites, such as `testcases/a.yml`.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use glob::Pattern;

use super::source::{Entry, Listing};
use crate::base::text::short_path;
use crate::load::cases::{is_suite, store};
use crate::packages::yaml::{self, Node};

pub struct Suite {
    /// Its cases, as files named `NAME.in` and `NAME.out`.
    pub source: Listing,
    /// The settings that judge as it does, each a key and its value.
    pub settings: Vec<(&'static str, String)>,
    /// What it asks for that is not taken, each with its line.
    pub left_out: Vec<String>,
}

/// The suite that `path` is, or the one for `problem` in that folder.
pub fn find(path: &Path, problem: &str) -> Option<PathBuf> {
    let file = format!("{}.yml", problem.rsplit('/').next().unwrap_or_default());
    let is_yaml =
        |extension: &OsStr| ["yml", "yaml"].iter().any(|y| extension.eq_ignore_ascii_case(y));
    if path.is_file() {
        return path.extension().is_some_and(is_yaml).then(|| path.to_owned());
    }
    // Judges keep settings of their own in files that may have this name.
    [path.join(&file), path.join("testcases").join(&file)].into_iter().find(|path| is_suite(path))
}

pub fn read(path: &Path) -> Result<Suite> {
    let root = yaml::parse(File::open(path)?, &short_path(path))?;
    let kind = root.get("type").context("it has no `type`, so it is no cargo-compete suite")?;
    let mut suite =
        Suite { source: Listing::default(), settings: Vec::new(), left_out: Vec::new() };
    match kind.text()? {
        "Batch" => {}
        "Interactive" => return Err(kind.error("is Interactive, and such a suite has no cases")),
        _ => return Err(kind.unexpected("Batch")),
    }
    suite.note_unknown(&root, &["type", "timelimit", "match", "cases", "extend"])?;
    suite.read_settings(&root)?;

    let mut names = HashSet::new();
    for (index, case) in root.get("cases").iter().flat_map(|cases| cases.items()).enumerate() {
        suite.note_unknown(case, &["name", "in", "out", "timelimit", "match"])?;
        suite.note_overrides(case);
        let name = case.get("name").map(Node::text).transpose()?.unwrap_or_default();
        let name = name.replace(['/', '\\'], "_").trim_start_matches('.').to_owned();
        let name =
            unique(&if name.is_empty() { (index + 1).to_string() } else { name }, &mut names);
        let input = case.entries()?.iter().find(|entry| *entry.key == *"in");
        let input = input.ok_or_else(|| case.error("has a case with no `in`"))?;
        for text in [input].into_iter().chain(case.get("out")) {
            suite.source.entries.push(Entry::of_text(format!("{name}.{}", text.key), text.text()?));
        }
    }
    for more in root.get("extend").iter().flat_map(|extend| extend.items()) {
        suite.extend(more, path.parent().unwrap_or(path), &mut names)?;
    }
    ensure!(!suite.source.entries.is_empty(), "the suite holds no cases of its own");
    Ok(suite)
}

impl Suite {
    fn read_settings(&mut self, root: &Node) -> Result<()> {
        if let Some(limit) = root.get("timelimit") {
            let parts = limit.text()?.split_whitespace().map(milliseconds);
            let total: u64 =
                parts.sum::<Option<_>>().ok_or_else(|| limit.unexpected("2s 500ms"))?;
            self.settings.push(("time-limit", format!("{}s", total as f64 / 1000.0)));
        }
        let Some(rule) = root.get("match") else { return Ok(()) };
        let mode = match (rule.text(), rule.get("Float")) {
            (Ok("Lines"), _) => "lines",
            (Ok("Exact"), _) => "exact",
            (Ok("SplitWhitespace"), _) | (_, Some(_)) => "tokens",
            _ => {
                self.left_out.push(rule.error("is not taken; set a `checker`").to_string());
                return Ok(());
            }
        };
        self.settings.push(("compare", mode.to_owned()));
        let keys =
            [("absolute_error", "float-abs-tolerance"), ("relative_error", "float-rel-tolerance")];
        for (theirs, ours) in keys {
            if let Some(error) = rule.get("Float").and_then(|float| float.get(theirs)) {
                self.settings.push((ours, error.text()?.to_owned()));
            }
        }
        Ok(())
    }

    /// Adds the files that an item of `extend` names, which pair by their stems.
    fn extend(&mut self, item: &Node, base: &Path, names: &mut HashSet<String>) -> Result<()> {
        let field = |key| item.get(key).ok_or_else(|| item.error(format!("has no `{key}`")));
        if field("type")?.text()? != "Text" {
            self.left_out
                .push(item.error("names cases that are not here; import their folder").to_string());
            return Ok(());
        }
        self.note_unknown(item, &["type", "path", "in", "out", "timelimit", "match"])?;
        self.note_overrides(item);
        let folder = base.join(field("path")?.text()?);
        if !folder.is_dir() {
            return Ok(()); // It starts empty, so git does not keep it.
        }
        let mut patterns = Vec::new();
        for key in ["in", "out"] {
            let glob = field(key)?;
            let pattern = Pattern::new(glob.text()?.trim_start_matches('/'));
            patterns.push((key, pattern.map_err(|_| glob.unexpected("a glob"))?));
        }

        let earlier = names.clone();
        for mut entry in Listing::open(&folder)?.entries {
            let path = Path::new(&entry.name);
            if let Some((extension, _)) = patterns.iter().find(|(_, glob)| glob.matches_path(path))
            {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                let name = store::numbered(&stem).find(|name| !earlier.contains(name));
                entry.name = format!("{}.{extension}", name.as_deref().unwrap_or_default());
                names.extend(name);
                self.source.entries.push(entry);
            }
        }
        Ok(())
    }

    fn note_unknown(&mut self, map: &Node, known: &[&str]) -> Result<()> {
        self.left_out.extend(map.unknown_keys(known)?.iter().map(ToString::to_string));
        Ok(())
    }

    fn note_overrides(&mut self, item: &Node) {
        let overrides = ["timelimit", "match"].into_iter().filter_map(|key| item.get(key));
        let complaint = "is not taken: all of a problem's cases share its settings";
        self.left_out.extend(overrides.map(|node| node.error(complaint).to_string()));
    }
}

fn unique(name: &str, taken: &mut HashSet<String>) -> String {
    store::numbered(name).find(|name| taken.insert(name.clone())).unwrap_or_default()
}

/// `2s` or `500ms`
fn milliseconds(part: &str) -> Option<u64> {
    let units = [("ms", 1), ("s", 1000), ("m", 60_000)];
    units.iter().find_map(|(unit, size)| {
        Some(u64::from(part.strip_suffix(unit)?.parse::<u32>().ok()?) * size)
    })
}
