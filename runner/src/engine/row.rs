//! A row of the plan: one program on each of a problem's cases, as one task for each.

use std::sync::Arc;

use anyhow::Result;

use super::build::Programs;
use super::event::{Event, Listener};
use super::grade::Graded;
use super::grading::Grading;
use super::plan::Options;
use super::score::CaseResult;
use super::tool_test::Tools;
use super::validate;
use crate::base::Cancel;
use crate::execute::Worker;
use crate::model::{Case, FileError, Problem, Program, ToolRole};

pub struct Row {
    problem: Arc<Problem>,
    work: Work,
}

enum Work {
    /// Runs the problem's validator at this index on each input.
    Validate {
        validator: usize,
        program: Program,
    },
    /// Runs the problem's tests of its own tools, in place of its cases.
    TestTools(Box<Tools>),
    Grade(Box<Grading>),
}

/// What came of one task.
pub enum Done {
    /// The complaint about the input, if there is one. An error means that no answer was given.
    Validated(Result<Option<FileError>, FileError>),
    /// `None` if `lazy` left the case out.
    Graded(Option<Graded>),
}

/// What there is to do for a problem. What cannot be done is reported once.
pub fn of_problem(
    problem: &Arc<Problem>,
    programs: &Programs,
    options: &Options,
    cancel: &Cancel,
    emit: &mut Listener,
) -> Vec<Row> {
    let mut works = Vec::new();
    let mut errors = Vec::new();
    let validators = programs.tools.iter().filter(|(role, _)| *role == ToolRole::Validator);
    for (validator, (_, result)) in validators.enumerate() {
        match result {
            Ok(compiled) => {
                works.push(Work::Validate { validator, program: compiled.program.clone() });
            }
            Err(failure) => {
                let name = &problem.validators[validator].name;
                errors.push(format!("{name} was not run: {}", failure.summary));
            }
        }
    }
    if !problem.tool_tests.is_empty() {
        match Tools::of(problem, programs) {
            Some(tools) => works.push(Work::TestTools(Box::new(tools))),
            None => errors.push("the tests of the validators and the checker were not run".into()),
        }
    }
    for solution in 0..programs.solutions.len() {
        match Grading::new(problem, solution, programs, options, cancel) {
            Ok(grading) => works.push(Work::Grade(Box::new(grading))),
            Err(error) => errors.push(error.to_string()),
        }
    }

    errors.dedup();
    for message in errors {
        emit(Event::Error(FileError { path: problem.manifest.clone(), message }));
    }
    works.into_iter().map(|work| Row { problem: Arc::clone(problem), work }).collect()
}

impl Row {
    pub fn task_count(&self) -> usize {
        match self.work {
            Work::TestTools(_) => self.problem.tool_tests.len(),
            _ => self.problem.cases.len(),
        }
    }

    /// Does one task. Several may be under way at once, and they end in any order.
    pub fn work_on(
        &self,
        index: usize,
        options: &Options,
        cancel: &Cancel,
        worker: &mut Worker,
    ) -> Done {
        let problem = &*self.problem;
        match &self.work {
            Work::Validate { validator, program } => {
                let (validator, case) = (&problem.validators[*validator], &problem.cases[index]);
                self.validated(case, validate::input(validator, program, problem, case, worker))
            }
            Work::TestTools(tools) => {
                let test = &problem.tool_tests[index];
                self.validated(&test.case, tools.run(test, problem, worker))
            }
            Work::Grade(grading) => Done::Graded(grading.work_on(index, options, cancel, worker)),
        }
    }

    /// Gives a validator's answer the paths that the user knows, which differ in a zipped package.
    fn validated(&self, case: &Case, answer: Result<Option<FileError>>) -> Done {
        let shown = |error: FileError| match (&self.problem.package, &error.path) {
            (Some(package), Some(path)) => FileError { path: Some(package.shown(path)), ..error },
            _ => error,
        };
        Done::Validated(match answer {
            Ok(complaint) => Ok(complaint.map(shown)),
            Err(error) => Err(shown(FileError::at(Some(&case.input), &error))),
        })
    }

    /// Tells of one task, and says whether it ended as it should. Tasks come here in order.
    /// `results` holds those of the row's earlier cases.
    pub fn deliver(
        &self,
        index: usize,
        done: Done,
        results: &mut Vec<Option<CaseResult>>,
        emit: &mut Listener,
    ) -> bool {
        match (done, &self.work) {
            (Done::Validated(answer), _) => {
                let is_valid = matches!(answer, Ok(None));
                emit(Event::Validated(answer));
                is_valid
            }
            (Done::Graded(graded), Work::Grade(grading)) => {
                grading.deliver(index, graded, results, emit)
            }
            (Done::Graded(_), _) => unreachable!("only a solution is graded"),
        }
    }
}
