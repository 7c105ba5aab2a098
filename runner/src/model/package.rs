//! What a judge's package brings besides cases, settings and solutions.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::{Case, Group, Problem, Solution, Source};

/// What was taken from a package, and what has to be worked out before it can be judged.
#[derive(Debug, Default)]
pub struct Package {
    /// One line. A zip of plain cases has none.
    pub summary: Option<String>,
    /// It adds files to a solution, or limits its language or its size.
    pub has_source_rules: bool,
    /// Holds an unpacked zip, and the files that are made, for as long as the problem lasts.
    pub _scratch: Option<TempDir>,
    pub aliases: Vec<FolderAlias>,
    /// They write the inputs that do not exist yet.
    pub generators: Vec<Generator>,
    /// It writes the expected outputs that do not exist yet.
    pub author: Option<Solution>,
    /// It works out the verdict and the points of each group that has a custom grader.
    pub grader: Option<Source>,
    /// How the cases' verdicts make the final one, in a package that gives no points.
    pub verdict_groups: Option<Group>,
    /// Why only some of its cases are there. They are graded only if `--case` picks them.
    pub lacks_cases: Option<String>,
    pub time_rule: Option<TimeRule>,
    /// How many times the time limit it wants a solution that is too slow to need.
    pub time_margin: Option<f64>,
}

impl Package {
    /// The programs that may run besides the problem's own solutions and tools.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        let timed = self.time_rule.iter().flat_map(|rule| &rule.solutions);
        let solutions = timed.chain(&self.author).map(|solution| &solution.source);
        let generators = self.generators.iter().map(|generator| &generator.source);
        solutions.chain(generators).chain(&self.grader)
    }

    /// The path of one of its files for a report, which outlasts the run.
    pub fn shown(&self, path: &Path) -> PathBuf {
        for alias in &self.aliases {
            if let Ok(inside) = path.strip_prefix(&alias.real) {
                return alias.shown.join(inside);
            }
        }
        path.to_owned()
    }
}

impl Problem {
    /// Every program that may run for it, those of its package too.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        let solutions = self.solutions.iter().map(|solution| &solution.source);
        let validators = self.validators.iter().map(|validator| &validator.source);
        let tools = self.settings.tools().map(|(_, source)| source);
        let of_package = self.package.iter().flat_map(|package| package.sources());
        solutions.chain(validators).chain(tools).chain(of_package)
    }

    /// The groups that make the final verdict: those that give points, or else its package's.
    pub fn verdict_groups(&self) -> Option<&Group> {
        self.groups.as_ref().or_else(|| self.package.as_ref()?.verdict_groups.as_ref())
    }
}

/// A folder that a package's files are read from, and the path that the user knows it by.
#[derive(Debug)]
pub struct FolderAlias {
    pub real: PathBuf,
    pub shown: PathBuf,
}

#[derive(Debug)]
pub struct Generator {
    pub name: String,
    pub source: Source,
    /// By the name of the case.
    pub calls: HashMap<String, GeneratorCall>,
}

#[derive(Debug)]
pub struct GeneratorCall {
    pub args: Vec<String>,
    /// The file that the generator writes the input to, if it does not print it.
    pub written: Option<String>,
}

/// The time limit is the slowest time of the solutions that must be fast, times `multiplier`,
/// and rounded up to a multiple of `resolution`.
#[derive(Debug, Default)]
pub struct TimeRule {
    pub multiplier: f64,
    pub resolution: Duration,
    /// All of them, whichever are selected, so that every shard has the same limit.
    pub solutions: Vec<Solution>,
    pub cases: Vec<Case>,
}

/// An input or an output that the problem's own tools must accept, or must reject.
#[derive(Clone, Debug)]
pub struct ToolTest {
    pub case: Case,
    pub tested: Tested,
    pub is_valid: bool,
}

#[derive(Clone, Debug)]
pub enum Tested {
    /// The case's input, by the input validators.
    Input,
    /// This output for the case, by the checker or the comparison.
    Output(PathBuf),
}
