//! Runs a bundle beside its solution on the problem's cases. On each it must get the same verdict
//! and print the same bytes.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::alone::trial_settings;
use super::file::Bundle;
use crate::base::Cancel;
use crate::base::text::{counted, listed};
use crate::engine::{self, Event, Options, Plan};
use crate::model::{Case, Problem, Ruling, Solution, Source, Verdict};
use crate::report::Progress;

/// A difference must show in this many runs to be the bundle's fault. A solution that tosses a
/// coin then has its bundle blamed on only one case in 30,000.
const ROUNDS: usize = 8;

/// Only this many differing cases are run more than twice, since one is enough to refuse a bundle.
const MOST_SUSPECTS: usize = 2;

/// What the cases showed of a bundle that behaves as its solution does.
pub struct Proof {
    /// Such as `it passes 6 cases`.
    pub summary: String,
    pub warnings: Vec<String>,
    /// The solution or the bundle has failed a case.
    pub has_failed_case: bool,
}

impl Proof {
    /// For a bundle that was only built. `reason` follows "it compiles, and".
    pub fn without_cases(reason: &str) -> Self {
        let summary = format!("it compiles, and {reason}");
        Proof { summary, warnings: Vec::new(), has_failed_case: false }
    }
}

/// A bundle that does not behave as the problem's solution does is an error.
pub fn prove(bundle: &Bundle, problem: &Problem, cancel: &Cancel) -> Result<Proof> {
    if problem.settings.lacks_interactor() {
        return Ok(Proof::without_cases("was not run: the problem has no `interactor`"));
    }
    if problem.cases.is_empty() {
        return Ok(Proof::without_cases("there are no cases to run it on"));
    }
    let _spinner = Progress::spinning("running the cases");
    let mut prover = Prover { bundle, problem, cancel, obstacles: Vec::new() };
    let pairs = prover.run(&Vec::from_iter(&problem.cases))?;
    if let Some(pair) = prover.lasting_difference(&pairs)? {
        bail!(prover.describe_difference(pair));
    }
    Ok(prover.sum_up(&pairs))
}

/// How one program did on one case.
struct CaseResult {
    ruling: Ruling,
    /// A hash of what it printed.
    output: Option<blake3::Hash>,
}

impl CaseResult {
    fn verdict(&self) -> Verdict {
        self.ruling.verdict
    }

    fn is_like(&self, other: &CaseResult) -> bool {
        self.verdict() == other.verdict() && self.output == other.output
    }
}

/// How both programs did on one case.
struct CasePair<'a> {
    case: &'a Case,
    solution: CaseResult,
    bundle: CaseResult,
}

impl CasePair<'_> {
    /// Whether the solution has repeated itself in the way in which the bundle differs from it.
    /// One that prints another right answer each time still holds its bundle to AC.
    fn is_steady(&self, again: &CasePair) -> bool {
        if again.solution.verdict() == again.bundle.verdict() {
            self.solution.is_like(&again.solution)
        } else {
            self.solution.verdict() == again.solution.verdict()
        }
    }
}

struct Prover<'a> {
    bundle: &'a Bundle,
    problem: &'a Problem,
    cancel: &'a Cancel,
    /// What kept cases from being run.
    obstacles: Vec<String>,
}

