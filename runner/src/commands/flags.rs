//! The table of settings as flags.

use clap::{Arg, ArgMatches, Command};

use crate::load::settings::Flags;
use crate::load::settings::keys::{self, BOOL};

pub const HEADING: &str = "Settings (also keys of judge.toml and of [package.metadata.judge])";

#[derive(Clone, Debug, Default)]
pub struct SettingFlags(pub Flags);

impl clap::Args for SettingFlags {
    fn augment_args(command: Command) -> Command {
        command.args(keys::flags().map(|key| {
            let flag = Arg::new(key.name).long(key.name).value_name(key.value).help(key.help);
            let flag = flag.help_heading(HEADING);
            if key.value == BOOL {
                flag.num_args(0..=1).require_equals(true).default_missing_value("true")
            } else if key.name == "compile-flags" {
                flag.allow_hyphen_values(true)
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
        Ok(Self(Flags::new(|key| matches.get_one::<String>(key.name).cloned())))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
