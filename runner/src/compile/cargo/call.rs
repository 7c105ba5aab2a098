//! Starts `cargo build` and `cargo clean`, with flags that every cargo from 1.63 on understands.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use cargo_metadata::{Message, PackageId};

use super::folder;
use super::messages::Messages;
use crate::base::trusted::{ToolLine, run_by_line, run_to_end};
use crate::base::{Cancel, environment};
use crate::model::{Profile, Target};

pub struct Cargo<'a> {
    /// The user's workspace. Cargo runs there, so that it finds their configuration and toolchain.
    pub workspace: &'a Path,
    /// The workspace's target folder.
    pub output_folder: &'a Path,
    pub profile: Profile,
    /// A `rustc` to build with, which will later link the libraries without cargo.
    pub linkable_by: Option<&'a Path>,
    /// Whether compiled libraries are shared with the user's own calls of cargo.
    pub shares_libraries: bool,
    pub cancel: &'a Cancel,
    pub on_status: &'a mut dyn FnMut(&str),
    /// False once cargo is known to be older than 1.74, which brought `--keep-going`.
    can_keep_going: bool,
}

/// One of cargo's profiles.
struct CargoProfile {
    name: &'static str,
    /// What it changes in the release profile.
    changes: &'static [&'static str],
}

impl CargoProfile {
    fn of(profile: Profile) -> Self {
        match profile {
            Profile::Release => Self { name: "release", changes: &[] },
            Profile::Checked => Self {
                name: "checked",
                changes: &["overflow-checks=true", "debug-assertions=true", "debug=1"],
            },
            Profile::Debug => Self {
                name: "debugger",
                changes: &[
                    "overflow-checks=true",
                    "debug-assertions=true",
                    "debug=2",
                    "opt-level=0",
                ],
            },
        }
    }
}

impl<'a> Cargo<'a> {
    /// Cargo for the workspace of `target`.
    pub fn new(
        target: &'a Target,
        profile: Profile,
        cancel: &'a Cancel,
        on_status: &'a mut dyn FnMut(&str),
    ) -> Self {
        Self {
            workspace: &target.workspace,
            output_folder: &target.output_folder,
            profile,
            linkable_by: None,
            shares_libraries: true,
            cancel,
            on_status,
            can_keep_going: true,
        }
    }

    /// Builds targets of one workspace. `on_message` gets each message as soon as it is printed.
    pub fn build(
        &mut self,
        targets: &[&Target],
        on_message: &mut dyn FnMut(&Message),
    ) -> Result<Messages> {
        let mut selectors = BTreeSet::new();
        for target in targets {
            let kind = if target.is_example { "example" } else { "bin" };
            selectors.insert(package_flag(&target.package));
            selectors.insert(format!("--{kind}={}", target.name));
        }
        let mut command = self.command("build", &targets[0].workspace);
        command.arg("--message-format=json").args(selectors);
        if self.can_keep_going {
            command.arg("--keep-going");
        }

        let mut messages = Messages::default();
        messages.succeeded = run_by_line(&mut command, self.cancel, |line| match line {
            ToolLine::Stdout(line) => {
                for message in Message::parse_stream(line.as_bytes()).flatten() {
                    on_message(&message);
                    messages.add(message);
                }
            }
            ToolLine::Stderr(line) => {
                (self.on_status)(&line);
                messages.stderr.extend([&line, "\n"]);
            }
        })?;

        if self.can_keep_going && !messages.finished && messages.stderr.contains("--keep-going") {
            self.can_keep_going = false;
            return self.build(targets, on_message);
        }
        Ok(messages)
    }

    /// Removes what was built of `packages`, in the build that gave `messages`.
    pub fn clean(
        &mut self,
        workspace: &Path,
        packages: &BTreeSet<PackageId>,
        messages: &Messages,
    ) -> Result<()> {
        // `cargo clean` does not read `build.target`, so each platform has to be named.
        let files = messages.artifacts.iter().flat_map(|artifact| &artifact.filenames);
        let mut platforms = BTreeSet::from([None]);
        platforms.extend(files.map(|file| self.platform_of(file.as_std_path())));

        for platform in platforms {
            let mut command = self.command("clean", workspace);
            command.args(packages.iter().map(|id| package_flag(&id.repr)));
            command.args(platform.map(|platform| format!("--target={platform}")));
            let output = run_to_end(&mut command, self.cancel, &mut *self.on_status)?;
            ensure!(output.succeeded, "cargo cannot clean:\n{}", output.stderr.trim_end());
        }
        Ok(())
    }

    /// The PLATFORM of `target/PLATFORM/release/…`.
    fn platform_of<'p>(&self, file: &'p Path) -> Option<&'p str> {
        let below_own = file.strip_prefix(folder::of_runner(self.output_folder));
        let mut folders = below_own.or(file.strip_prefix(self.output_folder)).ok()?.iter();
        let (platform, profile) = (folders.next()?, folders.next()?);
        if profile == CargoProfile::of(self.profile).name { platform.to_str() } else { None }
    }

    fn command(&self, subcommand: &str, workspace: &Path) -> Command {
        let mut command = environment::cargo(self.workspace);
        command.arg(subcommand).arg("--manifest-path").arg(workspace.join("Cargo.toml"));

        // Executables go to the runner's own folder, and all else to the usual one. A cargo older
        // than 1.91 does not know the variable, and puts everything in the runner's.
        let own_folder = folder::of_runner(self.output_folder);
        let libraries = if self.shares_libraries { self.output_folder } else { &own_folder };
        command.arg("--target-dir").arg(&own_folder);
        // Cargo would take a brace in that path for the start of a placeholder.
        if !libraries.to_string_lossy().contains(['{', '}']) {
            command.env("CARGO_BUILD_BUILD_DIR", libraries);
        }

        let CargoProfile { name, changes } = CargoProfile::of(self.profile);
        let mut settings = changes.to_vec();
        if self.profile != Profile::Release {
            settings.extend(["inherits='release'", "strip=false"]);
        }
        if let Some(rustc) = self.linkable_by {
            command.env("RUSTC", rustc);
            settings.extend(["lto=false", "panic='unwind'"]);
        }
        command.arg(format!("--profile={name}"));
        command.args(settings.iter().map(|setting| format!("--config=profile.{name}.{setting}")));
        command
    }
}

/// An id is `path+URL#…`, or before 1.77 `NAME VERSION (path+URL)`. Every cargo takes `URL#…`,
/// also when another one gave the id.
fn package_flag(id: &str) -> String {
    let from_old_form = || {
        let (name, rest) = id.split_once(' ')?;
        let (version, url) = rest.strip_suffix(')')?.split_once(" (path+")?;
        Some(format!("{url}#{name}@{version}"))
    };
    let package = from_old_form().unwrap_or_else(|| id.trim_start_matches("path+").to_owned());
    format!("--package={package}")
}
