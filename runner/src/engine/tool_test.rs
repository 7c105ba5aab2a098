//! Tries a package's validators and checker on what it says that they accept or reject.

use std::path::Path;

use anyhow::{Result, bail};

use super::build::Programs;
use super::grade::check_output;
use super::judge::Judge;
use super::validate;
use crate::execute::Worker;
use crate::model::{FileError, Problem, Program, Tested, ToolRole, ToolTest, Verdict};

pub struct Tools {
    /// In the order of the problem's validators.
    validators: Vec<Program>,
    /// Its solution is never run.
    judge: Judge,
}

impl Tools {
    /// `None` if one of them did not build.
    pub fn of(problem: &Problem, programs: &Programs) -> Option<Self> {
        let mut validators = Vec::new();
        for (role, built) in &programs.tools {
            if *role == ToolRole::Validator {
                validators.push(built.as_ref().ok()?.program.clone());
            }
        }
        let judge = programs.judge_of(problem, Program::new("")).ok()?;
        Some(Self { validators, judge })
    }

    /// How the tools got the test wrong, if they did. An error means that they gave no answer.
    pub fn run(
        &self,
        test: &ToolTest,
        problem: &Problem,
        worker: &mut Worker,
    ) -> Result<Option<FileError>> {
        match &test.tested {
            Tested::Input => self.test_validators(test, problem, worker),
            Tested::Output(output) => self.test_checker(test, output, worker),
        }
    }

    fn test_validators(
        &self,
        ToolTest { case, is_valid, .. }: &ToolTest,
        problem: &Problem,
        worker: &mut Worker,
    ) -> Result<Option<FileError>> {
        for (validator, program) in problem.validators.iter().zip(&self.validators) {
            if let Some(rejection) = validate::input(validator, program, problem, case, worker)? {
                return Ok(is_valid.then_some(rejection));
            }
        }
        if *is_valid {
            return Ok(None);
        }
        let complaint = "it is meant to be invalid, but no validator rejects it";
        Ok(Some(FileError::new(&case.input, complaint)))
    }

    fn test_checker(
        &self,
        ToolTest { case, is_valid, .. }: &ToolTest,
        output: &Path,
        worker: &mut Worker,
    ) -> Result<Option<FileError>> {
        let ruling = check_output(&self.judge.for_case(case), case, output, worker)?;
        let complaint = match (ruling.verdict, is_valid) {
            (Verdict::Accepted, true) | (Verdict::WrongAnswer, false) => return Ok(None),
            (Verdict::Accepted, false) => "it is meant to be wrong, but is accepted".to_owned(),
            (Verdict::WrongAnswer, true) => {
                format!("it is meant to be right, but: {}", ruling.message)
            }
            _ => bail!("{}", ruling.message),
        };
        Ok(Some(FileError::new(output, complaint)))
    }
}
