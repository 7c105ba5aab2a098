//! Brings a package's settings and its checker into a problem of the workspace.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use super::program;
use super::source::{Entry, Listing};
use crate::base::draft;
use crate::base::text::{counted, shell_line, short_path};
use crate::base::units::Bytes;
use crate::contest::scaffold::{literal, with_settings};
use crate::load::settings::comparison;
use crate::model::{
    Aggregation, Arithmetic, Group, Member, Mode, Problem, Protocol, Settings, Source,
};

#[derive(Default)]
pub struct Adopted {
    /// Each as its line of the manifest, with the value that it had if that was another.
    pub settings: Vec<String>,
    /// What a problem of the workspace cannot have.
    pub left_out: Vec<String>,
}

/// The cases of a package's problem, as files named `NAME.in` and `NAME.out`.
pub fn cases(problem: &Problem) -> Result<Listing> {
    let mut files = Listing::default();
    for case in &problem.cases {
        for (extension, path) in [("in", Some(&case.input)), ("out", case.expected.as_ref())] {
            let entry = path.map(|path| Entry::of_file(format!("{}.{extension}", case.name), path));
            files.entries.extend(entry.transpose()?);
        }
    }
    Ok(files)
}

/// The settings of the last case, which is one that counts. Samples often have others.
pub fn usual_settings(problem: &Problem) -> &Settings {
    problem.cases.last().and_then(|case| case.settings.as_deref()).unwrap_or(&problem.settings)
}

/// Edits the manifest of a problem whose settings are `current`. Its other text stays as it is.
pub fn adopt(problem: &Problem, manifest: &Path, current: &Settings) -> Result<Adopted> {
    let (wanted, mut adopted) = (usual_settings(problem), Adopted::default());
    let (mut keys, mut before) = (plain_keys(wanted), plain_keys(current));
    for (key, tool) in [("checker", &current.checker), ("interactor", &current.interactor)] {
        if let Some(Source::Command(line) | Source::Target(_, line)) = tool {
            let words = Vec::from_iter(line.words.iter().map(|word| word.to_string_lossy()));
            before.push((key, literal(&shell_line(&words))));
        }
    }
    let old_value = |key: &str| before.iter().find(|old| old.0 == key).map(|old| &old.1);
    keys.retain(|(key, value)| key.ends_with("-limit") || old_value(key) != Some(value));

    let folder = manifest.parent().unwrap_or(manifest);
    let tools = [
        ("checker", &wanted.checker, &current.checker),
        ("interactor", &wanted.interactor, &current.interactor),
    ];
    for (key, new, old) in tools {
        match (new, old) {
            (Some(Source::Code(code)), _) => {
                keys.push((key, literal(&program::copy(code, key, folder)?)))
            }
            (_, Some(_)) => keys.push((key, literal(""))),
            _ => {}
        }
    }
    match problem.groups.as_ref().map(groups_table) {
        Some(Some(table)) => keys.push(("groups", table)),
        Some(None) => adopted.left_out.push("its points, which `groups` cannot express".to_owned()),
        None => {}
    }
    let others = problem.cases.iter().filter(|case| {
        let own = case.settings.as_deref().unwrap_or(&problem.settings);
        plain_keys(own) != plain_keys(wanted) || !case.args.is_empty()
    });
    if let count @ 1.. = others.count() {
        adopted
            .left_out
            .push(format!("the limits or flags that differ for {}", counted(count, "case")));
    }
    if problem.package.as_ref().is_some_and(|package| package.has_source_rules) {
        adopted.left_out.push("its `include`, `languages` or `code` rules for a source".to_owned());
    }
    let for_verifying =
        [(problem.validators.len(), "input validator"), (problem.solutions.len(), "solution")];
    for (count, what) in for_verifying.into_iter().filter(|row| row.0 > 0) {
        let what = counted(count, what);
        adopted.left_out.push(format!("its {what}, which `runner verify PACKAGE` runs"));
    }

    edit(manifest, &keys).with_context(|| format!("cannot edit {}", short_path(manifest)))?;
    for (key, value) in &keys {
        let old = old_value(key).filter(|&old| old != value).map(|old| format!("  # was {old}"));
        adopted.settings.push(format!("{key} = {value}{}", old.unwrap_or_default()));
    }
    Ok(adopted)
}

