//! Brings a package's cases, its settings and its checker into a problem of the workspace.

mod keys;
mod program;

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};

use self::keys::KeyValue;
use super::listing::{ListedFile, Listing};
use crate::base::text::{counted, shell_line, short_path};
use crate::base::{Cancel, draft};
use crate::contest::scaffold::{literal, with_settings_in};
use crate::engine::{Event, Options, prepare};
use crate::load::settings::Flags;
use crate::load::workspace::WorkspaceMember;
use crate::model::{Case, Problem, Settings, Source, ToolRole};
use crate::packages;

/// The tools that a problem of the workspace takes from a package, and their settings.
const TOOLS: [(ToolRole, &str); 2] =
    [(ToolRole::Checker, "checker"), (ToolRole::Interactor, "interactor")];

pub struct Adopted {
    /// Each as its line of the manifest, with the value that it had if that was another.
    pub settings: Vec<String>,
    /// What a problem of the workspace cannot have.
    pub left_out: Vec<String>,
}

/// The problem that `path` is the package of, if it is one, with all that it lacked worked out.
pub fn read(
    path: &Path,
    listing: &Listing,
    cancel: &Cancel,
    on_event: &mut (dyn FnMut(Event) + Send),
) -> Result<Option<Problem>> {
    let mut file_names =
        listing.files.iter().filter_map(|file| file.name.rsplit(['/', '\\']).next());
    if !file_names.any(packages::is_manifest) || !packages::is_one(path) {
        return Ok(None);
    }
    let mut errors = Vec::new();
    let problem = packages::for_verifying(path, &Flags::default(), cancel, &mut errors)?;
    if problem.package.as_ref().is_none_or(|package| package.summary.is_none()) {
        return Ok(None);
    }
    for error in errors {
        on_event(Event::Warning(error.to_string()));
    }
    prepare::problem(problem, &Options::default(), cancel, on_event).map(Some)
}

/// The cases of a package's problem, as files named `NAME.in` and `NAME.out`.
pub fn cases(problem: &Problem) -> Result<Listing> {
    let mut listing = Listing::default();
    for Case { name, input, expected, .. } in &problem.cases {
        listing.files.push(ListedFile::on_disk(format!("{name}.in"), input)?);
        if let Some(expected) = expected {
            listing.files.push(ListedFile::on_disk(format!("{name}.out"), expected)?);
        }
    }
    Ok(listing)
}

/// The settings of the last case, which is one that counts. Samples often have others.
pub fn usual_settings(problem: &Problem) -> &Settings {
    problem.cases.last().and_then(|case| case.settings.as_deref()).unwrap_or(&problem.settings)
}

/// Edits the manifest of a problem whose settings are `current`. Its other text stays as it is.
pub fn adopt(package: &Problem, member: &WorkspaceMember, current: &Settings) -> Result<Adopted> {
    let wanted = usual_settings(package);
    let before = current_keys(current);
    let old_value = |key: &str| before.iter().find(|(old, _)| *old == key).map(|(_, value)| value);

    let mut keys = keys::plain(wanted);
    // A limit is written even where it is inherited, so that it stays the package's.
    keys.retain(|(key, value)| key.ends_with("-limit") || old_value(key) != Some(value));
    for (role, key) in TOOLS {
        if let Some(Source::Code(code)) = tool(wanted, role) {
            let copy = program::copy(code, key, &member.folder)?;
            keys.push((key, literal(&copy)));
        } else if tool(current, role).is_some() {
            keys.push((key, literal("")));
        }
    }
    let mut left_out = Vec::new();
    if let Some(root) = &package.groups {
        match keys::groups(root) {
            Some(table) => keys.push(("groups", table)),
            None => left_out.push("its points, which `groups` cannot express".to_owned()),
        }
    }
    left_out.extend(what_stays_behind(package));

    let manifest = member.settings_file();
    edit(&manifest, member.short_name(), &keys)
        .with_context(|| format!("cannot edit {}", short_path(&manifest)))?;
    let line = |(key, value): &KeyValue| match old_value(key) {
        Some(old) if old != value => format!("{key} = {value}  # was {old}"),
        _ => format!("{key} = {value}"),
    };
    Ok(Adopted { settings: keys.iter().map(line).collect(), left_out })
}

fn tool(settings: &Settings, wanted: ToolRole) -> Option<&Source> {
    settings.tools().find(|(role, _)| *role == wanted).map(|(_, source)| source)
}

fn current_keys(current: &Settings) -> Vec<KeyValue> {
    let mut keys = keys::plain(current);
    for (role, key) in TOOLS {
        if let Some(Source::Command(line) | Source::Target(_, line)) = tool(current, role) {
            let words = line.words.iter().map(|word| word.to_string_lossy());
            keys.push((key, literal(&shell_line(words))));
        }
    }
    keys
}

/// The parts of a package for which a problem of the workspace has no setting.
fn what_stays_behind(package: &Problem) -> Vec<String> {
    let mut parts = Vec::new();
    let usual = keys::plain(usual_settings(package));
    let is_unusual = |case: &&Case| {
        let own = case.settings.as_deref().unwrap_or(&package.settings);
        keys::plain(own) != usual || !case.args.is_empty()
    };
    let unusual = package.cases.iter().filter(is_unusual).count();
    if unusual > 0 {
        parts.push(format!("the limits or flags that differ for {}", counted(unusual, "case")));
    }
    let with_files = package.cases.iter().filter(|case| !case.files.is_empty()).count();
    if with_files > 0 {
        parts.push(format!("the working files of {}", counted(with_files, "case")));
    }
    if package.package.as_ref().is_some_and(|package| package.has_source_rules) {
        parts.push("its `include`, `languages` or `code` rules for a source".to_owned());
    }
    let programs =
        [(package.validators.len(), "input validator"), (package.solutions.len(), "solution")];
    for (count, noun) in programs {
        if count > 0 {
            parts.push(format!("its {}, which `runner verify PACKAGE` runs", counted(count, noun)));
        }
    }
    parts
}

fn edit(manifest: &Path, short_name: Option<&str>, keys: &[KeyValue]) -> Result<()> {
    let old = match fs::read_to_string(manifest) {
        // A problem needs no `judge.toml` until it has a setting.
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        old => old?,
    };
    let new = with_settings_in(manifest, short_name, &old, keys)?;
    Ok(draft::replace(manifest, &mut new.as_bytes())?)
}
