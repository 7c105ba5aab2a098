//! A problem that is a plain folder of cases.

use std::path::{self, Path};

use anyhow::{Result, ensure};

use super::settings::Flags;
use super::{bests, cases};
use crate::model::{Case, FileError, Group, Problem, Settings, Source, Validator};

/// The cases in `folder`, under the settings that the flags give. It has no solution yet.
pub fn problem(folder: &Path, flags: &Flags, errors: &mut Vec<FileError>) -> Result<Problem> {
    let settings = flags.over(Settings::default())?;
    ensure!(folder.is_dir(), "{}: no such folder of cases", folder.display());
    let folder = path::absolute(folder)?;
    let cases = cases::in_folder(&folder, errors);
    if cases.is_empty() {
        errors.push(FileError::new(&folder, "no cases here; looked for NAME.in and the like"));
    }
    let name = folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into();
    with_cases(Problem { name, settings, ..Problem::default() }, cases, errors)
}

/// Gives a problem its cases, and with them the groups, validator and bests of its settings.
pub fn with_cases(
    mut problem: Problem,
    mut cases: Vec<Case>,
    errors: &mut Vec<FileError>,
) -> Result<Problem> {
    if problem.settings.needs_answers() {
        cases::refuse_unpaired(&mut cases, errors);
    }
    for (group, _) in &problem.settings.groups {
        let is_used = cases.iter().any(|case| Path::new(case.folder()).starts_with(group));
        ensure!(is_used, "`groups` names `{group}`, but no case lies in such a folder");
    }
    problem.cases = cases;
    problem.groups = Group::of_folders(&problem.settings, &problem.cases);
    problem.validators = Vec::from_iter(problem.settings.input_validator.clone().map(validator));
    bests::read(&mut problem)?;
    Ok(problem)
}

/// What the `input-validator` setting names.
pub fn validator(source: Source) -> Validator {
    let name = "the input validator".to_owned();
    Validator { name, source, accepting_codes: &[0, 42], args: Default::default() }
}