impl<'a> Prover<'a> {
    /// Grades both programs on `cases`. There are no pairs if they cannot be graded.
    fn run(&mut self, cases: &[&'a Case]) -> Result<Vec<CasePair<'a>>> {
        const NAMES: [&str; 2] = ["solution", "bundle"];
        let outputs = tempfile::tempdir().context("cannot make a temporary folder")?;
        // It has no manifest, so no best score is recorded.
        let both = Problem {
            settings: trial_settings(&self.problem.settings),
            solutions: vec![
                Solution::new(NAMES[0], self.problem.solutions[0].source.clone()),
                Solution::new(NAMES[1], self.bundle.build.source.clone()),
            ],
            cases: cases.iter().map(|&case| case.clone()).collect(),
            ..Problem::default()
        };
        let options = Options { save_output: Some(outputs.path().into()), ..Options::default() };
        let plan = Plan { problems: vec![both], options };

        let mut attempts = [Vec::new(), Vec::new()];
        let mut running = 0;
        engine::run(plan, self.cancel, &mut |event| match event {
            Event::Started(entry) => running = entry.index,
            Event::Graded(case, graded) => {
                let saved = format!("{}/{}.actual", NAMES[running], cases[case].name);
                let output = hash_of(&outputs.path().join(saved));
                attempts[running].push(CaseResult { ruling: graded.ruling, output });
            }
            Event::Skipped(_, reason) => self.obstacles.push(reason),
            Event::Error(error) => self.obstacles.push(error.message),
            _ => {}
        })?;
        let [of_solution, of_bundle] = attempts;
        let pairs = cases.iter().zip(of_solution).zip(of_bundle);
        Ok(pairs.map(|((&case, solution), bundle)| CasePair { case, solution, bundle }).collect())
    }

    /// The bundle passes, which is all that can be asked where the solution was built with macros
    /// of its own: under `LOCAL` it may well print more.
    fn passes_on_its_own(&self, pair: &CasePair) -> bool {
        self.bundle.build.lacks_local_macros && pair.bundle.verdict() == Verdict::Accepted
    }

    fn differs(&self, pair: &CasePair) -> bool {
        // A solution that was stopped, or was not judged, has no result to hold the bundle to.
        let has_no_result = matches!(
            pair.solution.verdict(),
            Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit | Verdict::JudgeError
        );
        !has_no_result && !self.passes_on_its_own(pair) && !pair.solution.is_like(&pair.bundle)
    }

    /// One of `pairs` whose difference is not down to chance: it is there in every round, while
    /// the solution does the same each time.
    fn lasting_difference<'t>(
        &mut self,
        pairs: &'t [CasePair<'a>],
    ) -> Result<Option<&'t CasePair<'a>>> {
        let mut suspects = Vec::from_iter(pairs.iter().filter(|pair| self.differs(pair)));
        for _ in 1..ROUNDS {
            if suspects.is_empty() {
                break;
            }
            let again = self.run(&Vec::from_iter(suspects.iter().map(|pair| pair.case)))?;
            suspects = (suspects.into_iter().zip(&again))
                .filter(|(first, again)| first.is_steady(again) && self.differs(again))
                .map(|(first, _)| first)
                .take(MOST_SUSPECTS)
                .collect();
            // Runs to the time limit are slow, and two of them leave no room for chance.
            if suspects.iter().any(|pair| pair.bundle.verdict() == Verdict::TimeLimit) {
                break;
            }
        }
        Ok(suspects.first().copied())
    }

    /// What messages call the solution.
    fn original(&self) -> &'static str {
        match self.problem.solutions[0].source {
            Source::Target(..) => "crate",
            _ => "solution",
        }
    }

    fn describe_difference(&self, CasePair { case, solution, bundle }: &CasePair) -> String {
        let original = self.original();
        let how = if solution.verdict() == bundle.verdict() {
            "their outputs differ".to_owned()
        } else {
            let failing = if bundle.verdict() == Verdict::Accepted { solution } else { bundle };
            format!(
                "the {original} gets {} and the bundle {}: {}",
                solution.verdict(),
                bundle.verdict(),
                failing.ruling.message
            )
        };
        let mut message = format!(
            "the bundle does not behave as the {original} does, so nothing was written\n\
             on case {} {how}",
            case.name
        );
        for difference in &self.bundle.build.differences {
            message += &format!("\nnote: {difference}");
        }
        message
    }

    fn sum_up(&self, pairs: &[CasePair]) -> Proof {
        let mut passed = 0;
        // The cases with no expected output, on which both print the same.
        let mut matched = 0;
        let mut unsteady = Vec::new();
        let mut failed = Vec::new();
        for pair in pairs {
            let name = &pair.case.name;
            match (pair.solution.verdict(), pair.bundle.verdict()) {
                (Verdict::Accepted, Verdict::Accepted) => passed += 1,
                _ if self.passes_on_its_own(pair) => passed += 1,
                (Verdict::Missing, _) if pair.solution.is_like(&pair.bundle) => matched += 1,
                (Verdict::Accepted | Verdict::Missing, _) => unsteady.push(name.clone()),
                (verdict, _) => failed.push(format!("{name} ({verdict})")),
            }
        }

        let mut warnings = Vec::new();
        for obstacle in &self.obstacles {
            warnings.push(format!("the cases were not run: {obstacle}"));
        }
        if !failed.is_empty() {
            let count = counted(failed.len(), "case");
            warnings.push(format!("the solution itself fails {count}: {}", listed(&failed)));
        }
        if !unsteady.is_empty() {
            let cases = listed(&unsteady);
            warnings.push(format!("the solution's result changes from run to run on {cases}"));
        }

        let mut summary = match pairs.len() - matched {
            0 => "it compiles".to_owned(),
            judged if passed == judged => format!("it passes {}", counted(judged, "case")),
            judged => format!("it passes {passed} of {}", counted(judged, "case")),
        };
        if matched > 0 {
            let (original, cases) = (self.original(), counted(matched, "case"));
            summary += &format!(", and prints as the {original} does on {cases} with no answer");
        }
        let bundle_fails = |pair: &CasePair| {
            !matches!(pair.bundle.verdict(), Verdict::Accepted | Verdict::Missing)
        };
        let has_failed_case = !failed.is_empty() || pairs.iter().any(bundle_fails);
        Proof { summary, warnings, has_failed_case }
    }
}

fn hash_of(file: &Path) -> Option<blake3::Hash> {
    let mut hasher = blake3::Hasher::new();
    hasher.update_reader(File::open(file).ok()?).ok()?;
    Some(hasher.finalize())
}
