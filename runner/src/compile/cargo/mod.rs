//! Builds every target that a run needs, with one call of cargo where that can be done.

mod call;
mod inputs;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use self::call::{Cargo, Outcome};
use super::outcome::{Compiled, Failure};
use crate::base::Cancel;
use crate::model::{Profile, Program, Target};

/// What cargo says before it builds anything, when one package is at fault and not the workspace.
const REFUSALS: [&str; 3] = ["requires the features", "requires rustc", "is not supported by"];

/// What became of each target.
#[derive(Default)]
pub struct Built(BTreeMap<Target, Result<Compiled, Failure>>);

impl Built {
    /// A target that [`build`] was asked for.
    pub fn get(&self, target: &Target) -> Result<Compiled, Failure> {
        self.0[target].clone()
    }
}

/// Builds targets of one workspace, passing cargo's status lines to `on_status`.
pub fn build(
    targets: &BTreeSet<&Target>,
    profile: Profile,
    cancel: &Cancel,
    on_status: &mut dyn FnMut(&str),
) -> Result<Built> {
    let mut cargo = Cargo { profile, cancel, on_status, keeps_going: true };
    let (mut built, rounds) = (Built::default(), rounds(targets));
    for round in &rounds {
        settle(round, &mut cargo, &mut built)?;
        for &target in round.iter().filter(|_| rounds.len() > 1) {
            if let Some(Ok(compiled)) = built.0.get_mut(target) {
                compiled.program.path = set_aside(compiled.program.path.as_ref(), target)?.into();
            }
        }
    }
    Ok(built)
}

/// Builds until each target has an executable or a reason of its own to have none. A package
/// that cargo refuses, or the first error under an old cargo, must not take the others with it.
fn settle(targets: &[&Target], cargo: &mut Cargo, built: &mut Built) -> Result<()> {
    let outcome = up_to_date(targets, cargo)?;
    let is_refusal = REFUSALS.iter().any(|words| outcome.stderr.contains(words));
    ensure!(outcome.finished || is_refusal, "cargo cannot build:\n{}", outcome.stderr.trim_end());

    let mut left = Vec::new();
    for &target in targets {
        // Only cargo's word counts: a failed build leaves the old executable in place.
        let result = match (outcome.executable(target), outcome.said_of(target, "error")) {
            (Some(path), _) => Ok(compiled(path, target, &outcome, cargo.profile)),
            (None, log) if !log.is_empty() => Err(failure(log, target, &outcome)),
            (None, _) if targets.len() == 1 => {
                let log = &outcome.stderr[outcome.stderr.find("error").unwrap_or(0)..];
                Err(failure(log.to_owned(), target, &outcome))
            }
            (None, _) => {
                left.push(target);
                continue;
            }
        };
        built.0.insert(target.clone(), result);
    }
    let most = if left.len() < targets.len() { targets.len() } else { left.len().div_ceil(2) };
    left.chunks(most).try_for_each(|part| settle(part, cargo, built))
}

/// Builds, and builds again what cargo wrongly took for up to date.
fn up_to_date(targets: &[&Target], cargo: &mut Cargo) -> Result<Outcome> {
    let stale = |outcome: &Outcome| {
        let is_stale = |made: &&call::Artifact| inputs::is_stale(made, &targets[0].workspace);
        Vec::from_iter(outcome.artifacts.iter().filter(is_stale).cloned())
    };
    let outcome = cargo.build(targets)?;
    let artifacts = stale(&outcome);
    if artifacts.is_empty() {
        return Ok(outcome);
    }
    cargo.clean(&artifacts, &outcome, targets[0])?;
    let outcome = cargo.build(targets)?;
    ensure!(
        stale(&outcome).is_empty(),
        "a source was replaced by an older file, and cargo does not see it; run `cargo clean`"
    );
    Ok(outcome)
}

fn compiled(executable: &Path, target: &Target, outcome: &Outcome, profile: Profile) -> Compiled {
    let program = match profile {
        Profile::Release => Program::new(executable),
        _ => Program::new(executable).with_env("RUST_BACKTRACE", "1"),
    };
    let inputs = [inputs::recorded(executable, &target.workspace), target.folders.clone()].concat();
    Compiled { program, warnings: outcome.said_of(target, "warning"), inputs }
}

fn failure(log: String, target: &Target, outcome: &Outcome) -> Failure {
    let blamed = outcome.files_with_errors().map(|file| target.workspace.join(file));
    Failure { inputs: blamed.chain(target.folders.clone()).collect(), ..Failure::of_rustc(log) }
}

/// Targets of one name overwrite each other's file, so their crates are built in separate
/// rounds. Without such a clash there is one round.
fn rounds<'a>(targets: &BTreeSet<&'a Target>) -> Vec<Vec<&'a Target>> {
    let clash = |a: &Target, b: &Target| {
        a.package != b.package && (a.siblings.contains(&b.name) || b.siblings.contains(&a.name))
    };
    let mut rounds: Vec<Vec<&Target>> = Vec::new();
    for &target in targets {
        match rounds.iter_mut().find(|round| !round.iter().any(|other| clash(target, other))) {
            Some(round) => round.push(target),
            None => rounds.push(vec![target]),
        }
    }
    rounds
}

/// Links an executable to a name that a later round will not overwrite.
fn set_aside(executable: &Path, target: &Target) -> Result<PathBuf> {
    let package = target.manifest.strip_prefix(&target.workspace)?.with_file_name("");
    let folder = executable.with_file_name(".by-package").join(package);
    let kept = folder.join(executable.file_name().unwrap_or_default());
    fs::create_dir_all(folder)?;
    let _ = fs::remove_file(&kept);
    fs::hard_link(executable, &kept).or_else(|_| fs::copy(executable, &kept).map(drop))?;
    Ok(kept)
}
