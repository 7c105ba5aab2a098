//! How one solution of one problem did.

use std::collections::BTreeMap;

use super::rerun::Rerun;
use super::tally::Tally;
use crate::base::text::visible;
use crate::engine::{Entry, Graded, Summary};
use crate::model::{Case, Problem, Solution, Verdict};

pub struct SolutionReport {
    pub entry: Entry,
    pub rerun: Rerun,
    /// By the index of the case in its problem. A case that was left out has no result.
    results: BTreeMap<usize, Graded>,
    /// Empty until the solution has finished.
    pub summary: Summary,
    is_finished: bool,
}

impl SolutionReport {
    pub fn new(entry: Entry, rerun: Rerun) -> Self {
        let (results, summary) = (BTreeMap::new(), Summary::default());
        Self { entry, rerun, results, summary, is_finished: false }
    }

    pub fn add(&mut self, case_index: usize, graded: Graded) {
        self.results.insert(case_index, graded);
    }

    pub fn finish(&mut self, summary: Summary) {
        self.summary = summary;
        self.is_finished = true;
    }

    pub fn problem(&self) -> &Problem {
        &self.entry.problem
    }

    pub fn solution(&self) -> &Solution {
        self.entry.solution()
    }

    pub fn was_built(&self) -> bool {
        self.entry.build_log.is_none()
    }

    /// It has a label, such as `wrong_answer`, which says how it must do.
    pub fn is_labelled(&self) -> bool {
        self.solution().declared.is_some()
    }

    /// The problem's name is enough to tell which solution is meant.
    pub fn is_alone(&self) -> bool {
        !self.problem().has_several_solutions() && !self.is_labelled()
    }

    /// The cases that were graded, in their order.
    pub fn cases(&self) -> impl Iterator<Item = (&Case, &Graded)> + Clone {
        self.indexed_cases().map(|(_, case, graded)| (case, graded))
    }

    /// The cases that were graded, each after its index in the problem.
    pub fn indexed_cases(&self) -> impl Iterator<Item = (usize, &Case, &Graded)> + Clone {
        self.results.iter().map(|(&index, graded)| (index, &self.problem().cases[index], graded))
    }

    pub fn result_on(&self, case_index: usize) -> Option<&Graded> {
        self.results.get(&case_index)
    }

    /// How many cases the problem has, whether they were graded or not.
    pub fn case_count(&self) -> usize {
        self.problem().cases.len()
    }

    pub fn not_run(&self) -> usize {
        self.case_count() - self.results.len()
    }

    /// No case was left out.
    pub fn is_whole(&self) -> bool {
        self.not_run() == 0
    }

    /// Whether this result leaves the solution in good standing: it is a pass, or a failure that
    /// the solution's label allows, or one that its final verdict excuses or still may.
    pub fn permits(&self, case: &Case, graded: &Graded) -> bool {
        let is_excused =
            if self.is_finished { self.summary.is_excused } else { self.entry.may_be_excused };
        (is_excused && graded.verdict() != Verdict::JudgeError)
            || self.solution().permits(case, graded.verdict())
    }

    /// The cases with a verdict that it should not have got.
    pub fn failures(&self) -> impl Iterator<Item = (&Case, &Graded)> {
        self.cases().filter(|(case, graded)| !self.permits(case, graded))
    }

    pub fn first_not_passed(&self) -> Option<(&Case, &Graded)> {
        self.cases().find(|(_, graded)| !graded.passed())
    }

    pub fn verdict(&self) -> Verdict {
        self.first_not_passed().map_or(Verdict::Accepted, |(_, graded)| graded.verdict())
    }

    /// It has failed no case or, if it is labelled, has done nothing against its label.
    pub fn is_ok(&self) -> bool {
        self.summary.breach.is_none() && self.failures().next().is_none()
    }

    /// False if the run was stopped while this solution could still have gone either way.
    pub fn is_decided(&self) -> bool {
        self.is_finished || !self.is_ok()
    }

    pub fn as_declared(&self) -> Option<bool> {
        self.is_labelled().then(|| self.is_ok())
    }

    pub fn tally(&self) -> Tally {
        self.results.values().collect()
    }

    /// `7/9`, of all of the problem's cases.
    pub fn passed_of_all(&self) -> String {
        format!("{}/{}", self.tally().passed(), self.case_count())
    }

    /// `poquer`, or `poquer wrong_answer/ties.rs` where there are several; safe to show.
    pub fn title(&self) -> String {
        visible(format!("{}{}", self.problem().name, self.suffix()))
    }

    /// `poquer/sample-1`, and the solution where there are several; safe to show.
    pub fn title_of(&self, case: &Case) -> String {
        visible(format!("{}/{}{}", self.problem().name, case.name, self.suffix()))
    }

    fn suffix(&self) -> String {
        if self.is_alone() { String::new() } else { format!(" {}", self.solution().name) }
    }
}
