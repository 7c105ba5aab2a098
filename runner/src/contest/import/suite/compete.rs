//! cargo-compete's test suites, such as `testcases/a.yml`.

use std::collections::HashSet;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use glob::Pattern;

use super::Suite;
use crate::base::text::short_path;
use crate::contest::import::listing::{ListedFile, Listing};
use crate::load::cases::store;
use crate::packages::yaml::{self, Node};

/// Its names for the tolerances, and ours.
const TOLERANCES: [(&str, &str); 2] =
    [("absolute_error", "float-abs-tolerance"), ("relative_error", "float-rel-tolerance")];

pub fn read(path: &Path) -> Result<Suite> {
    let root = yaml::parse(File::open(path)?, &short_path(path))?;
    let kind = root.get("type").context("it has no `type`, so it is no cargo-compete suite")?;
    match kind.text()? {
        "Batch" => {}
        "Interactive" => return Err(kind.error("is Interactive, and such a suite has no cases")),
        _ => return Err(kind.unexpected("Batch")),
    }

    let mut reader = SuiteReader::default();
    reader.note_unknown(&root, &["type", "timelimit", "match", "cases", "extend"])?;
    if let Some(limit) = root.get("timelimit") {
        reader.suite.set_time_limit(milliseconds(limit)? as f64);
    }
    if let Some(rule) = root.get("match") {
        reader.read_comparison(rule)?;
    }
    if let Some(cases) = root.get("cases") {
        for (number, case) in (1..).zip(cases.items()) {
            reader.read_case(case, number)?;
        }
    }
    if let Some(extend) = root.get("extend") {
        for item in extend.items() {
            reader.read_extension(item, path.parent().unwrap_or(path))?;
        }
    }
    ensure!(!reader.suite.cases.files.is_empty(), "the suite holds no cases of its own");
    Ok(reader.suite)
}

#[derive(Default)]
struct SuiteReader {
    suite: Suite,
    /// The names of the cases so far.
    names: HashSet<String>,
}

impl SuiteReader {
    fn read_comparison(&mut self, rule: &Node) -> Result<()> {
        if let Some(float) = rule.get("Float") {
            self.suite.set("compare", "tokens");
            for (theirs, ours) in TOLERANCES {
                if let Some(tolerance) = float.get(theirs) {
                    self.suite.set(ours, tolerance.text()?);
                }
            }
            return Ok(());
        }
        match rule.text() {
            Ok("Lines") => self.suite.set("compare", "lines"),
            Ok("Exact") => self.suite.set("compare", "exact"),
            Ok("SplitWhitespace") => self.suite.set("compare", "tokens"),
            _ => self.leave_out(rule, "is not taken; set a `checker`"),
        }
        Ok(())
    }

    /// Adds an item of `cases`, which is named by its `number` if it has no name.
    fn read_case(&mut self, case: &Node, number: usize) -> Result<()> {
        self.note_unknown(case, &["name", "in", "out", "timelimit", "match"])?;
        self.note_overrides(case);

        let given = case.get("name").map(Node::text).transpose()?.unwrap_or_default();
        let wanted = match given.replace(['/', '\\'], "_").trim_start_matches('.') {
            "" => number.to_string(),
            name => name.to_owned(),
        };
        let name = store::first_free(&wanted, |name| !self.names.contains(name));

        // `get` takes an empty value for an absent one, and an input may be empty.
        let input = case.entries()?.iter().find(|entry| *entry.key == *"in");
        let input = input.ok_or_else(|| case.error("has a case with no `in`"))?;
        let files = &mut self.suite.cases.files;
        files.push(ListedFile::of_text(format!("{name}.in"), input.text()?));
        if let Some(output) = case.get("out") {
            files.push(ListedFile::of_text(format!("{name}.out"), output.text()?));
        }
        self.names.insert(name);
        Ok(())
    }

    /// Adds the files that an item of `extend` names, which pair by their stems.
    fn read_extension(&mut self, item: &Node, base: &Path) -> Result<()> {
        let field = |key| item.get(key).ok_or_else(|| item.error(format!("has no `{key}`")));
        if field("type")?.text()? != "Text" {
            self.leave_out(item, "names cases that are not here; import their folder");
            return Ok(());
        }
        self.note_unknown(item, &["type", "path", "in", "out", "timelimit", "match"])?;
        self.note_overrides(item);
        let folder = base.join(field("path")?.text()?);
        if !folder.is_dir() {
            return Ok(()); // It starts empty, so git does not keep it.
        }
        let (inputs, outputs) = (glob(field("in")?)?, glob(field("out")?)?);

        let earlier = self.names.clone();
        for mut file in Listing::open(&folder)?.files {
            let path = Path::new(&file.name);
            let extension = if inputs.matches_path(path) {
                "in"
            } else if outputs.matches_path(path) {
                "out"
            } else {
                continue;
            };
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let name = store::first_free(&stem, |name| !earlier.contains(name));
            file.name = format!("{name}.{extension}");
            self.suite.cases.files.push(file);
            self.names.insert(name);
        }
        Ok(())
    }

    fn note_unknown(&mut self, map: &Node, known: &[&str]) -> Result<()> {
        self.suite.left_out.extend(map.unknown_keys(known)?.iter().map(ToString::to_string));
        Ok(())
    }

    fn note_overrides(&mut self, item: &Node) {
        for own in ["timelimit", "match"].into_iter().filter_map(|key| item.get(key)) {
            self.leave_out(own, "is not taken: all of a problem's cases share its settings");
        }
    }

    fn leave_out(&mut self, node: &Node, complaint: &str) {
        self.suite.left_out.push(node.error(complaint).to_string());
    }
}

fn glob(node: &Node) -> Result<Pattern> {
    Pattern::new(node.text()?.trim_start_matches('/')).map_err(|_| node.unexpected("a glob"))
}

/// A time such as `2s 500ms`.
fn milliseconds(time: &Node) -> Result<u64> {
    let of_part = |part: &str| {
        let (number, unit) = part.split_at(part.find(char::is_alphabetic)?);
        let unit = match unit {
            "ms" => 1,
            "s" => 1000,
            "m" => 60_000,
            _ => return None,
        };
        Some(u64::from(number.parse::<u32>().ok()?) * unit)
    };
    let total: Option<u64> = time.text()?.split_whitespace().map(of_part).sum();
    total.ok_or_else(|| time.unexpected("2s 500ms"))
}
