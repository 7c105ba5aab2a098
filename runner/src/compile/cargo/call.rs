//! One call of cargo, and what it reports. Every cargo from 1.63 on understands these.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::base::Cancel;
use crate::base::environment::cargo;
use crate::base::trusted::run_to_end;
use crate::model::{Profile, Target};

pub struct Cargo<'a> {
    pub profile: Profile,
    pub cancel: &'a Cancel,
    pub on_status: &'a mut dyn FnMut(&str),
    /// Until it is known to be older than 1.74, which brought `--keep-going`.
    pub keeps_going: bool,
}

#[derive(Default)]
pub struct Outcome {
    pub artifacts: Vec<Artifact>,
    diagnostics: Vec<Value>,
    /// Cargo got as far as compiling.
    pub finished: bool,
    pub stderr: String,
}

#[derive(Clone)]
pub struct Artifact {
    pub package: String,
    pub file: PathBuf,
    /// Cargo did not build it again.
    pub is_fresh: bool,
    message: Value,
}

impl Artifact {
    /// Whether its package is given by a path, and so has sources that can change.
    pub fn is_local(&self) -> bool {
        self.package.contains("path+")
    }
}

/// The name of a profile, and what it changes in the release profile.
fn definition(profile: Profile) -> (&'static str, &'static [&'static str]) {
    match profile {
        Profile::Release => ("release", &[]),
        Profile::Checked => {
            ("checked", &["overflow-checks=true", "debug-assertions=true", "debug=1"])
        }
        Profile::Debug => (
            "debugger",
            &["overflow-checks=true", "debug-assertions=true", "debug=2", "opt-level=0"],
        ),
    }
}

impl Cargo<'_> {
    pub fn build(&mut self, targets: &[&Target]) -> Result<Outcome> {
        let selectors = targets.iter().flat_map(|target| {
            let kind = if target.is_example { "example" } else { "bin" };
            [package_flag(&target.package), format!("--{kind}={}", target.name)]
        });
        let mut command = cargo(&targets[0].workspace);
        command.args(["build", "--message-format=json"]).args(self.profile_flags());
        command.args(self.keeps_going.then_some("--keep-going"));
        command.args(BTreeSet::from_iter(selectors));
        let output = run_to_end(&mut command, self.cancel, &mut *self.on_status)?;
        let outcome = Outcome { stderr: output.stderr, ..Outcome::parse(&output.stdout) };
        if self.keeps_going && !outcome.finished && outcome.stderr.contains("--keep-going") {
            self.keeps_going = false;
            return self.build(targets);
        }
        Ok(outcome)
    }

    /// Removes what was built of the packages of `stale`, and of those with a build script.
    pub fn clean(&mut self, stale: &[Artifact], outcome: &Outcome, any: &Target) -> Result<()> {
        // `cargo clean` does not read `build.target`, which shows in the paths of the artifacts.
        let platform = |made: &Artifact| {
            let mut folders = made.file.strip_prefix(&any.output_folder).ok()?.iter();
            let (first, second) = (folders.next()?.to_str()?, folders.next()?);
            (second == definition(self.profile).0).then(|| format!("--target={first}"))
        };
        // Only an executable's record lists what the build scripts behind it have read.
        let scripts = outcome
            .artifacts
            .iter()
            .filter(|made| made.is_local() && made.message["target"]["kind"][0] == "custom-build");
        let packages = stale.iter().chain(scripts).map(|made| package_flag(&made.package));
        let packages = BTreeSet::from_iter(packages);
        let platforms = BTreeSet::from_iter(outcome.artifacts.iter().map(platform).chain([None]));
        for platform in platforms {
            let mut command = cargo(&any.workspace);
            command.arg("clean").args(self.profile_flags()).args(platform);
            command.args(&packages);
            let output = run_to_end(&mut command, self.cancel, &mut *self.on_status)?;
            ensure!(output.succeeded, "cargo cannot clean:\n{}", output.stderr.trim_end());
        }
        Ok(())
    }

    fn profile_flags(&self) -> Vec<String> {
        let (name, changes) = definition(self.profile);
        let inherited =
            ["inherits='release'", "strip=false"].iter().filter(|_| !changes.is_empty());
        let config = inherited.chain(changes).map(|key| format!("--config=profile.{name}.{key}"));
        [format!("--profile={name}")].into_iter().chain(config).collect()
    }
}

/// An id is `path+URL#…`, or before 1.77 `NAME VERSION (path+URL)`. Every cargo takes `URL#…`,
/// also when another one gave the id.
fn package_flag(id: &str) -> String {
    let old_form = || {
        let (name, rest) = id.split_once(' ')?;
        let (version, url) = rest.strip_suffix(')')?.split_once(" (path+")?;
        Some(format!("{url}#{name}@{version}"))
    };
    format!("--package={}", old_form().as_deref().unwrap_or(id.trim_start_matches("path+")))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn is_about(message: &Value, target: &Target) -> bool {
    let kind = if target.is_example { "example" } else { "bin" };
    Path::new(text(&message["manifest_path"])) == target.manifest
        && message["target"]["name"] == *target.name
        && message["target"]["kind"][0] == kind
}

impl Outcome {
    fn parse(messages: &str) -> Self {
        let mut outcome = Self::default();
        for message in messages.lines().flat_map(serde_json::from_str::<Value>) {
            match text(&message["reason"]) {
                "compiler-artifact" => outcome.artifacts.push(Artifact {
                    package: text(&message["package_id"]).to_owned(),
                    file: text(&message["filenames"][0]).into(),
                    is_fresh: message["fresh"] == true,
                    message,
                }),
                "compiler-message" => outcome.diagnostics.push(message),
                "build-finished" => outcome.finished = true,
                _ => {}
            }
        }
        outcome
    }

    pub fn executable(&self, target: &Target) -> Option<&Path> {
        let made = self.artifacts.iter().find(|made| is_about(&made.message, target))?;
        made.message["executable"].as_str().map(Path::new)
    }

    fn at_level(&self, level: &str) -> impl Iterator<Item = &Value> {
        self.diagnostics
            .iter()
            .filter(move |said| text(&said["message"]["level"]).starts_with(level))
    }

    /// The errors or the warnings of a target, and of the libraries that it has by path.
    pub fn said_of(&self, target: &Target, level: &str) -> String {
        let concerns_it = |said: &&Value| {
            let (kind, root) = (&said["target"]["kind"][0], text(&said["target"]["src_path"]));
            let is_used =
                || target.folders.iter().any(|folder| Path::new(root).starts_with(folder));
            is_about(said, target) || (kind != "bin" && kind != "example" && is_used())
        };
        let concerning = self.at_level(level).filter(concerns_it);
        concerning.map(|said| text(&said["message"]["rendered"])).collect()
    }

    /// The files that errors point at, from the workspace's root.
    pub fn files_with_errors(&self) -> impl Iterator<Item = &str> {
        let spans = self.at_level("error").filter_map(|said| said["message"]["spans"].as_array());
        spans.flatten().map(|span| text(&span["file_name"]))
    }
}
