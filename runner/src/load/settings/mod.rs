//! How a problem is judged: defaults, overridden by the workspace, the problem and the flags.

pub mod comparison;
pub mod keys;
mod language;
mod manifest;
pub mod value;

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use self::keys::{Key, Setter};
use self::manifest::Layer;
use self::value::{Kind, Value};
use crate::base::text::short_path;
use crate::model::{Mode, Protocol, Settings};

/// The settings that were given as flags, which are the last layer.
#[derive(Clone, Debug, Default)]
pub struct Flags(Layer);

impl Flags {
    /// `value_of` gives what was typed for a key.
    pub fn new(value_of: impl Fn(&'static Key) -> Option<String>) -> Self {
        Self(keys::flags().filter_map(|key| Some((key, Value::text(value_of(key)?)))).collect())
    }

    /// Applies the flags, and checks that the result is whole.
    pub fn over(&self, settings: Settings) -> Result<Settings> {
        let settings = self.unchecked_over(settings)?;
        refuse_idle_arguments(&settings, &self.0, |key, _| format!("--{key}"))?;
        validate(&settings).map(|()| settings)
    }

    /// Applies the flags to settings that a problem has yet to complete.
    pub fn unchecked_over(&self, mut settings: Settings) -> Result<Settings> {
        let here = std::env::current_dir().context("cannot find the current folder")?;
        apply(&mut settings, &self.0, &here, |key, _| format!("--{key}")).map(|()| settings)
    }

    /// Refuses a flag whose value is wrong whatever the problem.
    pub fn check(&self) -> Result<()> {
        self.unchecked_over(Settings::default()).map(drop)
    }

    /// The same flags, with named files switched off.
    pub fn with_stdio(&self) -> Self {
        let files = keys::flags().filter(|key| matches!(key.name, "input-file" | "output-file"));
        Self(self.0.iter().cloned().chain(files.map(|key| (key, Value::text("")))).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(key, _)| key.name == name)
    }

    /// The words that give these flags again.
    pub fn words(&self) -> impl Iterator<Item = String> {
        let word = |(key, value): &(&Key, Value)| {
            Some(format!("--{}={}", key.name, value.as_text().ok()?))
        };
        self.0.iter().filter_map(word)
    }
}

/// `settings`, overridden by the `judge` table of `[OWNER.metadata]` in a Cargo manifest.
pub fn with_manifest(mut settings: Settings, path: &Path, owner: &str) -> Result<Settings> {
    let locate = |key: &str, line| format!("{}:{line}: `{key}`", short_path(path));
    let layer = manifest::read(path, owner)?.own;
    apply(&mut settings, &layer, path.parent().unwrap_or(path), locate)?;
    if owner == "package" {
        refuse_idle_arguments(&settings, &layer, locate)?;
    }
    Ok(settings)
}

/// What a package's manifest sets for one binary, under `[package.metadata.judge.bin.NAME]`.
pub struct OfBinary {
    pub name: String,
    pub line: usize,
    pub settings: Settings,
}

/// Each such table, applied to the package's `settings`.
pub fn of_binaries(settings: &Settings, path: &Path) -> Result<Vec<OfBinary>> {
    let locate = |key: &str, line| format!("{}:{line}: `{key}`", short_path(path));
    let of_binary = |(name, line, layer)| {
        let mut settings = settings.clone();
        apply(&mut settings, &layer, path.parent().unwrap_or(path), locate)?;
        refuse_idle_arguments(&settings, &layer, locate)?;
        Ok(OfBinary { name, line, settings })
    };
    manifest::read(path, "package")?.binaries.into_iter().map(of_binary).collect()
}

/// Applies a layer. `locate` words the place where a faulty key was written, from its line.
fn apply(
    settings: &mut Settings,
    layer: &Layer,
    base: &Path,
    locate: impl Fn(&str, usize) -> String,
) -> Result<()> {
    let mut chosen = None;
    for (key, value) in layer {
        let place = locate(key.name, value.line);
        let wrong = |cause: anyhow::Error| match &value.kind {
            Kind::Text(text) => anyhow!("{place} is {text:?}: {cause}"),
            _ => anyhow!("{place}: {cause}"),
        };
        match (key.set, &value.kind) {
            (Setter::Text(set), Kind::Text(text)) => set(settings, text, base).map_err(wrong)?,
            (Setter::Text(_), _) => bail!("{place} must be a string, a number or a boolean"),
            (Setter::Words(set), _) => {
                value.as_words().and_then(|words| set(settings, words)).map_err(wrong)?;
            }
            (Setter::Table(set), Kind::Table(entries)) => {
                for (name, entry) in entries {
                    let place = || locate(&format!("{}.{name}", key.name), entry.line);
                    set(settings, name, entry, base).with_context(place)?;
                }
            }
            (Setter::Table(_), _) => bail!("{place} must be a table"),
        }
        // A tolerance turns `lines` into `tokens`, but must not undo a stricter choice beside it.
        let mode = settings.comparison.mode;
        if let Some(chosen) = chosen.filter(|&chosen| chosen != mode && chosen != Mode::Lines) {
            bail!("{place} cannot go with `{}` comparison", comparison::name_of(chosen));
        }
        chosen = chosen.or((key.name == "compare").then_some(mode));
    }
    Ok(())
}

/// A workspace's `checker-args` are a default, which need not suit every problem. Any others must.
fn refuse_idle_arguments(
    settings: &Settings,
    layer: &Layer,
    locate: impl Fn(&str, usize) -> String,
) -> Result<()> {
    let has_judge = settings.checker.is_some() || settings.interactor.is_some();
    match layer.iter().find(|(key, _)| key.name == "checker-args") {
        Some((key, value)) if !has_judge && !settings.checker_args.is_empty() => bail!(
            "{} has no checker or interactor to go to; the built-in comparison is set by \
             compare, ignore-case and float-tolerance",
            locate(key.name, value.line)
        ),
        _ => Ok(()),
    }
}

/// Refuses settings that contradict each other once every layer is applied.
fn validate(settings: &Settings) -> Result<()> {
    let Settings { input_file, output_file, checker, interactor, protocol, .. } = settings;
    ensure!(
        interactor.is_none() || (input_file.is_none() && output_file.is_none()),
        "an interactor talks on stdin and stdout: remove input-file and output-file"
    );
    ensure!(
        !(interactor.is_some() && checker.is_some() && *protocol == Protocol::Kattis),
        "in the kattis protocol the interactor alone decides: remove the checker"
    );
    ensure!(
        input_file.is_none() || input_file != output_file,
        "input-file and output-file must differ"
    );
    ensure!(
        interactor.is_none() || matches!(protocol, Protocol::Testlib | Protocol::Kattis),
        "only the testlib and kattis protocols have interactors"
    );
    let has_judge = checker.is_some() || interactor.is_some();
    ensure!(
        settings.objective.is_none() || has_judge,
        "an objective needs a checker or an interactor that gives each case's score"
    );
    ensure!(
        settings.objective.is_none() || settings.groups.is_empty(),
        "an objective has no full marks for a group to earn: remove `groups`"
    );
    Ok(())
}
