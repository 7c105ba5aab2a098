//! What a run leaves on the disk: saved outputs, blessed answers and best scores.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};

use super::event::Entry;
use super::grade::{Graded, Written};
use super::plan::Options;
use super::score::CaseResult;
use crate::base::text::short_path;
use crate::load::bests;
use crate::load::cases::{home_of_expected, store};
use crate::model::{Case, Output, Problem, Ruling, Score, Verdict};

/// Keeps what a solution wrote, where `--save-output` and `--bless` ask for it.
pub fn streams(
    mut graded: Graded,
    written: Written,
    entry: &Entry,
    case: &Case,
    options: &Options,
) -> Graded {
    if let Some(root) = &options.save_output
        && let Err(error) = save_streams(&written, &folder_of(entry, root), case)
    {
        graded.ruling = error.into();
    } else if graded.verdict() == Verdict::Missing
        && let Some(output) = &written.output
    {
        // `--bless` is refused for a package, and by `verify`.
        let can_bless = entry.problem.package.is_none() && entry.solution().declared.is_none();
        if options.bless {
            match bless(output, case) {
                Ok(ruling) => {
                    graded = Graded { ruling, evidence: None, is_blessed: true, ..graded }
                }
                Err(error) => graded.ruling = error.into(),
            }
        } else if can_bless {
            graded.ruling.message += "; --bless would save this one";
        }
    }
    graded
}

fn save_streams(written: &Written, folder: &Path, case: &Case) -> Result<()> {
    let actual = folder.join(format!("{}.actual", case.name));
    match &written.output {
        Some(output) => save(&mut output.open()?, &actual)?,
        // What it said to an interactor is not kept, and an earlier run's file must go.
        None => save(&mut io::empty(), &actual)?,
    }
    // An empty stderr is not worth a file, unless that would leave an earlier run's in place.
    let stderr = folder.join(format!("{}.stderr", case.name));
    if !written.stderr.bytes.is_empty() || stderr.exists() {
        save(&mut &written.stderr.bytes[..], &stderr)?;
    }
    Ok(())
}

/// Makes an output the case's expected one.
fn bless(output: &Output, case: &Case) -> Result<Ruling> {
    let path = home_of_expected(case);
    store::write_new(&path, output.open()?)?;
    Ok(Verdict::Accepted.because(format!("blessed: wrote {}", short_path(&path))))
}

/// `ROOT/PROBLEM`, and below that a folder for each solution if there are several.
fn folder_of(entry: &Entry, root: &Path) -> PathBuf {
    let mut folder = root.join(&entry.problem.name);
    if entry.problem.has_several_solutions() {
        // The name is a path as the user typed it, which must not lead out of the folder.
        let parts = Path::new(&entry.solution().name).components();
        folder.extend(parts.filter(|part| matches!(part, Component::Normal(_))));
    }
    folder
}

fn save(contents: &mut dyn Read, path: &Path) -> Result<()> {
    let mut write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        io::copy(contents, &mut File::create(path)?).map(drop)
    };
    write().with_context(|| format!("cannot write {}", short_path(path)))
}

/// Records the scores that beat the best ones so far.
pub fn bests(problem: &Problem, results: &[CaseResult]) -> Result<()> {
    let score = |result: &CaseResult| {
        result.score.filter(|_| result.verdict == Verdict::Accepted).map(Score::value)
    };
    bests::update(problem, &Vec::from_iter(problem.cases.iter().zip(results.iter().map(score))))
}
