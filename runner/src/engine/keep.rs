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
use crate::model::{Case, Problem, Score, Verdict};

/// Keeps what a solution wrote, where `--save-output` and `--bless` ask for it.
pub fn streams(
    mut graded: Graded,
    written: Written,
    entry: &Entry,
    case: &Case,
    options: &Options,
) -> Graded {
    let mut keep = || -> Result<()> {
        if let Some(folder) = &options.save_output {
            let path = |kind| folder_of(entry, folder).join(format!("{}.{kind}", case.name));
            match &written.output {
                Some(output) => save(&mut output.open()?, &path("actual"))?,
                // What it said to an interactor is not kept, and an earlier run's file must go.
                None => save(&mut io::empty(), &path("actual"))?,
            }
            // An empty one is not worth a file, unless that would leave an earlier run's in place.
            if !written.stderr.bytes.is_empty() || path("stderr").exists() {
                save(&mut &written.stderr.bytes[..], &path("stderr"))?;
            }
        }
        if let Some(output) = written.output.as_ref().filter(|_| options.bless)
            && graded.verdict() == Verdict::Missing
        {
            let path = home_of_expected(case);
            store::write_new(&path, output.open()?)?;
            let message = format!("blessed: wrote {}", short_path(&path));
            graded.ruling = Verdict::Accepted.because(message);
            (graded.evidence, graded.is_blessed) = (None, true);
        }
        Ok(())
    };
    if let Err(error) = keep() {
        graded.ruling = error.into();
    }
    graded
}

/// `ROOT/PROBLEM`, and below that a folder for each solution if there are several.
fn folder_of(entry: &Entry, root: &Path) -> PathBuf {
    let is_one_of_many = entry.problem.has_several_solutions();
    let name = Path::new(if is_one_of_many { &*entry.solution().name } else { "" });
    let parts = name.components().filter(|part| matches!(part, Component::Normal(_)));
    root.join(&entry.problem.name).join(PathBuf::from_iter(parts))
}

fn save(contents: &mut dyn Read, path: &Path) -> Result<()> {
    let mut write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        io::copy(contents, &mut File::create(path)?).map(drop)
    };
    write().with_context(|| format!("cannot write {}", short_path(path)))
}

pub fn bests(problem: &Problem, results: &[CaseResult]) -> Result<()> {
    let score = |result: &CaseResult| {
        result.score.filter(|_| result.verdict == Verdict::Accepted).map(Score::value)
    };
    bests::update(problem, &Vec::from_iter(problem.cases.iter().zip(results.iter().map(score))))
}
