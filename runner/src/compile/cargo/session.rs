//! Has cargo build until every step is known to come from the present sources.
//!
//! A step is known to if this session saw cargo do it, or if its record says so. The package of
//! any other step is cleaned and built again.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use blake3::Hash;
use cargo_metadata::{Artifact, Message, PackageId};

use super::call::Cargo;
use super::folder::Turn;
use super::messages::{Messages, is_local};
use super::record::StepRecord;
use super::step::{Stamper, Step, StepStamp};
use crate::base::stamp::BuildStart;
use crate::model::{Profile, Target};

/// After a clean, another cargo may build the package before ours does, and then we have not seen
/// it done. So the last attempts are made in a folder that no other cargo uses.
const SHARED_ATTEMPTS: usize = 2;
const ALL_ATTEMPTS: usize = 4;

pub struct Session<'a> {
    cargo: Cargo<'a>,
    _turn: Turn,
    started: BuildStart,
    /// The hashes of what cargo has made in this session.
    seen_made: HashSet<Hash>,
    /// For each executable, the hash that it had when cargo last announced it.
    executables: HashMap<PathBuf, Option<Hash>>,
}

/// What the records say of the steps of one call.
#[derive(Default)]
struct Audit {
    /// The packages with a step that may come from other sources.
    doubtful: BTreeSet<PackageId>,
    /// The steps that this session saw done, and that their records lack.
    unrecorded: Vec<(StepRecord, StepStamp)>,
}

impl<'a> Session<'a> {
    pub fn start(cargo: Cargo<'a>) -> Result<Self> {
        let turn = Turn::wait(cargo.output_folder, cargo.cancel, cargo.on_status)?;
        Ok(Self {
            cargo,
            _turn: turn,
            started: BuildStart::without_waiting(),
            seen_made: HashSet::new(),
            executables: HashMap::new(),
        })
    }

    pub fn profile(&self) -> Profile {
        self.cargo.profile
    }

    /// `None` if the artifact has no executable that could be read.
    pub fn hash_of_executable(&self, artifact: &Artifact) -> Option<Hash> {
        *self.executables.get(artifact.executable.as_ref()?.as_std_path())?
    }

    /// Builds targets of one workspace. Their executables count only if the whole call succeeded.
    pub fn build(&mut self, targets: &[&Target]) -> Result<Messages> {
        let workspace = &targets[0].workspace;
        for attempt in 0..ALL_ATTEMPTS {
            self.cargo.shares_libraries = attempt < SHARED_ATTEMPTS;
            let (messages, steps) = self.call_cargo(targets)?;
            let audit = self.audit(&steps, workspace);
            if audit.doubtful.is_empty() {
                self.record(audit.unrecorded)?;
                return Ok(messages);
            }
            self.cargo.clean(workspace, &audit.doubtful, &messages)?;
        }
        bail!("cargo takes a build for up to date even after cleaning it; run `cargo clean`")
    }

    /// Builds once, and returns the steps that need to be checked.
    fn call_cargo(&mut self, targets: &[&Target]) -> Result<(Messages, Vec<Step>)> {
        // A library is hashed as soon as it is announced: cargo still holds its own lock then.
        let mut steps: Vec<Step> = Vec::new();
        let started = self.started;
        let messages = self.cargo.build(targets, &mut |message| match message {
            Message::CompilerArtifact(artifact) if is_local(&artifact.package_id) => {
                steps.push(Step::of_artifact(artifact));
            }
            Message::BuildScriptExecuted(script) => {
                // A package's first step is to compile its script.
                if let Some(compiled) = steps.iter().find(|step| step.package == script.package_id)
                {
                    steps.push(Step::of_script(script, compiled, started));
                }
            }
            _ => {}
        })?;
        self.seen_made.extend(steps.iter().filter(|step| step.is_new).filter_map(|step| step.made));
        for step in &steps {
            if let Some(executable) = step.executable() {
                self.executables.insert(executable.to_owned(), step.made);
            }
        }
        if !messages.succeeded {
            steps.retain(|step| step.executable().is_none());
        }
        Ok((messages, steps))
    }

    fn audit(&self, steps: &[Step], workspace: &Path) -> Audit {
        let mut audit = Audit::default();
        let mut stamper = Stamper::new(workspace, self.cargo.output_folder);
        for step in steps {
            let record = StepRecord::read(step, self.cargo.output_folder);
            let was_seen = step.made.is_some_and(|made| self.seen_made.contains(&made));
            match stamper.stamp(step) {
                Some(stamp) if record.has(stamp.digest) => {}
                Some(stamp) if was_seen => audit.unrecorded.push((record, stamp)),
                // It is right for this run, and without a record the next builds it again.
                None if was_seen => {}
                _ => {
                    audit.doubtful.insert(step.package.clone());
                }
            }
        }
        audit
    }

    /// A stamp is taken after the compiler has read the files, so it is what the compiler read only
    /// if they have not changed since the build began. If one has, the next run builds again.
    fn record(&self, steps: Vec<(StepRecord, StepStamp)>) -> Result<()> {
        let is_as_read = |file: &Path| {
            let is_made_by_the_build = file.starts_with(self.cargo.output_folder);
            is_made_by_the_build || !self.started.has_changed(file)
        };
        for (record, stamp) in steps {
            if stamp.inputs.iter().all(|file| is_as_read(file)) {
                record.add(stamp.digest).context("cannot record what cargo built")?;
            }
        }
        Ok(())
    }
}
