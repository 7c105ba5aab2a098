//! Reads problem.yaml: the format's version, the kind of problem and its limits.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::arguments::ValidatorArgs;
use super::constants::Constants;
use crate::base::units::Bytes;
use crate::model::{Limits, Settings, TimeRule};
use crate::packages::PackageFiles;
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
}

/// The keys of some map, with spaces between them, by the versions that have them.
pub struct KnownKeys {
    pub both: &'static str,
    pub legacy: &'static str,
    pub current: &'static str,
}

impl KnownKeys {
    pub fn of(&self, version: Version) -> Vec<&'static str> {
        let legacy = if version == Version::Current { "" } else { self.legacy };
        let current = if version == Version::Legacy { "" } else { self.current };
        [self.both, legacy, current].into_iter().flat_map(str::split_whitespace).collect()
    }
}

const TOP: KnownKeys = KnownKeys {
    both: "problem_format_version type name uuid source license rights_owner limits keywords \
           languages",
    legacy: "author source_url validation validator_flags grading",
    current: "version credits embargo_until allow_file_writing constants",
};
const LIMITS: KnownKeys = KnownKeys {
    both: "time_limit memory output code compilation_time compilation_memory validation_time \
           validation_memory validation_output validation_passes",
    legacy: "time_multiplier time_safety_margin",
    current: "time_multipliers time_resolution",
};
/// In seconds or in MiB. A larger number could overflow.
pub const SENSIBLE_LIMITS: RangeInclusive<f64> = 0.001..=1e6;

pub struct Metadata {
    yaml: Node,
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
    pub fn read(files: &mut PackageFiles) -> Result<Self> {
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
        files.report_unknown_keys(&yaml, &TOP.of(version))?;
        for (path, known) in [
            ("limits", LIMITS.of(version)),
            ("limits.time_multipliers", vec!["ac_to_time_limit", "time_limit_to_tle"]),
            ("grading", vec!["objective", "show_test_data_groups"]),
        ] {
            if let Some(map) = at(&yaml, path) {
                files.report_unknown_keys(map, &known)?;
            }
        }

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
        let expected =
            format!("a number from {} to {}", SENSIBLE_LIMITS.start(), SENSIBLE_LIMITS.end());
        ensure!(SENSIBLE_LIMITS.contains(&number), node.unexpected(&expected));
        Ok(Some(number))
    }

    pub fn seconds(&self, key: &str) -> Result<Option<Duration>> {
        Ok(self.limit(key)?.map(Duration::from_secs_f64))
    }

    fn size(&self, key: &str) -> Result<Option<Bytes>> {
        Ok(self.limit(key)?.map(|mib| Bytes((mib * f64::from(1 << 20)) as u64)))
    }

    /// Every limit but the solution's time. The defaults are those that the format calls typical.
    pub fn limits(&self) -> Result<Settings> {
        let minute = Duration::from_secs(60);
        let passes = self.limit("validation_passes")?.unwrap_or(2.0) as usize;
        Ok(Settings {
            memory_limit: self.size("memory")?.unwrap_or(Bytes::mib(2048)),
            output_limit: self.size("output")?.unwrap_or(Bytes::mib(8)),
            tool_time_limit: self.seconds("validation_time")?.unwrap_or(minute),
            compile_time_limit: self.seconds("compilation_time")?.unwrap_or(minute),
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
                && self.size(key)? != Some(limit)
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

    /// Legacy's `grading: {objective: min}`.
    pub fn is_minimised(&self) -> Result<bool> {
        match self.get("grading.objective") {
            Some(objective) => objective.choice(&[("max", false), ("min", true)]),
            None => Ok(false),
        }
    }

    pub fn time_rule(&self) -> Result<TimeRule> {
        let stated = self.limit("time_multipliers.ac_to_time_limit")?;
        let default = if self.version == Version::Legacy { 5.0 } else { 2.0 };
        Ok(TimeRule {
            multiplier: stated.or(self.limit("time_multiplier")?).unwrap_or(default),
            resolution: self.seconds("time_resolution")?.unwrap_or(Duration::from_secs(1)),
            ..TimeRule::default()
        })
    }

    pub fn time_margin(&self) -> Result<f64> {
        let stated = self.limit("time_multipliers.time_limit_to_tle")?;
        let default = if self.version == Version::Legacy { 2.0 } else { 1.5 };
        Ok(stated.or(self.limit("time_safety_margin")?).unwrap_or(default))
    }

    pub fn validator_flags(&self) -> Result<ValidatorArgs> {
        ValidatorArgs::default().and(self.get("validator_flags"))
    }
}

fn at<'a>(yaml: &'a Node, path: &str) -> Option<&'a Node> {
    path.split('.').try_fold(yaml, |node, key| node.get(key))
}

/// The words at `key`, in one string or in a list, each of which must be `supported`.
fn words(yaml: &Node, key: &str, supported: &str) -> Result<Vec<String>> {
    let mut words = Vec::new();
    for item in yaml.get(key).into_iter().flat_map(Node::items) {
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
