//! A case's files as the programs get them.

use std::borrow::Cow;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result};

use super::judge::Judge;
use crate::base::text::short_path;
use crate::execute::Worker;
use crate::load::cases::clean;

/// A case file as a judge would hold it: itself, or a copy named `name`. A checker or an
/// interactor always gets a copy, since one in the wrong protocol writes to its arguments.
pub fn cleaned<'a>(
    path: &'a Path,
    name: &str,
    judge: &Judge,
    worker: &mut Worker,
) -> Result<Cow<'a, Path>> {
    let is_clean = clean::is_clean_for(judge.settings.comparison.mode, path);
    let is_clean = is_clean.with_context(|| unreadable(path))?;
    if is_clean && judge.checker.is_none() && judge.interactor.is_none() {
        return Ok(path.into());
    }
    let copy = worker.scratch_file(name)?;
    let write = || clean::copy_file(is_clean, File::open(path)?, File::create(&copy)?);
    write().with_context(|| format!("cannot make a clean copy of {}", short_path(path)))?;
    Ok(copy.into())
}

/// The comparison copes with any line ends itself, so only a file with a byte order mark needs
/// a copy.
pub fn to_compare<'a>(path: &'a Path, judge: &Judge, worker: &mut Worker) -> Result<Cow<'a, Path>> {
    let is_marked = || clean::is_marked(&mut BufReader::with_capacity(512, File::open(path)?));
    if is_marked().with_context(|| unreadable(path))? {
        cleaned(path, "answer", judge, worker)
    } else {
        Ok(path.into())
    }
}

fn unreadable(path: &Path) -> String {
    format!("cannot read {}", short_path(path))
}
