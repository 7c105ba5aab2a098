//! Takes one solution through all of its problem's cases.

use std::mem;
use std::sync::Arc;

use anyhow::Result;

use super::build::Programs;
use super::event::{Entry, Event, Listener};
use super::finish::Finisher;
use super::grade::{Graded, grade};
use super::judge::Judge;
use super::keep;
use super::lazy::Lazy;
use super::overtime::Overtime;
use super::plan::Options;
use super::score::CaseResult;
use crate::base::Cancel;
use crate::execute::Worker;
use crate::model::{Problem, Ruling};

pub struct Grading {
    entry: Entry,
    /// Where a program did not build, every case gets the same ruling.
    judge: Result<Judge, Ruling>,
    overtime: Overtime,
    lazy: Option<Lazy>,
    finisher: Finisher,
}

impl Grading {
    /// For the solution at `index`. An error means that it, or a tool, names no program at all.
    pub fn new(
        problem: &Arc<Problem>,
        index: usize,
        programs: &Programs,
        options: &Options,
        cancel: &Cancel,
    ) -> Result<Self> {
        let warnings = match &programs.solutions[index] {
            Ok(compiled) => compiled.warnings.clone(),
            Err(_) => String::new(),
        };
        let mut entry = Entry { problem: Arc::clone(problem), index, build_log: None, warnings };
        let judge = match programs.judge(problem, index) {
            Ok(judge) => Ok(Judge {
                collects_stderr: options.shows_stderr || options.save_output.is_some(),
                shows_stderr: options.shows_stderr,
                ..judge
            }),
            Err(unbuilt) => {
                entry.build_log = Some(unbuilt.failure().log.clone());
                Err(unbuilt.ruling()?)
            }
        };
        // Blessing needs every case to be run.
        let is_lazy = problem.settings.lazy && !options.bless;
        Ok(Self {
            overtime: Overtime::of(entry.solution(), problem),
            lazy: is_lazy.then(|| Lazy::new(problem, entry.solution())),
            finisher: Finisher::of(programs, cancel),
            entry,
            judge,
        })
    }

    /// Grades the case at `index`, unless `lazy` leaves it out. Several cases may be under way at
    /// once, and they end in any order.
    pub fn work_on(
        &self,
        index: usize,
        options: &Options,
        cancel: &Cancel,
        worker: &mut Worker,
    ) -> Option<Graded> {
        let judge = match &self.judge {
            Ok(judge) => judge,
            Err(ruling) => return Some(ruling.clone().into()),
        };
        let Some(lazy) = &self.lazy else {
            return Some(self.grade_case(index, judge, options, worker));
        };
        worker.set_cancel(lazy.start(index, cancel)?);
        let graded = self.grade_case(index, judge, options, worker);
        worker.set_cancel(cancel.clone());
        lazy.finish(index, &result_of(&graded));
        Some(graded)
    }

    fn grade_case(
        &self,
        index: usize,
        judge: &Judge,
        options: &Options,
        worker: &mut Worker,
    ) -> Graded {
        let case = &self.entry.problem.cases[index];
        self.overtime.grade(&judge.for_case(case), |judge| {
            let (graded, written) = grade(judge, case, worker);
            keep::streams(graded, written, &self.entry, case, options)
        })
    }

    /// Tells of one case, and says whether its verdict is one that the solution may get. Cases
    /// come here in order, and `results` holds those of the earlier ones.
    pub fn deliver(
        &self,
        index: usize,
        graded: Option<Graded>,
        results: &mut Vec<Option<CaseResult>>,
        emit: &mut Listener,
    ) -> bool {
        let cases = &self.entry.problem.cases;
        if index == 0 {
            emit(Event::Started(self.entry.clone()));
        }
        // A case may have ended before the earlier one that makes it needless.
        let is_needless = self.lazy.as_ref().is_some_and(|lazy| lazy.is_needless(index));
        let mut is_permitted = true;
        match graded {
            Some(graded) if !is_needless => {
                is_permitted = self.entry.solution().permits(&cases[index], graded.verdict());
                results.push(Some(result_of(&graded)));
                emit(Event::Graded(index, graded));
            }
            _ => results.push(None),
        }
        if results.len() == cases.len() {
            self.finisher.solution(&self.entry, mem::take(results), emit);
        }
        is_permitted
    }
}

fn result_of(graded: &Graded) -> CaseResult {
    let message = graded.ruling.message.clone();
    CaseResult { verdict: graded.verdict(), message, score: graded.score }
}
