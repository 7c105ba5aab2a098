//! `runner verify`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::grading::GradingArgs;
use crate::base::Cancel;
use crate::base::text::short_path;
use crate::contest::scaffold::recall_written_files;
use crate::load::workspace::Workspace;
use crate::model::{Declared, FileError, Problem};
use crate::packages;
use crate::report::{Console, Rerun, Status, WARNING};

#[derive(Args)]
pub struct VerifyArgs {
    /// Problems of the workspace, or judges' packages, or a folder of packages [default: all problems]
    #[arg(value_name = "PROBLEM_OR_PACKAGE")]
    problems: Vec<String>,
    /// Take settings, such as `languages`, from this judge.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    grading: GradingArgs,
}

pub fn run(args: &VerifyArgs, cancel: &Cancel) -> Result<Status> {
    ensure!(!args.grading.bless, "verify writes no answers; use --bless with `runner test`");
    let mut grading = args.grading.clone();
    if let Some(config) = &args.config {
        grading.settings.0 = grading.settings.0.with_config(config)?;
    }
    let rerun = grading.rerun("verify");

    let typed: Vec<&Path> = args.problems.iter().map(Path::new).collect();
    if !typed.iter().any(|path| is_package(path) || !packages::inside(path).is_empty()) {
        let load = |errors: &mut _| of_workspace(&args.problems, &grading, cancel, errors);
        return grading.run(&load, rerun, cancel, &|_| ());
    }

    for flag in ["solution", "cases-dir"] {
        ensure!(
            !args.grading.settings.0.has(flag),
            "--{flag} is for a workspace, not for a package"
        );
    }
    let load = |path: &Path, errors: &mut _| of_package(path, &grading, cancel, errors);
    match &package_paths(&typed)[..] {
        [only] => {
            let rerun = Rerun { place: Some(only.to_string_lossy().into_owned()), ..rerun };
            grading.run(&|errors| Ok(vec![load(only, errors)?]), rerun, cancel, &|_| ())
        }
        several => grading.run_packages(several, &load, rerun, cancel),
    }
}

/// Any other file is a workspace's: a source, or something like a problem's compiled namesake.
fn is_package(path: &Path) -> bool {
    if path.is_dir() { packages::is_one(path) } else { packages::is_zip(path) }
}

/// The typed paths, with each folder of packages replaced by them.
fn package_paths(typed: &[&Path]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    let mut zips = Vec::new();
    for path in typed {
        match packages::inside(path) {
            inside if inside.is_empty() => paths.push(path.to_path_buf()),
            inside => {
                paths.extend(inside);
                zips.extend(packages::zips_in(path));
            }
        }
    }
    for zip in zips.iter().filter(|zip| !paths.contains(zip)) {
        let cause =
            "not verified, as it lies beside folders that are packages; name it to verify it";
        Console::Stderr.labelled(WARNING, "warning:", &format!("{}: {cause}", short_path(zip)));
    }
    paths
}

fn of_package(
    path: &Path,
    grading: &GradingArgs,
    cancel: &Cancel,
    errors: &mut Vec<FileError>,
) -> Result<Problem> {
    let shown = short_path(path);
    ensure!(
        is_package(path),
        "{shown} is no package: neither a zip nor a folder with a problem.yaml or the like"
    );
    let mut problem = packages::for_verifying(path, &grading.settings.0, cancel, errors)?;
    let is_empty = problem.solutions.is_empty() && problem.validators.is_empty();
    ensure!(!is_empty, "{shown} has no labelled solution and no input validator");
    let mut labels = problem.solutions.iter().filter_map(|solution| solution.declared.as_ref());
    if !labels.any(Declared::is_accepted) {
        problem.warnings.push(format!("{shown} has no accepted solution to check its answers"));
    }
    Ok(with_validator_warning(problem))
}

fn of_workspace(
    names: &[String],
    grading: &GradingArgs,
    cancel: &Cancel,
    errors: &mut Vec<FileError>,
) -> Result<Vec<Problem>> {
    let workspace = Workspace::find(cancel)?;
    let mut members = workspace.select(names)?;
    recall_written_files(&workspace, &mut members);
    let mut problems = workspace.problems(&members, &grading.settings.0, errors)?;
    for problem in &mut problems {
        workspace.add_labelled_solutions(problem, errors);
    }
    Ok(problems.into_iter().map(with_validator_warning).collect())
}

fn with_validator_warning(mut problem: Problem) -> Problem {
    if problem.validators.is_empty() {
        let name = &problem.name;
        problem.warnings.push(format!("{name} has no input validator to check its inputs"));
    }
    problem
}
