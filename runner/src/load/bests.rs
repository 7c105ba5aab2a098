//! The best score so far on each case of a problem with an objective.
//!
//! They lie beside the manifest, a line for each case: its score, a hash of its input, and its
//! name. A score whose case has another input now, or none, is dropped.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::base::text::{short_path, visible};
use crate::base::{draft, stable_hash};
use crate::model::{Case, Objective, Problem};

const HEADER: &str = "# The best score on each case, a hash of that case's input, and its name.";

/// By the name of the case: the score, and the hash of the input that it was earned on.
type Bests = BTreeMap<String, (f64, u64)>;

/// The file of a problem that keeps its bests. It is named by the objective, so that scores to
/// be lowered are never compared with scores to be raised.
pub fn file_of(problem: &Problem) -> Option<(PathBuf, Objective)> {
    let objective = problem.settings.objective?;
    let manifest = problem.manifest.as_deref().filter(|path| path.ends_with("Cargo.toml"))?;
    // A crate may hold several problems, named `CRATE/BINARY`.
    let is_whole_crate = manifest.parent()?.ends_with(&problem.name);
    let own = problem.name.rsplit_once('/').filter(|_| !is_whole_crate);
    let prefix = own.map(|(_, binary)| format!("{binary}-")).unwrap_or_default();
    let kind = if objective == Objective::Max { "highest" } else { "lowest" };
    Some((manifest.with_file_name(format!("{prefix}{kind}-scores.txt")), objective))
}

/// Gives each case its best.
pub fn read(problem: &mut Problem) -> Result<()> {
    let Some((path, _)) = file_of(problem) else { return Ok(()) };
    let bests = parse(&path)?;
    for case in &mut problem.cases {
        let kept = bests.get(&visible(&case.name));
        case.best = kept.filter(|kept| hash(&case.input).ok() == Some(kept.1)).map(|kept| kept.0);
    }
    Ok(())
}

/// Keeps the scores that are better than those in the file. A case with no score keeps its best.
pub fn update(problem: &Problem, scores: &[(&Case, Option<f64>)]) -> Result<()> {
    let Some((path, objective)) = file_of(problem) else { return Ok(()) };
    // Another runner, such as another shard, may have written it since it was read.
    let manifest = File::open(path.with_file_name("Cargo.toml"));
    let _turn = manifest.and_then(|file| file.lock().map(|()| file));
    let old = parse(&path)?;
    let mut bests = if problem.is_partial { old.clone() } else { Bests::new() };
    for &(case, score) in scores {
        let Ok(input) = hash(&case.input) else { continue };
        let name = visible(&case.name);
        let kept = old.get(&name).filter(|kept| kept.1 == input).map(|kept| kept.0);
        let better = |a, b| if objective.is_better(b, a) { b } else { a };
        match kept.into_iter().chain(score).reduce(better) {
            Some(best) => bests.insert(name, (best, input)),
            None => bests.remove(&name),
        };
    }
    if bests == old {
        return Ok(());
    }
    write(&path, &bests).with_context(|| format!("cannot write {}", short_path(&path)))
}

fn parse(path: &Path) -> Result<Bests> {
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        text => text.with_context(|| format!("cannot read {}", short_path(path)))?,
    };
    let entry = |line: &str| {
        let (score, rest) = line.split_once(char::is_whitespace)?;
        let (input, name) = rest.trim_start().split_once(char::is_whitespace)?;
        let score = score.parse().ok().filter(|score: &f64| score.is_finite())?;
        Some((name.trim_start().to_owned(), (score, u64::from_str_radix(input, 16).ok()?)))
    };
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut bests = Bests::new();
    for (number, line) in (1..).zip(text.split(['\n', '\r']).map(str::trim)) {
        if !line.is_empty() && !line.starts_with('#') {
            let place = || format!("{}:{number}: expected SCORE HASH CASE", short_path(path));
            bests.extend([entry(line).with_context(place)?]);
        }
    }
    Ok(bests)
}

fn write(path: &Path, bests: &Bests) -> io::Result<()> {
    let lines = bests.iter().map(|(name, (score, input))| format!("{score} {input:016x} {name}\n"));
    draft::replace(path, &mut format!("{HEADER}\n{}", String::from_iter(lines)).as_bytes())
}

/// Line ends that git converts do not count.
fn hash(input: &Path) -> io::Result<u64> {
    let (mut file, mut hash) = (BufReader::new(File::open(input)?), stable_hash::EMPTY);
    while let bytes @ [_, ..] = file.fill_buf()? {
        hash = stable_hash::extend(hash, bytes.iter().filter(|&&byte| byte != b'\r'));
        let length = bytes.len();
        file.consume(length);
    }
    Ok(hash)
}
