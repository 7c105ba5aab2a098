//! How a problem is judged: defaults, overridden by the workspace, the problem and the flags.
//!
//! Each of those places gives a [`Layer`]. A new setting is a field of [`Settings`] and a row of
//! [`keys::KEYS`], from which it is read in every layer.

pub mod comparison;
pub mod keys;
mod language;
mod layer;
mod manifest;
mod parse;
pub mod value;

use std::path::Path;

use anyhow::{Result, bail, ensure};

use self::keys::Key;
use self::layer::Layer;
use self::manifest::{BinaryTable, CargoTables};
use self::value::Value;
use crate::model::{Protocol, Settings};

/// The settings that the command line gives, which override all others.
#[derive(Clone, Debug, Default)]
pub struct Flags {
    /// Those in the file of `--config`. The typed ones override these.
    config: Layer,
    typed: Layer,
}

impl Flags {
    /// `value_of` gives what was typed for a key.
    pub fn new(value_of: impl Fn(&'static Key) -> Option<String>) -> Self {
        let mut flags = Self::default();
        for key in keys::flags() {
            if let Some(text) = value_of(key) {
                flags.typed.values.push((key, Value::text(text)));
            }
        }
        flags
    }

    /// The same flags, on top of the settings in the `judge.toml` at `path`.
    pub fn with_config(&self, path: &Path) -> Result<Self> {
        Ok(Self { config: manifest::read_judge_toml(path)?, typed: self.typed.clone() })
    }

    /// The same flags, with named files switched off.
    pub fn with_stdio(&self) -> Self {
        let mut flags = self.clone();
        for key in keys::flags().filter(|key| matches!(key.name, "input-file" | "output-file")) {
            flags.typed.values.push((key, Value::text("")));
        }
        flags
    }

    /// Applies the flags, and checks that the result is whole.
    pub fn over(&self, settings: Settings) -> Result<Settings> {
        let settings = self.unchecked_over(settings)?;
        refuse_idle_arguments(&settings, &self.typed)?;
        validate(&settings)?;
        Ok(settings)
    }

    /// Applies the flags to settings that a problem has yet to complete.
    pub fn unchecked_over(&self, mut settings: Settings) -> Result<Settings> {
        self.config.apply(&mut settings)?;
        self.typed.apply(&mut settings)?;
        Ok(settings)
    }

    /// Refuses a flag whose value is wrong whatever the problem.
    pub fn check(&self) -> Result<()> {
        self.unchecked_over(Settings::default()).map(drop)
    }

    pub fn has(&self, name: &str) -> bool {
        self.typed.get(name).is_some() || self.config.get(name).is_some()
    }

    /// The words that give these flags again.
    pub fn words(&self) -> impl Iterator<Item = String> {
        let mut words = Vec::new();
        if let Some(file) = &self.config.file {
            words.push(format!("--config={}", file.display()));
        }
        for (key, value) in &self.typed.values {
            match value.as_text().expect("a flag's value is text") {
                "true" if key.value == keys::BOOL => words.push(format!("--{}", key.name)),
                text => words.push(format!("--{}={text}", key.name)),
            }
        }
        words.into_iter()
    }
}

/// `settings`, overridden by the `judge.toml` at the root of a workspace.
pub fn with_judge_toml(mut settings: Settings, path: &Path) -> Result<Settings> {
    manifest::read_judge_toml(path)?.apply(&mut settings)?;
    Ok(settings)
}

/// `settings`, overridden by the `judge.toml` in a problem's folder.
pub fn with_problem_toml(settings: Settings, path: &Path) -> Result<Settings> {
    with_problem_layer(settings, &manifest::read_judge_toml(path)?)
}

/// `settings`, overridden by the `judge` table of `[OWNER.metadata]` in a Cargo manifest.
pub fn with_manifest(mut settings: Settings, path: &Path, owner: &str) -> Result<Settings> {
    let CargoTables { own: layer, unread_keys, .. } = manifest::read_cargo_toml(path, owner)?;
    // A root's manifest may be read twice, as the workspace's and as a package's.
    settings.unread_keys.retain(|known| !unread_keys.contains(known));
    settings.unread_keys.extend(unread_keys);
    if owner == "package" {
        return with_problem_layer(settings, &layer);
    }
    layer.apply(&mut settings)?;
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
    let mut binaries = Vec::new();
    for BinaryTable { name, line, layer } in manifest::read_cargo_toml(path, "package")?.binaries {
        let settings = with_problem_layer(settings.clone(), &layer)?;
        binaries.push(OfBinary { name, line, settings });
    }
    Ok(binaries)
}

fn with_problem_layer(mut settings: Settings, layer: &Layer) -> Result<Settings> {
    layer.apply(&mut settings)?;
    refuse_idle_arguments(&settings, layer)?;
    Ok(settings)
}

/// Refuses `checker-args` that nothing would get. A workspace's are not held to this: they are a
/// default, which need not suit every problem.
fn refuse_idle_arguments(settings: &Settings, layer: &Layer) -> Result<()> {
    let has_judge = settings.checker.is_some() || settings.interactor.is_some();
    if let Some(value) = layer.get("checker-args")
        && !has_judge
        && !settings.checker_args.is_empty()
    {
        bail!(
            "{} has no checker or interactor to go to; the built-in comparison is set by \
             compare, ignore-case and float-tolerance",
            layer.place("checker-args", value)
        );
    }
    Ok(())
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
        interactor.is_none() || *protocol != Protocol::Jutge,
        "only the testlib, kattis and atcoder protocols have interactors"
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
