//! The one driver of cargo. It builds all the targets of a run, in one call where it can.
//!
//! Cargo decides by modification times what is up to date, so it can be wrong: `mv` brings a source
//! in with an old time, and two workspaces that share a target folder look alike to it. Nothing
//! that it skips is therefore taken on trust.
//!
//! - [`call`] starts cargo, and [`messages`] reads what it says.
//! - [`step`] is one thing that cargo made, [`inputs`] lists what that was made from, and
//!   [`record`] remembers which contents went together.
//! - [`session`] has cargo make again whatever has no such record.
//! - [`folder`] keeps other builds away until [`executable`] has made the copy that is graded.
//! - [`stand_in`] makes a package of a second solution.

mod call;
mod executable;
mod folder;
mod inputs;
mod messages;
mod record;
mod session;
mod stand_in;
mod step;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, BuildScript};

use self::call::Cargo;
use self::messages::Messages;
use self::session::Session;
use super::blame::{is_disk_full, with_short_paths};
use super::outcome::{Blame, Compiled, Failure, rustc_summary};
use crate::base::Cancel;
use crate::base::text::one_line;
use crate::model::{Profile, Program, Target};

/// What became of each target.
#[derive(Default)]
pub struct Built(BTreeMap<Target, Result<Compiled, Failure>>);

impl Built {
    /// A target that [`build`] was asked for.
    pub fn get(&self, target: &Target) -> Result<Compiled, Failure> {
        self.0[target].clone()
    }
}

/// All that cargo made for one target, or found up to date.
pub struct Products {
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
}

/// Builds targets of one workspace, passing cargo's status lines to `on_status`.
pub fn build(
    targets: &BTreeSet<&Target>,
    profile: Profile,
    cancel: &Cancel,
    on_status: &mut dyn FnMut(&str),
) -> Result<Built> {
    let mut built = Built::default();
    let Some(first) = targets.first() else { return Ok(built) };
    let mut session = Session::start(Cargo::new(first, profile, cancel, on_status))?;

    let (other_solutions, own): (Vec<&Target>, _) =
        targets.iter().partition(|target| target.main_file.is_some());
    for round in rounds(&own) {
        settle(&round, &mut session, &mut built)?;
    }
    for target in other_solutions {
        let stand_in = stand_in::for_target(target)?;
        settle(&[&stand_in], &mut session, &mut built)?;
        built.0.insert(target.clone(), built.get(&stand_in));
    }
    Ok(built)
}

/// Builds a target in the release profile. With `linkable_by`, that `rustc` builds it, and in such
/// a way that it can link the libraries without cargo.
pub fn products(target: &Target, linkable_by: Option<&Path>, cancel: &Cancel) -> Result<Products> {
    let mut ignore_status = |_: &str| {};
    let mut cargo = Cargo::new(target, Profile::Release, cancel, &mut ignore_status);
    cargo.linkable_by = linkable_by;
    let mut session = Session::start(cargo)?;

    let target = stand_in::for_target(target)?;
    let messages = session.build(&[&target])?;
    let errors = messages.why_not_built(&target);
    ensure!(messages.succeeded, "{} does not compile:\n{}", target.name, errors.trim_end());
    Ok(Products { artifacts: messages.artifacts, scripts: messages.scripts })
}

/// Builds until each target has an executable or a reason of its own to have none. A package
/// that cargo refuses, or the first error under an old cargo, must not take the others with it.
fn settle(targets: &[&Target], session: &mut Session, built: &mut Built) -> Result<()> {
    let messages = session.build(targets)?;
    if messages.succeeded {
        for &target in targets {
            built.0.insert(target.clone(), Ok(compiled(target, &messages, session)?));
        }
        return Ok(());
    }
    ensure!(
        !messages.blames_the_workspace(),
        "cargo cannot build:\n{}",
        messages.stderr.trim_end()
    );

    // Cargo lists an executable's sources only when a whole call succeeds, so even the targets
    // that it did build are asked for again.
    let mut unsettled = Vec::new();
    for &target in targets {
        if targets.len() == 1 || !messages.said_of(target, DiagnosticLevel::Error).is_empty() {
            built.0.insert(target.clone(), Err(failure(target, &messages)));
        } else {
            unsettled.push(target);
        }
    }
    // If no target was blamed, halving finds the one at fault.
    let is_any_blamed = unsettled.len() < targets.len();
    let part_size = if is_any_blamed { targets.len() } else { targets.len().div_ceil(2) };
    for part in unsettled.chunks(part_size) {
        settle(part, session, built)?;
    }
    Ok(())
}

fn compiled(target: &Target, messages: &Messages, session: &Session) -> Result<Compiled> {
    let artifact = messages.artifact_of(target)?;
    let mut program = Program::new(executable::private_copy(artifact, target, session)?);
    if session.profile() != Profile::Release {
        program = program.with_env("RUST_BACKTRACE", "1");
    }
    // Someone who looks for the crate's executable in the usual place wants the crate's own.
    if target.main_file.is_none() {
        executable::put_in_usual_place(artifact, target);
    }
    let mut inputs = inputs::of_artifact(artifact, &target.workspace).unwrap_or_default();
    inputs.extend(target.folders.iter().cloned());
    let warnings = as_shown(messages.said_of(target, DiagnosticLevel::Warning), target);
    Ok(Compiled { program, warnings, inputs })
}

/// A second solution lies outside its stand-in, so the compiler names it by its whole path.
fn as_shown(log: String, target: &Target) -> String {
    if target.main_file.is_some() { with_short_paths(&log) } else { log }
}

fn failure(target: &Target, messages: &Messages) -> Failure {
    let mut inputs = target.folders.clone();
    inputs.extend(target.main_file.clone());
    inputs.extend(messages.files_with_errors().map(|file| target.workspace.join(file)));

    let log = as_shown(messages.why_not_built(target), target);
    let is_machines = messages.lacks_linker() || is_disk_full(&log, &target.output_folder);
    let blame = if is_machines { Blame::Machine } else { Blame::Source };
    Failure { blame, summary: one_line(rustc_summary(&log).as_bytes()), log, inputs }
}

/// Targets of one name overwrite each other's file, so their crates are built in separate
/// rounds. Without such a clash there is one round.
fn rounds<'a>(targets: &[&'a Target]) -> Vec<Vec<&'a Target>> {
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