/// Every setting of a package but its programs and its groups, with its value as TOML.
fn plain_keys(settings: &Settings) -> Vec<(&'static str, String)> {
    let size = |Bytes(bytes)| match bytes % (1 << 20) {
        0 => literal(&format!("{}MiB", bytes >> 20)),
        _ => literal(&format!("{}KiB", bytes.div_ceil(1 << 10))),
    };
    let time = |limit: Duration| literal(&format!("{}s", limit.as_secs_f64()));
    let file = |name: &Option<String>| literal(name.as_deref().unwrap_or_default());
    let mut keys = vec![
        ("time-limit", time(settings.time_limit)),
        ("memory-limit", size(settings.memory_limit)),
        ("output-limit", size(settings.output_limit)),
        ("input-file", file(&settings.input_file)),
        ("output-file", file(&settings.output_file)),
    ];
    let args = Vec::from_iter(settings.checker_args.iter().map(|word| literal(word)));
    keys.push(("checker-args", format!("[{}]", args.join(", "))));
    if settings.checker.is_some() || settings.interactor.is_some() {
        let (protocol, own) = match settings.protocol {
            Protocol::Testlib => ("testlib", Some(("full-score", settings.full_score))),
            Protocol::Kattis => ("kattis", Some(("passes", settings.passes as f64))),
            Protocol::Jutge => ("jutge", None),
            Protocol::AtCoder => ("atcoder", None),
        };
        keys.push(("protocol", literal(protocol)));
        keys.push(("tool-time-limit", time(settings.tool_time_limit)));
        keys.extend(own.filter(|own| own.1 > 0.0).map(|(key, value)| (key, value.to_string())));
        return keys;
    }

    let (rules, cut) = (&settings.comparison, &settings.comparison.separators);
    keys.push(("compare", literal(comparison::name_of(rules.mode))));
    keys.push(("ignore-case", rules.ignore_case.to_string()));
    let errors = [("float-abs-tolerance", rules.absolute), ("float-rel-tolerance", rules.relative)];
    keys.extend(errors.iter().filter_map(|(key, error)| Some((*key, format!("{:e}", (*error)?)))));
    if rules.absolute.or(rules.relative).is_some() && rules.arithmetic == Arithmetic::Double {
        keys.push(("float-arithmetic", literal("double")));
    }
    let separators = [
        ("separator", &cut.outer),
        ("inner-separator", &cut.inner),
        ("item-start", &cut.start),
        ("item-end", &cut.end),
    ];
    for (key, text) in separators.iter().filter(|s| rules.mode == Mode::AnyOrder && !s.1.is_empty())
    {
        keys.push((
            key,
            literal(&text.replace('\\', r"\\").replace('\n', r"\n").replace('\t', r"\t")),
        ));
    }
    keys
}

/// The value of `groups`, if the points are a sum over folders that each give their lowest share.
fn groups_table(root: &Group) -> Option<String> {
    let (mut entries, mut sum) = (Vec::new(), 0.0);
    for group in root.all().into_iter().filter(|group| !group.is_ignored) {
        let is_leaf = !group.members.iter().any(|member| matches!(member, Member::Group(_)));
        let fits = match group.aggregation {
            _ if group.max_score == Some(0.0) => continue,
            Aggregation::Sum => group.cases().next().is_none(),
            Aggregation::Min | Aggregation::PassFail => {
                entries.push(format!("{} = {}", literal(&group.name), group.max_score?));
                sum += group.max_score?;
                let folder = format!("data/{}/", group.name);
                is_leaf && group.cases().all(|case| case.starts_with(&folder))
            }
            Aggregation::Average | Aggregation::Max => false,
        };
        (fits && group.requires.is_empty()).then_some(())?;
    }
    (root.max_score == Some(sum)).then(|| format!("{{ {} }}", entries.join(", ")))
}

fn edit(manifest: &Path, keys: &[(&str, String)]) -> Result<()> {
    let (manifest, old) = (manifest.canonicalize()?, fs::read_to_string(manifest)?);
    let mut new = with_settings(&old, keys)?;
    if old.matches("\r\n").count() == old.matches('\n').count() {
        new = new.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    Ok(draft::replace(&manifest, &mut new.as_bytes())?)
}
