//! Settings given on the command line.

use anyhow::{Context, Result};
use clap::{Arg, ArgMatches, Command};

use crate::load::settings::Layer;
use crate::load::settings::keys::{BOOL, KEYS};
use crate::model::Settings;

#[derive(Clone, Debug, Default)]
pub struct SettingFlags(Layer);

impl SettingFlags {
    /// Applies the flags, which are the last layer.
    pub fn over(&self, mut settings: Settings) -> Result<Settings> {
        let here = std::env::current_dir().context("cannot find the current folder")?;
        settings.apply(&self.0, &here, |key| format!("--{key}"))?;
        settings.validate()?;
        Ok(settings)
    }

    /// The same flags, with named files switched off.
    pub fn with_stdio(&self) -> Self {
        let files = KEYS.iter().filter(|key| matches!(key.name, "input-file" | "output-file"));
        Self(self.0.iter().cloned().chain(files.map(|key| (key, String::new()))).collect())
    }

    /// The words that give these flags again.
    pub fn words(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(key, value)| format!("--{}={value}", key.name))
    }
}

impl clap::Args for SettingFlags {
    fn augment_args(command: Command) -> Command {
        command.args(KEYS.iter().map(|key| {
            let flag = Arg::new(key.name).long(key.name).value_name(key.value).help(key.help);
            let flag = flag.help_heading("Settings (also keys of [package.metadata.judge])");
            if key.value == BOOL {
                flag.num_args(0..=1).require_equals(true).default_missing_value("true")
            } else {
                flag.allow_negative_numbers(true)
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for SettingFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let value = |name| matches.get_one::<String>(name).cloned();
        Ok(Self(KEYS.iter().filter_map(|key| Some((key, value(key.name)?))).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
