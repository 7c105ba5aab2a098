//! Grades again whatever a saved file affects.
//!
//! Each round grades on a thread of its own, while this one waits for a save. A save cancels the
//! round if that is still going, and starts the next.

mod changes;
mod dependencies;
mod scope;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result};

use self::changes::Changes;
use self::dependencies::Dependencies;
pub use self::scope::{Scope, WatchedProblem};
use crate::base::Cancel;
use crate::compile;
use crate::engine::Event;

/// A command that can be watched.
pub trait Grader: Sync {
    /// What it keeps from a survey for the round that follows.
    type Surveyed: Sync;

    /// Finds out what there is to grade. This is done before each round.
    fn survey(&self, cancel: &Cancel) -> Result<(Self::Surveyed, Scope)>;

    /// Grades the problems that are `due` and reports on them, showing each event to `observe` too.
    fn grade(
        &self,
        surveyed: &Self::Surveyed,
        due: &[String],
        cancel: &Cancel,
        observe: &(dyn Fn(&Event) + Sync),
    ) -> Result<()>;
}

/// What the user is to be told between rounds.
pub enum Notice<'a> {
    Waiting,
    Changed(&'a Path),
    Failed(&'a anyhow::Error),
}

/// Watches until it is cancelled. It never reacts to `own_files`.
pub fn run(
    grader: &impl Grader,
    own_files: Vec<PathBuf>,
    tell: &(dyn Fn(Notice) + Sync),
    cancel: &Cancel,
) -> Result<()> {
    let (mut surveyed, scope) = grader.survey(cancel)?;
    let mut changes = Changes::new(own_files).context("cannot watch for changes")?;
    let mut dependencies = Dependencies::default();
    dependencies.reset(scope);
    // The problems that no finished round has graded since they last changed.
    let mut pending = BTreeSet::from_iter(dependencies.all_names());
    let mut is_surveyed = true;
    loop {
        changes.follow(&dependencies).context("cannot watch for changes")?;
        let due = if is_surveyed { Vec::from_iter(pending.iter().cloned()) } else { Vec::new() };
        let (round, observe) = (cancel.child(), changes.observer());
        let grade_round = || {
            let graded = match due.is_empty() {
                true => Ok(()),
                false => grader.grade(&surveyed, &due, &round, &observe),
            };
            let has_finished = round.check().is_ok();
            if has_finished {
                if let Err(error) = &graded {
                    tell(Notice::Failed(error));
                }
                tell(Notice::Waiting);
            }
            has_finished
        };
        let (has_finished, saved) = thread::scope(|threads| {
            let grading = threads.spawn(grade_round);
            let saved = changes.next(&mut dependencies, cancel);
            round.cancel();
            (grading.join().expect("grading does not panic"), saved)
        });
        compile::release_builds();
        let saved = saved?;
        if has_finished && is_surveyed {
            pending.clear();
        }
        if let Some(path) = saved.first() {
            tell(Notice::Changed(path));
        }

        let survey = grader.survey(cancel);
        cancel.check()?;
        is_surveyed = survey.is_ok();
        let known = dependencies.all_names();
        match survey {
            Ok((fresh, scope)) => {
                surveyed = fresh;
                dependencies.reset(scope);
            }
            Err(error) => tell(Notice::Failed(&error)),
        }
        let names = dependencies.all_names();
        pending.extend(dependencies.affected_by(&saved));
        pending.extend(names.iter().filter(|name| !known.contains(name)).cloned());
        pending.retain(|name| names.contains(name));
    }
}
