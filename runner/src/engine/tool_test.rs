//! Tries a package's validators and checker on what it says that they accept or reject.

use anyhow::{Result, bail};

use super::build::Programs;
use super::grade::check_output;
use super::judge::Judge;
use super::validate;
use crate::execute::Worker;
use crate::model::{FileError, Problem, Program, Tested, ToolRole, ToolTest, Verdict};

pub struct Tools {
    validators: Vec<Program>,
    /// With no solution worth running.
    judge: Judge,
}

impl Tools {
    /// `None` if one of them did not build.
    pub fn of(problem: &Problem, programs: &Programs) -> Option<Self> {
        let validators = programs.tools.iter().filter(|tool| tool.0 == ToolRole::Validator);
        let validators = validators.map(|(_, built)| Some(built.as_ref().ok()?.program.clone()));
        let judge = programs.judge_of(problem, Program::new("")).ok()?;
        Some(Self { validators: validators.collect::<Option<_>>()?, judge })
    }

    /// How the tools got the test wrong, if they did. An error means that they gave no answer.
    pub fn run(
        &self,
        ToolTest { case, tested, is_valid }: &ToolTest,
        problem: &Problem,
        worker: &mut Worker,
    ) -> Result<Option<FileError>> {
        let Tested::Output(output) = tested else {
            for (validator, program) in problem.validators.iter().zip(&self.validators) {
                if let Some(complaint) = validate::input(validator, program, problem, case, worker)?
                {
                    return Ok(is_valid.then_some(complaint));
                }
            }
            let complaint = "it is meant to be invalid, but no validator rejects it";
            return Ok((!is_valid).then(|| FileError::new(&case.input, complaint)));
        };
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
