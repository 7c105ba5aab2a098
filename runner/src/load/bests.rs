//! The best score so far on each case of a problem with an objective.
//!
//! They lie beside the problem's settings, a line for each case: its score, a hash of its input,
//! and its name. A best is kept until its case has another input, even while the case is absent.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::cases::clean;
use crate::base::text::{short_path, visible};
use crate::base::{draft, stable_hash};
use crate::model::{Case, Objective, Problem};

const HEADER: &str = "# The best score on each case, a hash of that case's input, and its name.";

#[derive(Clone, Copy, PartialEq)]
struct Best {
    score: f64,
    /// The hash of the input that it was earned on.
    input: u64,
}

/// By the name of the case.
type Bests = BTreeMap<String, Best>;

/// Their place in a problem's `folder`, which the problem shares if it has a `short_name`. The file
/// is named by the objective, so that scores to be lowered are never compared with ones to be raised.
pub fn path(folder: &Path, short_name: Option<&str>, objective: Objective) -> PathBuf {
    let file = match objective {
        Objective::Max => "highest-scores.txt",
        Objective::Min => "lowest-scores.txt",
    };
    match short_name {
        Some(name) => folder.join(format!("{name}-{file}")),
        None => folder.join(file),
    }
}

/// Gives each case its best.
pub fn read(problem: &mut Problem) -> Result<()> {
    let Some(path) = &problem.bests_file else { return Ok(()) };
    let bests = parse(path)?;
    for case in &mut problem.cases {
        if let Some(best) = bests.get(&visible(&case.name))
            && hash(&case.input).is_ok_and(|input| input == best.input)
        {
            case.best = Some(best.score);
        }
    }
    Ok(())
}

/// Keeps the scores that are better than those in the file. A case with no score keeps its best.
pub fn update(problem: &Problem, scores: &[(&Case, Option<f64>)]) -> Result<()> {
    let (Some(path), Some(objective)) = (&problem.bests_file, problem.settings.objective) else {
        return Ok(());
    };
    // Another runner, such as another shard, may have written the file since it was read.
    let _turn = wait_for_turn(problem);
    let old = parse(path)?;
    let mut bests = old.clone();
    for &(case, score) in scores {
        let Ok(input) = hash(&case.input) else { continue };
        let name = visible(&case.name);
        if bests.get(&name).is_some_and(|best| best.input != input) {
            bests.remove(&name);
        }
        if let Some(score) = score
            && bests.get(&name).is_none_or(|best| objective.is_better(score, best.score))
        {
            bests.insert(name, Best { score, input });
        }
    }
    if bests == old {
        return Ok(());
    }
    write(path, &bests).with_context(|| format!("cannot write {}", short_path(path)))
}

/// The file of bests is replaced whole, so it cannot carry a lock. The manifest does, or its folder
/// where it is a `judge.toml` that nobody has written.
fn wait_for_turn(problem: &Problem) -> Option<File> {
    let manifest = problem.manifest.as_deref()?;
    let lock = File::open(manifest).or_else(|_| File::open(manifest.with_file_name(""))).ok()?;
    lock.lock().ok()?;
    Some(lock)
}

fn parse(path: &Path) -> Result<Bests> {
    let text = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Bests::new()),
        bytes => bytes.and_then(|bytes| clean::text(&bytes)),
    };
    let text = text.with_context(|| format!("cannot read {}", short_path(path)))?;
    let mut bests = Bests::new();
    for (number, line) in (1..).zip(text.split(['\n', '\r']).map(str::trim)) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let (name, best) = parse_line(line)
            .with_context(|| format!("{}:{number}: expected SCORE HASH CASE", short_path(path)))?;
        bests.insert(name.to_owned(), best);
    }
    Ok(bests)
}

fn parse_line(line: &str) -> Option<(&str, Best)> {
    let (score, rest) = line.split_once(char::is_whitespace)?;
    let (input, name) = rest.trim_start().split_once(char::is_whitespace)?;
    let score = score.parse().ok().filter(|score: &f64| score.is_finite())?;
    let input = u64::from_str_radix(input, 16).ok()?;
    Some((name.trim_start(), Best { score, input }))
}

fn write(path: &Path, bests: &Bests) -> io::Result<()> {
    let mut text = format!("{HEADER}\n");
    for (name, Best { score, input }) in bests {
        text += &format!("{score} {input:016x} {name}\n");
    }
    draft::replace(path, &mut text.as_bytes())
}

/// Line ends that git converts do not count.
fn hash(input: &Path) -> io::Result<u64> {
    let mut file = BufReader::new(File::open(input)?);
    let mut hash = stable_hash::EMPTY;
    loop {
        let bytes = file.fill_buf()?;
        if bytes.is_empty() {
            return Ok(hash);
        }
        hash = stable_hash::extend(hash, bytes.iter().filter(|&&byte| byte != b'\r'));
        let length = bytes.len();
        file.consume(length);
    }
}
