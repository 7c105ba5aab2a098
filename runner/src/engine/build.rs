//! Makes ready every program that some problems need.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::judge::Judge;
use super::plan::Options;
use super::sandbox::Policy;
use super::schedule;
use crate::base::Cancel;
use crate::compile::{self, Blame, Compiled, Failure, Request};
use crate::execute::Worker;
use crate::model::{Job, Problem, Profile, Program, Ruling, Source, ToolRole, Verdict};

/// One problem's programs.
#[derive(Default)]
pub struct Programs {
    /// In the order of the problem's solutions.
    pub solutions: Vec<Result<Compiled, Failure>>,
    /// Its validators come in their order.
    pub tools: Vec<(ToolRole, Result<Compiled, Failure>)>,
}

/// A program that did not build.
pub struct Unbuilt<'a> {
    /// `None` for a solution.
    role: Option<ToolRole>,
    failure: &'a Failure,
}

/// The tools that grading takes.
pub const FOR_GRADING: &[ToolRole] =
    &[ToolRole::Checker, ToolRole::Interactor, ToolRole::Validator, ToolRole::Grader];

/// Builds each problem's solutions, and those of its tools that have one of the `roles`.
pub fn build(
    problems: &[Problem],
    roles: &[ToolRole],
    options: &Options,
    cancel: &Cancel,
    on_status: &mut (dyn FnMut(&str) + Send),
) -> Result<Vec<Programs>> {
    let policies = problems.iter().map(Policy::of).collect::<Result<Vec<_>>>()?;
    let mut requests = Vec::new();
    for (index, problem) in problems.iter().enumerate() {
        let request = |source, role| Request {
            source,
            role,
            settings: &problem.settings,
            profile: options.profile_for(&problem.settings),
            is_sandboxed: policies[index].covers(source),
        };
        for solution in &problem.solutions {
            requests.push((index, request(&solution.source, None)));
        }
        for (role, source) in tools(problem).filter(|(role, _)| roles.contains(role)) {
            requests.push((index, request(source, Some(role))));
        }
    }
    let built = build_crates(&requests, cancel, on_status)?;

    let mut programs = Vec::from_iter(problems.iter().map(|_| Programs::default()));
    let work = |task: usize, worker: &mut Worker| {
        let (index, request) = requests[task];
        let crates = &built[&request.profile];
        ControlFlow::Continue(compile_one(request, crates, &policies[index], worker))
    };
    schedule::in_order(requests.len(), options.jobs(), cancel, &work, &mut |task, result| {
        let (index, request) = requests[task];
        match request.role {
            Some(role) => programs[index].tools.push((role, result)),
            None => programs[index].solutions.push(result),
        }
    })?;
    Ok(programs)
}

fn tools(problem: &Problem) -> impl Iterator<Item = (ToolRole, &Source)> {
    let validators = problem.validators.iter().map(|validator| &validator.source);
    let grader = problem.package.iter().flat_map(|package| &package.grader);
    (problem.settings.tools())
        .chain(validators.map(|source| (ToolRole::Validator, source)))
        .chain(grader.map(|source| (ToolRole::Grader, source)))
}

/// Has cargo build the targets among the requests, all those of one profile together.
fn build_crates(
    requests: &[(usize, Request)],
    cancel: &Cancel,
    on_status: &mut (dyn FnMut(&str) + Send),
) -> Result<BTreeMap<Profile, compile::cargo::Built>> {
    let mut targets_by_profile: BTreeMap<Profile, BTreeSet<_>> = BTreeMap::new();
    for (_, request) in requests {
        let targets = targets_by_profile.entry(request.profile).or_default();
        if let Source::Target(target, _) = request.source {
            targets.insert(target);
        }
    }
    let mut built = BTreeMap::new();
    for (profile, targets) in targets_by_profile {
        built.insert(profile, compile::cargo::build(&targets, profile, cancel, on_status)?);
    }
    Ok(built)
}

fn compile_one(
    request: Request,
    built: &compile::cargo::Built,
    policy: &Policy,
    worker: &mut Worker,
) -> Result<Compiled, Failure> {
    let check = |program: &Program| match &program.sandbox {
        Some(sandbox) => policy.check(&sandbox.readable, request.role.is_some()),
        None => Ok(()),
    };
    let mut run = |job: &Job| check(&job.program).and_then(|()| worker.run(job));
    let compiled = compile::program(request, built, &mut run)?;
    check(&compiled.program)?;
    Ok(compiled)
}

impl Programs {
    pub fn tool(&self, role: ToolRole) -> Result<Option<Program>, Unbuilt<'_>> {
        match self.tools.iter().find(|(other, _)| *other == role) {
            Some((_, Ok(compiled))) => Ok(Some(compiled.program.clone())),
            Some((_, Err(failure))) => Err(Unbuilt { role: Some(role), failure }),
            None => Ok(None),
        }
    }

    /// The judge of the problem's solution at `index`.
    pub fn judge(&self, problem: &Problem, index: usize) -> Result<Judge, Unbuilt<'_>> {
        let solution = self.solutions[index].as_ref().map_err(Unbuilt::of_solution)?;
        self.judge_of(problem, solution.program.clone())
    }

    pub fn judge_of(&self, problem: &Problem, solution: Program) -> Result<Judge, Unbuilt<'_>> {
        Ok(Judge {
            settings: Arc::new(problem.settings.clone()),
            solution,
            checker: self.tool(ToolRole::Checker)?,
            interactor: self.tool(ToolRole::Interactor)?,
            overtime: 1,
            collects_stderr: false,
            shows_stderr: false,
        })
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        let results = self.solutions.iter().chain(self.tools.iter().map(|(_, result)| result));
        let inputs = results.flat_map(|result| match result {
            Ok(compiled) => &compiled.inputs,
            Err(failure) => &failure.inputs,
        });
        inputs.cloned().collect()
    }
}

impl<'a> Unbuilt<'a> {
    pub fn of_solution(failure: &'a Failure) -> Self {
        Self { role: None, failure }
    }

    pub fn failure(&self) -> &Failure {
        self.failure
    }

    /// The ruling on each case that needed the program. If none was named, that is an error.
    pub fn ruling(&self) -> Result<Ruling> {
        let Failure { blame, summary, .. } = self.failure;
        Ok(match (self.role, blame) {
            (Some(role), Blame::Usage) => return Err(anyhow!("cannot run the {role}: {summary}")),
            (None, Blame::Usage) => return Err(anyhow!("{summary}")),
            (Some(role), _) => {
                Verdict::JudgeError.because(format!("the {role} did not build: {summary}"))
            }
            (None, Blame::Machine) => Verdict::JudgeError.because(summary),
            (None, Blame::Source) => Verdict::CompileError.because(summary),
        })
    }
}
