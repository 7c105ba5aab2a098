//! Runs a bundle beside its crate on the problem's cases.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result};

use crate::base::Cancel;
use crate::engine::{self, Event, Options, Plan};
use crate::model::{Case, CommandLine, Problem, Ruling, Solution, Source, Verdict};

const NAMES: [&str; 2] = ["crate", "bundle"];

/// How often a difference must show to be the bundle's fault, and not chance in the solution.
/// One that tosses a coin gets that far once in 30,000 cases.
const ROUNDS: usize = 8;

/// How many differing cases are followed past the second round.
const SUSPECTS: usize = 2;

#[derive(Default)]
pub struct Comparison {
    pub passed: usize,
    /// The cases with no expected output, on which both print the same.
    pub matched: usize,
    /// The cases that the crate does not pass either, with its verdict.
    pub failed: Vec<(String, Verdict)>,
    /// The cases on which the verdict changes from run to run.
    pub unsteady: Vec<String>,
    /// What kept cases from being run.
    pub obstacles: Vec<String>,
    pub difference: Option<Difference>,
}

pub struct Difference {
    pub case: String,
    pub of_crate: Ruling,
    pub of_bundle: Ruling,
}

struct Outcome {
    ruling: Ruling,
    /// A hash of what it printed.
    output: Option<u64>,
}

/// Compares the solution of `problem` with the program `bundle`.
pub fn compare(problem: &Problem, bundle: &Path, cancel: &Cancel) -> Result<Comparison> {
    let mut comparison = Comparison::default();
    let run = |cases: Vec<Case>, obstacles: &mut _| run(problem, cases, bundle, obstacles, cancel);
    let first = run(problem.cases.clone(), &mut comparison.obstacles)?;

    let mut suspects: Vec<_> =
        problem.cases.iter().zip(&first).filter(|(_, it)| differ(it)).collect();
    for round in 1..ROUNDS {
        // A run to the time limit is slow, and leaves no room for chance.
        let is_settled =
            |(_, [_, bundle]): &(_, &[Outcome; 2])| bundle.verdict() == Verdict::TimeLimit;
        if suspects.is_empty() || (round > 1 && suspects.iter().any(is_settled)) {
            break;
        }
        let cases = suspects.iter().map(|(case, _)| (*case).clone()).collect();
        let mut again = run(cases, &mut comparison.obstacles)?.into_iter();
        suspects
            .retain(|(_, [own, _])| again.next().is_some_and(|it| own.is(&it[0]) && differ(&it)));
        suspects.truncate(SUSPECTS);
    }
    comparison.difference = suspects.first().map(|(case, [own, bundle])| Difference {
        case: case.name.clone(),
        of_crate: own.ruling.clone(),
        of_bundle: bundle.ruling.clone(),
    });

    for (case, [own, bundle]) in problem.cases.iter().zip(&first) {
        match (own.verdict(), bundle.verdict()) {
            (Verdict::Accepted, Verdict::Accepted) => comparison.passed += 1,
            (Verdict::Missing, _) if own.is(bundle) => comparison.matched += 1,
            (Verdict::Accepted | Verdict::Missing, _) => {
                comparison.unsteady.push(case.name.clone())
            }
            (verdict, _) => comparison.failed.push((case.name.clone(), verdict)),
        }
    }
    Ok(comparison)
}

fn differ([own, bundle]: &[Outcome; 2]) -> bool {
    // A crate that was stopped, or was not judged, has no result to hold the bundle to.
    let stopped =
        [Verdict::TimeLimit, Verdict::MemoryLimit, Verdict::OutputLimit, Verdict::JudgeError];
    !stopped.contains(&own.verdict()) && !own.is(bundle)
}

impl Outcome {
    fn verdict(&self) -> Verdict {
        self.ruling.verdict
    }

    fn is(&self, other: &Outcome) -> bool {
        self.verdict() == other.verdict() && self.output == other.output
    }
}

/// How the crate and the bundle do on each of `cases`. There is nothing if they cannot be graded.
fn run(
    problem: &Problem,
    cases: Vec<Case>,
    bundle: &Path,
    obstacles: &mut Vec<String>,
    cancel: &Cancel,
) -> Result<Vec<[Outcome; 2]>> {
    let outputs = tempfile::tempdir().context("cannot make a temporary folder")?;
    let bundle = Source::Command(CommandLine::new([bundle], outputs.path().into()));
    let sources = [problem.solutions[0].source.clone(), bundle];
    // With no manifest, no best score is recorded.
    let pair = Problem {
        name: String::new(),
        settings: problem.settings.clone(),
        solutions: NAMES
            .into_iter()
            .zip(sources)
            .map(|(name, it)| Solution::new(name, it))
            .collect(),
        cases: cases.clone(),
        ..Problem::default()
    };
    let options = Options { save_output: Some(outputs.path().into()), ..Options::default() };
    let (mut outcomes, mut solution) = ([Vec::new(), Vec::new()], 0);
    engine::run(Plan { problems: vec![pair], options }, cancel, &mut |event| match event {
        Event::Started(entry) => solution = entry.index,
        Event::Graded(case, graded) => {
            let file =
                outputs.path().join(NAMES[solution]).join(format!("{}.actual", cases[case].name));
            outcomes[solution].push(Outcome { ruling: graded.ruling, output: hash(&file) });
        }
        Event::Skipped(_, reason) => obstacles.push(reason),
        Event::Error(error) => obstacles.push(error.message),
        _ => {}
    })?;
    let [own, bundle] = outcomes;
    Ok(own.into_iter().zip(bundle).map(<[Outcome; 2]>::from).collect())
}

fn hash(file: &Path) -> Option<u64> {
    let (mut file, mut hasher) = (BufReader::new(File::open(file).ok()?), DefaultHasher::new());
    while let bytes @ [_, ..] = file.fill_buf().ok()? {
        hasher.write(bytes);
        let len = bytes.len();
        file.consume(len);
    }
    Some(hasher.finish())
}
