//! Takes one solution through all of its problem's cases.

use std::mem;
use std::sync::Arc;

use anyhow::Result;

use super::build::Programs;
use super::event::{Entry, Event, Listener};
use super::grade::{Graded, grade};
use super::grader::Grader;
use super::judge::Judge;
use super::lazy::Lazy;
use super::overtime::Overtime;
use super::plan::Options;
use super::score::CaseResult;
use super::{declared, finish, keep};
use crate::base::Cancel;
use crate::execute::Worker;
use crate::model::{Problem, Ruling, Verdict};

pub struct Grading {
    entry: Entry,
    /// Where a program did not build, every case gets the same ruling.
    judge: Result<Judge, Ruling>,
    overtime: Overtime,
    /// A run that is not lazy has one too, to tell what it could have saved.
    lazy: Option<Lazy>,
    grader: Grader,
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
        let may_be_excused = declared::may_be_excused(&problem.solutions[index], problem);
        let mut entry = Entry {
            problem: Arc::clone(problem),
            index,
            build_log: None,
            warnings,
            may_be_excused,
        };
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
        Ok(Self {
            overtime: Overtime::of(entry.solution(), problem),
            // Blessing needs every case to be run.
            lazy: (!options.bless).then(|| Lazy::new(problem, entry.solution())),
            grader: Grader::of(programs, cancel),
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
        if self.entry.problem.settings.lazy {
            worker.set_cancel(lazy.start(index, cancel)?);
        }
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

    /// Tells of one case, and says whether the solution is still in good standing. Cases come
    /// here in order, and `results` holds those of the earlier ones.
    pub fn deliver(
        &self,
        index: usize,
        graded: Option<Graded>,
        results: &mut Vec<Option<CaseResult>>,
        emit: &mut Listener,
    ) -> bool {
        let Entry { problem, may_be_excused, .. } = &self.entry;
        if index == 0 {
            emit(Event::Started(self.entry.clone()));
        }
        // A case may have ended before the earlier one that makes it needless.
        let was_needless = self.lazy.as_ref().is_some_and(|lazy| lazy.is_needless(index));
        let mut stands = true;
        match graded {
            Some(graded) if !(was_needless && problem.settings.lazy) => {
                let verdict = graded.verdict();
                stands = self.entry.solution().permits(&problem.cases[index], verdict)
                    || (*may_be_excused && verdict != Verdict::JudgeError);
                results.push(Some(result_of(&graded)));
                emit(Event::Graded(index, Graded { was_needless, ..graded }));
            }
            _ => results.push(None),
        }
        if results.len() == problem.cases.len() {
            stands &= finish::solution(&self.entry, mem::take(results), &self.grader, emit);
        }
        stands
    }
}

fn result_of(graded: &Graded) -> CaseResult {
    let message = graded.ruling.message.clone();
    CaseResult { verdict: graded.verdict(), message, score: graded.score }
}
