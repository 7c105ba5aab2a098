//! Grades again whatever a saved file affects.

mod changes;
mod dependencies;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result};

use self::changes::Changes;
use self::dependencies::Dependencies;
use crate::base::Cancel;
use crate::compile;
use crate::engine::Event;
use crate::load::workspace::{Member, Workspace};

/// What the command does at each turn of the loop.
pub trait Grader: Sync {
    /// Grades these problems and reports on them, showing the engine's events to `observe` too.
    fn grade(
        &self,
        workspace: &Workspace,
        members: &[&Member],
        cancel: &Cancel,
        observe: &(dyn Fn(&Event) + Sync),
    );
    fn waiting(&self);
    fn changed(&self, path: &Path);
    fn failed(&self, error: &anyhow::Error);
}

/// Watches the named problems, or all, until it is cancelled. It never reacts to `own_files`.
pub fn run(
    names: &[String],
    own_files: Vec<PathBuf>,
    grader: &dyn Grader,
    cancel: &Cancel,
) -> Result<()> {
    let mut workspace = Workspace::find(cancel)?;
    workspace.select(names)?;
    let mut changes = Changes::new(own_files).context("cannot watch for changes")?;
    let mut dependencies = Dependencies::default();
    // The changes that no finished round has seen. This one affects every problem.
    let mut unseen = BTreeSet::from([workspace.root().join("Cargo.toml")]);
    let mut is_loaded = true;
    loop {
        let selected = workspace.select(names).inspect_err(|error| grader.failed(error));
        let mut due = selected.unwrap_or_default();
        dependencies.reset(&workspace, &due);
        changes.follow(&dependencies).context("cannot watch for changes")?;
        due.retain(|member| unseen.iter().any(|path| dependencies.affects(path, &member.name)));

        let (round, observe) = (cancel.child(), changes.observer());
        let regrade = || {
            if is_loaded && !due.is_empty() {
                grader.grade(&workspace, &due, &round, &observe);
            }
            round.check().map(|()| grader.waiting()).is_ok() && is_loaded
        };
        let (has_finished, latest) = thread::scope(|scope| {
            let grading = scope.spawn(regrade);
            let latest = changes.next(&mut dependencies, cancel);
            round.cancel();
            (grading.join().expect("grading does not panic"), latest)
        });
        compile::release_builds();
        if has_finished {
            unseen.clear();
        }
        let latest = latest?;
        latest.first().inspect(|path| grader.changed(path));
        unseen.extend(latest);

        let reloaded = Workspace::find(cancel);
        cancel.check()?;
        is_loaded = reloaded.map(|fresh| workspace = fresh).map_err(|e| grader.failed(&e)).is_ok();
    }
}
