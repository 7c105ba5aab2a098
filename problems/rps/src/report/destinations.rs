//! Where a tournament's reports go. All is checked before the first game is played.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Outcome, csv, html, json, print, print_verbatim, terminal};

#[derive(Clone, Copy)]
pub enum Format {
    Json,
    Csv,
    Html,
}

pub struct Destinations(Vec<(Format, PathBuf)>);

const STDOUT: &str = "-";

impl Destinations {
    /// Refuses a path that cannot be written, or whose writing would destroy somebody's work.
    pub fn check(wanted: &[(Format, &Option<PathBuf>)], inputs: &[&Path]) -> Result<Self> {
        let (mut chosen, mut taken) = (Vec::new(), Vec::new());
        for (format, path) in
            wanted.iter().filter_map(|&(format, path)| Some((format, path.as_ref()?)))
        {
            let context = || format!("cannot write a report to {}", path.display());
            let target = if path == STDOUT {
                path.clone()
            } else {
                vet(path, inputs).with_context(context)?
            };
            ensure!(!taken.contains(&target), "{}: another report goes there", context());
            taken.push(target);
            chosen.push((format, path.clone()));
        }
        Ok(Self(chosen))
    }

    /// Writes each report, and the terminal's unless one has taken stdout. A failure stops none
    /// of the others.
    pub fn write(&self, outcome: &Outcome) -> Result<()> {
        let write_one = |(format, path): &(Format, PathBuf)| {
            let text = match format {
                Format::Json => json::render(outcome),
                Format::Csv => csv::render(outcome),
                Format::Html => html::render(outcome),
            };
            match path == STDOUT {
                true => print_verbatim(text.as_bytes()),
                false => fs::write(path, text)
                    .with_context(|| format!("cannot write {}", path.display())),
            }
        };
        let mut results: Vec<_> = self.0.iter().map(write_one).collect();
        if self.0.iter().all(|(_, path)| path != STDOUT) {
            results.push(print(&terminal::tournament(outcome)));
        }
        results.into_iter().collect()
    }
}

/// Returns the path with its links resolved.
fn vet(path: &Path, inputs: &[&Path]) -> Result<PathBuf> {
    let absolute = std::path::absolute(path)?;
    let folder =
        absolute.parent().unwrap_or(&absolute).canonicalize().context("its folder is missing")?;
    let target =
        path.canonicalize().unwrap_or_else(|_| folder.join(path.file_name().unwrap_or_default()));
    let extension = target.extension().unwrap_or_default().to_ascii_lowercase();
    ensure!(
        extension != "c" && extension != "h" && extension != "cpp",
        "that is the name of a source file"
    );
    let identity = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
    match identity(path) {
        None => drop(tempfile::tempfile_in(folder)?),
        existing => {
            ensure!(
                inputs.iter().all(|input| identity(input) != existing),
                "the tournament reads that file"
            );
            // Opening a pipe would end its reader's input.
            if path.is_file() || path.is_dir() {
                File::options().append(true).open(path)?;
            }
        }
    }
    Ok(target)
}
