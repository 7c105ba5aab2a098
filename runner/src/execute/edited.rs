//! Keeps an edit during a long run from changing the program that is graded.

use std::borrow::Cow;

use anyhow::{Result, anyhow};

use crate::model::Job;

/// Whether the program's own files have changed since it was made ready.
pub fn is_edited(job: &Job) -> bool {
    job.program.snapshot.as_ref().is_some_and(|snapshot| !snapshot.can_run_in_place())
}

/// The job itself or, after an edit, one that runs copies of the program's files as they were.
/// Nothing can edit those, so that job has no snapshot.
pub fn as_it_was(job: &Job) -> Result<Cow<'_, Job>> {
    let snapshot = match &job.program.snapshot {
        Some(snapshot) if !snapshot.can_run_in_place() => snapshot,
        _ => return Ok(Cow::Borrowed(job)),
    };
    let folder =
        snapshot.folder().map_err(|error| anyhow!("cannot copy the program as it was: {error}"))?;
    let mut job = job.clone();
    let program = &mut job.program;
    program.snapshot = None;
    for word in [&mut program.path].into_iter().chain(&mut program.args) {
        if let Some(name) = snapshot.name_of_copy(word.as_ref()) {
            *word = folder.join(name).into();
        }
    }
    if let Some(sandbox) = &mut program.sandbox {
        sandbox.readable.push(folder.to_owned());
    }
    Ok(Cow::Owned(job))
}
