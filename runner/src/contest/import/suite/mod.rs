//! The files in which other tools keep a problem's cases together with its limits.

mod compete;
mod cph;

use std::path::Path;

use anyhow::Result;

use super::listing::Listing;
use crate::load::cases::is_suite;
use crate::load::settings::Flags;
use crate::model::Settings;

#[derive(Default)]
pub struct Suite {
    /// Its cases, as files named `NAME.in` and `NAME.out`.
    pub cases: Listing,
    /// The settings that judge as it does.
    settings: Vec<SuiteSetting>,
    /// What it asks for that is not taken, each with its place.
    pub left_out: Vec<String>,
}

pub struct SuiteSetting {
    pub key: &'static str,
    pub value: String,
}

/// The suite that `path` is, or the one for `problem` in that folder, if there is one.
pub fn read(path: &Path, problem: &str) -> Result<Option<Suite>> {
    if path.is_file() {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        return match extension.to_str() {
            Some("yml" | "yaml") => compete::read(path).map(Some),
            Some("prob") => cph::read(path).map(Some),
            _ => Ok(None),
        };
    }
    let file = format!("{}.yml", problem.rsplit('/').next().unwrap_or_default());
    let places = [path.join(&file), path.join("testcases").join(&file)];
    // Judges keep settings of their own in files that may have this name.
    places.iter().find(|place| is_suite(place)).map(|place| compete::read(place)).transpose()
}

impl Suite {
    /// Those of its settings that a problem does not have yet.
    pub fn settings_missing_from(&self, current: &Settings) -> Vec<&SuiteSetting> {
        let is_missing = |setting: &&SuiteSetting| {
            let flag = Flags::new(|key| (key.name == setting.key).then(|| setting.value.clone()));
            !flag.over(current.clone()).is_ok_and(|new| judge_alike(&new, current))
        };
        self.settings.iter().filter(is_missing).collect()
    }

    fn set(&mut self, key: &'static str, value: impl Into<String>) {
        self.settings.push(SuiteSetting { key, value: value.into() });
    }

    fn set_time_limit(&mut self, milliseconds: f64) {
        self.set("time-limit", format!("{}s", milliseconds / 1000.0));
    }
}

/// Compares every setting that a suite can have.
fn judge_alike(a: &Settings, b: &Settings) -> bool {
    a.time_limit == b.time_limit
        && a.memory_limit == b.memory_limit
        && a.comparison == b.comparison
        && a.input_file == b.input_file
        && a.output_file == b.output_file
}
