//! `runner verify`

use std::path::Path;

use anyhow::{Error, Result, anyhow, ensure};
use clap::Args;

use super::grading::GradingArgs;
use crate::base::Cancel;
use crate::base::text::{listed, short_path};
use crate::load::workspace::{Workspace, add_labelled_solutions};
use crate::model::{FileError, Problem};
use crate::packages;
use crate::report::{Rerun, Status};

#[derive(Args)]
pub struct VerifyArgs {
    /// Problems of the workspace, or one judge's package [default: all problems]
    #[arg(value_name = "PROBLEM_OR_PACKAGE")]
    problems: Vec<String>,
    #[command(flatten)]
    grading: GradingArgs,
}

pub fn run(args: &VerifyArgs, cancel: &Cancel) -> Result<Status> {
    ensure!(!args.grading.bless, "verify writes no answers; use --bless with `runner test`");
    let flags = &args.grading.settings.0;
    let package = args.problems.first().filter(|typed| is_package(Path::new(typed)));
    ensure!(package.is_none() || args.problems.len() == 1, "a package is verified by itself");
    let load = |errors: &mut Vec<FileError>| match package {
        Some(path) => {
            let problem = packages::for_verifying(Path::new(path), flags, cancel, errors)?;
            let is_empty = problem.solutions.is_empty() && problem.validators.is_empty();
            ensure!(!is_empty, "{path} has no labelled solution and no input validator");
            Ok(vec![problem])
        }
        None => of_workspace(args, cancel, errors).map_err(|error| with_package_hint(args, error)),
    };
    let load = |errors: &mut Vec<FileError>| {
        let mut problems = load(errors)?;
        for problem in problems.iter_mut().filter(|problem| problem.validators.is_empty()) {
            let name = &problem.name;
            problem.warnings.push(format!("{name} has no input validator to check its inputs"));
        }
        Ok(problems)
    };
    let rerun = Rerun { place: package.cloned(), ..args.grading.rerun("verify") };
    args.grading.run(&load, rerun, cancel, &|_| ())
}

/// A file with no extension is no zip, but something like a problem's compiled namesake.
fn is_package(path: &Path) -> bool {
    packages::is_one(path) && (path.is_dir() || path.extension().is_some())
}

/// A folder that holds packages is taken for a problem's name, so `error` alone may mislead.
fn with_package_hint(args: &VerifyArgs, error: Error) -> Error {
    let inside = args.problems.iter().flat_map(|typed| packages::inside(Path::new(typed)));
    match &Vec::from_iter(inside.map(|path| short_path(&path)))[..] {
        [] => error,
        found => anyhow!(
            "{error:#}\nTo verify a package, name it and not the folder around it: {}",
            listed(found)
        ),
    }
}

fn of_workspace(
    args: &VerifyArgs,
    cancel: &Cancel,
    errors: &mut Vec<FileError>,
) -> Result<Vec<Problem>> {
    let workspace = Workspace::find(cancel)?;
    let members = workspace.select(&args.problems)?;
    let mut problems = workspace.problems(&members, &args.grading.settings.0, errors)?;
    for problem in &mut problems {
        add_labelled_solutions(problem, errors);
    }
    Ok(problems)
}
