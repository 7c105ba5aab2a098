//! problem.yaml

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::constants::Constants;
use super::flags::Args;
use crate::base::units::Bytes;
use crate::model::{Limits, Settings, TimeRule};
use crate::packages::Files;
use crate::packages::yaml::Node;

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    Legacy,
    /// It changed over two years, so packages have any mix of the other two.
    Draft,
    Current,
}

impl Version {
    pub fn name(self) -> &'static str {
        match self {
            Self::Legacy => "legacy",
            Self::Draft => "2023-07-draft",
            Self::Current => "2025-09",
        }
    }

    /// The keys that this version knows.
    pub fn keys(self, Keys { both, legacy, current }: &Keys) -> Vec<&'static str> {
        let legacy = if self == Self::Current { "" } else { legacy };
        let current = if self == Self::Legacy { "" } else { current };
        [*both, legacy, current].into_iter().flat_map(str::split_whitespace).collect()
    }
}

pub struct Keys {
    pub both: &'static str,
    pub legacy: &'static str,
    pub current: &'static str,
}

const TOP: Keys = Keys {
    both: "problem_format_version type name uuid source license rights_owner limits keywords \
           languages",
    legacy: "author source_url validation validator_flags grading",
    current: "version credits embargo_until allow_file_writing constants",
};
const LIMITS: Keys = Keys {
    both: "time_limit memory output code compilation_time compilation_memory validation_time \
           validation_memory validation_output validation_passes",
    legacy: "time_multiplier time_safety_margin",
    current: "time_multipliers time_resolution",
};
/// No limit is sensibly larger, in seconds or in MiB, and none this large overflows.
const LARGEST_LIMIT: f64 = 1e6;

pub struct Metadata {
    pub yaml: Node,
    pub version: Version,
    pub is_scoring: bool,
    pub is_interactive: bool,
    pub is_multi_pass: bool,
    /// Legacy's `validation: custom`.
    pub is_custom: bool,
    /// Legacy's `validation: custom score`.
    pub validator_scores: bool,
    pub constants: Constants,
}

impl Metadata {
    pub fn read(files: &mut Files) -> Result<Self> {
        let yaml = files.yaml("problem.yaml")?;
        let version = match yaml.get("problem_format_version") {
            None => Version::Legacy,
            Some(node) => match node.text()? {
                "legacy" | "legacy-icpc" => Version::Legacy,
                "2023-07-draft" | "2023-07" | "2025-09-draft" => Version::Draft,
                "2025-09" => Version::Current,
                _ => return Err(node.unexpected("legacy, 2023-07-draft or 2025-09")),
            },
        };
        files.report_unknown_keys(&yaml, &version.keys(&TOP))?;
        for (path, known) in [
            ("limits", version.keys(&LIMITS)),
            ("limits.time_multipliers", vec!["ac_to_time_limit", "time_limit_to_tle"]),
            ("grading", vec!["objective", "show_test_data_groups"]),
        ] {
            if let Some(map) = at(&yaml, path).filter(|map| map.entries().is_ok()) {
                files.report_unknown_keys(map, &known)?;
            }
        }
        yaml.get("limits").map(Node::entries).transpose()?;

        let types = words(&yaml, "type", "pass-fail scoring interactive multi-pass")?;
        let validation = words(&yaml, "validation", "default custom interactive score multi-pass")?;
        let has = |word: &str| types.iter().chain(&validation).any(|given| given == word);
        Ok(Self {
            version,
            is_scoring: has("scoring"),
            is_interactive: has("interactive"),
            is_multi_pass: has("multi-pass"),
            is_custom: has("custom"),
            validator_scores: has("score"),
            constants: Constants::read(yaml.get("constants"))?,
            yaml,
        })
    }

    /// The value at a path such as `limits.memory`.
    pub fn get(&self, path: &str) -> Option<&Node> {
        at(&self.yaml, path)
    }

    pub fn limit(&self, key: &str) -> Result<Option<f64>> {
        let Some(node) = self.get(&format!("limits.{key}")) else { return Ok(None) };
        let number = node.number()?;
        let is_sensible = (0.001..=LARGEST_LIMIT).contains(&number);
        ensure!(is_sensible, node.unexpected(&format!("a number from 0.001 to {LARGEST_LIMIT}")));
        Ok(Some(number))
    }

