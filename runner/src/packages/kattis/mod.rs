//! The Kattis problem package format: legacy, 2023-07-draft and 2025-09.

mod admission;
mod constants;
mod data;
mod flags;
mod glob;
mod metadata;
mod scoring;
mod submissions;
mod validators;

use anyhow::{Result, bail};

pub use self::admission::Admission;
use self::data::Folder;
use self::metadata::Metadata;
use super::{Contents, Files};
use crate::load::settings::Flags;
use crate::model::{Package, Problem, Protocol, Settings, Tested, ToolTest};

pub fn load(files: &mut Files, _: &Flags) -> Result<Contents> {
    let metadata = Metadata::read(files)?;
    if files.has("static_validator") {
        bail!("{}: static validators are not supported", files.show("static_validator"));
    }
    let mut settings = metadata.limits()?;
    files.remarks.warnings.extend(metadata.unenforced(&settings)?);
    if let Some(validator) = validators::output_validator(files, &metadata)? {
        settings.protocol = Protocol::Kattis;
        match metadata.is_interactive {
            true => settings.interactor = Some(validator),
            false => settings.checker = Some(validator),
        }
    }
    let stated = metadata.time_limit(files)?;
    settings.time_limit = stated.unwrap_or(Settings::default().time_limit);
    let settings = flags::apply(&metadata.validator_flags()?, settings)?;

    let data = Folder::read(files, &metadata, &settings)?;
    let groups = scoring::groups(&data, &metadata, &settings, files)?;
    let cases = Vec::from_iter(data.judged().into_iter().map(|entry| entry.case.clone()));
    let mut tool_tests = data.tool_tests(files)?;
    let is_output = |test: &ToolTest| matches!(test.tested, Tested::Output(_));
    if metadata.is_interactive && tool_tests.iter().any(is_output) {
        tool_tests.retain(|test| !is_output(test));
        files
            .warn("data", "valid and invalid outputs are not tried, as the problem is interactive");
    }
    let admission = Admission::read(files, &metadata)?;
    let problem = Problem {
        validators: validators::input_validators(files, &metadata, &data)?,
        tool_tests,
        settings,
        cases,
        groups,
        ..Problem::default()
    };
    let best_score = scoring::best(&data, &metadata, problem.groups.as_ref())?;
    let solutions = submissions::read(files, &metadata, &admission, &problem, best_score)?;
    let time_rule = stated.is_none().then(|| metadata.time_rule()).transpose()?;
    Ok(Contents {
        version: Some(metadata.version.name()),
        problem: Problem { solutions, ..problem },
        package: Package {
            has_source_rules: admission.has_rules(),
            time_rule,
            time_margin: Some(metadata.time_margin()?),
            ..Package::default()
        },
        admission,
    })
}