    /// Every limit but the solution's time. The defaults are those that the format calls typical.
    pub fn limits(&self) -> Result<Settings> {
        let size = |key, default| anyhow::Ok(mebibytes(self.limit(key)?.unwrap_or(default)));
        let seconds =
            |key, default| anyhow::Ok(Duration::from_secs_f64(self.limit(key)?.unwrap_or(default)));
        let passes = self.limit("validation_passes")?.unwrap_or(2.0) as usize;
        Ok(Settings {
            memory_limit: size("memory", 2048.0)?,
            output_limit: size("output", 8.0)?,
            tool_time_limit: seconds("validation_time", 60.0)?,
            compile_time_limit: seconds("compilation_time", 60.0)?,
            passes: if self.is_multi_pass { passes } else { 1 },
            ..Settings::default()
        })
    }

    /// A warning for each stated restriction that is not the one in force.
    pub fn unenforced(&self, settings: &Settings) -> Result<Vec<String>> {
        let (compiler, tool) = (Limits::of_compiler(settings), Limits::of_tool(settings));
        let mut warnings = Vec::new();
        for (key, limit) in [
            ("compilation_memory", compiler.memory),
            ("validation_memory", tool.memory),
            ("validation_output", tool.output),
        ] {
            if let Some(node) = self.get(&format!("limits.{key}"))
                && self.limit(key)?.map(mebibytes) != Some(limit)
            {
                warnings
                    .push(node.error(format!("is not enforced; the limit is {limit}")).to_string());
            }
        }
        if let Some(node) = self.get("allow_file_writing")
            && !node.boolean()?
        {
            let remark = "is not enforced; a solution may write in its own folder";
            warnings.push(node.error(remark).to_string());
        }
        Ok(warnings)
    }

    /// The limit that the package states, here or where DOMjudge and BAPCtools used to keep it.
    pub fn time_limit(&self, files: &Files) -> Result<Option<Duration>> {
        if let Some(seconds) = self.limit("time_limit")? {
            return Ok(Some(Duration::from_secs_f64(seconds)));
        }
        for (file, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
            let text = if files.has(file) { files.text(file)? } else { continue };
            let mut lines = text.lines().filter_map(|line| line.trim().strip_prefix(key));
            let Some(value) = lines.find(|value| !value.is_empty()) else { continue };
            let seconds = value.trim_matches([' ', '\t', '=', '\'', '"']).parse().ok();
            let seconds = seconds.filter(|seconds| (0.001..=LARGEST_LIMIT).contains(seconds));
            let unclear = || format!("{}: expected a time limit in seconds", files.show(file));
            return Ok(Some(Duration::from_secs_f64(seconds.with_context(unclear)?)));
        }
        Ok(None)
    }

    pub fn time_rule(&self) -> Result<TimeRule> {
        let stated = self.limit("time_multipliers.ac_to_time_limit")?;
        let default = if self.version == Version::Legacy { 5.0 } else { 2.0 };
        Ok(TimeRule {
            multiplier: stated.or(self.limit("time_multiplier")?).unwrap_or(default),
            resolution: Duration::from_secs_f64(self.limit("time_resolution")?.unwrap_or(1.0)),
            ..TimeRule::default()
        })
    }

    pub fn time_margin(&self) -> Result<f64> {
        let stated = self.limit("time_multipliers.time_limit_to_tle")?;
        let default = if self.version == Version::Legacy { 2.0 } else { 1.5 };
        Ok(stated.or(self.limit("time_safety_margin")?).unwrap_or(default))
    }

    pub fn validator_flags(&self) -> Result<Args> {
        Args::default().and(self.get("validator_flags"))
    }
}

fn mebibytes(count: f64) -> Bytes {
    Bytes((count * f64::from(1 << 20)) as u64)
}

fn at<'a>(yaml: &'a Node, path: &str) -> Option<&'a Node> {
    path.split('.').try_fold(yaml, |node, key| node.get(key))
}

/// The words at `key`, in one string or in a list, each of which must be `supported`.
fn words(yaml: &Node, key: &str, supported: &str) -> Result<Vec<String>> {
    let mut words = Vec::new();
    for item in yaml.get(key).map_or(&[][..], Node::items) {
        for word in item.text()?.split_whitespace() {
            ensure!(
                supported.split(' ').any(|known| known == word),
                item.error(format!("is {word:?}, which is not supported; these are: {supported}"))
            );
            words.push(word.to_owned());
        }
    }
    Ok(words)
}
