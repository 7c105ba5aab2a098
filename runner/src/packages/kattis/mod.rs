//! The Kattis problem package format (legacy, 2023-07-draft and 2025-09), and what DOMjudge adds.

mod admission;
mod arguments;
mod constants;
mod data;
mod domjudge;
mod expectations;
mod expected_results;
mod glob;
mod lacking;
mod legacy_scoring;
mod metadata;
mod names;
mod programs;
mod scoring;
mod submissions;
mod validators;

use std::time::Duration;

use anyhow::{Result, bail};

pub use self::admission::Admission;
use self::data::DataFolder;
use self::domjudge::ProblemIni;
use self::metadata::Metadata;
use self::programs::ProgramFinder;
use super::{LoadedPackage, PackageFiles};
use crate::compile::python_by_pypy;
use crate::load::settings::Flags;
use crate::model::{Comparison, Package, Problem, Protocol, Settings, Tested, ToolTest};

/// Where a package keeps its cases.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    DataFolder,
    /// Beside domjudge-problem.ini, with the jury's solutions among them.
    Flat,
}

pub fn load(files: &mut PackageFiles, flags: &Flags, layout: Layout) -> Result<LoadedPackage> {
    let metadata = Metadata::read(files)?;
    if files.has("static_validator") {
        bail!("{}: static validators are not supported", files.show("static_validator"));
    }
    let chosen = flags.unchecked_over(Settings::default())?;
    let finder = ProgramFinder::new(&metadata.constants, &chosen);
    let ini = ProblemIni::read(files)?;
    let stated_limit = stated_time_limit(files, &metadata, &ini)?;

    let mut settings = judging(files, &metadata, &finder, &chosen)?;
    ini.refuse_missing_programs(&settings, &chosen, flags)?;
    settings.time_limit = stated_limit.unwrap_or(settings.time_limit);
    if !chosen.languages.iter().any(|language| language.name.eq_ignore_ascii_case("python")) {
        // Contests set their limits by PyPy, as problemtools and BAPCtools use it.
        settings.languages.extend(python_by_pypy());
    }
    if layout == Layout::Flat && !files.has("problem.yaml") {
        // DOMjudge compared whole lines until it took up Kattis's format.
        settings.comparison = Comparison::default();
    }

    let data = match layout {
        Layout::DataFolder => DataFolder::read(files, &metadata, &settings)?,
        Layout::Flat => DataFolder::read_flat(files)?,
    };
    let lacks_cases = lacking::cases(&data, &metadata, files)?;
    let grading = scoring::read(&data, &metadata, &settings, &finder, files)?;
    let mut problem = Problem {
        cases: data.judged_cases().into_iter().map(|entry| entry.case.clone()).collect(),
        validators: validators::input_validators(files, &finder, &data)?,
        tool_tests: tool_tests(&data, &metadata, files),
        groups: grading.scored_groups,
        settings,
        ..Problem::default()
    };
    let admission = Admission::read(files, &metadata)?;
    let reader = submissions::SubmissionReader {
        version: metadata.version,
        finder: &finder,
        admission: &admission,
        problem: &problem,
        best_score: grading.best_score,
    };
    problem.solutions = reader.read(files, layout)?;

    Ok(LoadedPackage {
        format: Some(match layout {
            Layout::DataFolder => format!("Kattis {}", metadata.version.name()),
            Layout::Flat => "DOMjudge".to_owned(),
        }),
        problem,
        package: Package {
            has_source_rules: admission.has_rules(),
            grader: grading.grader,
            verdict_groups: grading.verdict_groups,
            lacks_cases,
            time_rule: if stated_limit.is_none() { Some(metadata.time_rule()?) } else { None },
            time_margin: Some(metadata.time_margin()?),
            ..Package::default()
        },
        admission,
        wants_pypy: true,
    })
}

/// The limits but the time limit, and the output validator or the comparison.
fn judging(
    files: &mut PackageFiles,
    metadata: &Metadata,
    finder: &ProgramFinder,
    chosen: &Settings,
) -> Result<Settings> {
    let mut settings = metadata.limits()?;
    files.remarks.warnings.extend(metadata.unenforced(&settings)?);
    if let Some(validator) = validators::output_validator(files, metadata, finder)? {
        settings.protocol = Protocol::Kattis;
        match metadata.is_interactive {
            true => settings.interactor = Some(validator),
            false => settings.checker = Some(validator),
        }
    } else if chosen.protocol == Protocol::Kattis {
        // The user's validator stands in for the package's, so the flags are meant for it.
        settings.checker = chosen.checker.clone();
        settings.interactor = chosen.interactor.clone();
    }
    metadata.validator_flags()?.apply_to(settings)
}

/// The limit of problem.yaml, or else of the files where BAPCtools and DOMjudge used to keep it.
fn stated_time_limit(
    files: &mut PackageFiles,
    metadata: &Metadata,
    ini: &ProblemIni,
) -> Result<Option<Duration>> {
    let places = [
        ("problem.yaml", metadata.seconds("time_limit")?),
        (domjudge::TIME_LIMIT_FILE, domjudge::time_limit_file(files)?),
        (domjudge::INI_FILE, ini.time_limit()?),
    ];
    let mut stated = places.into_iter().filter_map(|(file, limit)| Some((file, limit?)));
    let Some((first_file, limit)) = stated.next() else { return Ok(None) };
    for (file, _) in stated.filter(|(_, other)| *other != limit) {
        files.warn(file, &format!("its time limit is not used, as {first_file} has another"));
    }
    Ok(Some(limit))
}

fn tool_tests(data: &DataFolder, metadata: &Metadata, files: &mut PackageFiles) -> Vec<ToolTest> {
    let mut tests = data.tool_tests(files);
    let is_output = |test: &ToolTest| matches!(test.tested, Tested::Output(_));
    if metadata.is_interactive && tests.iter().any(is_output) {
        tests.retain(|test| !is_output(test));
        let remark = "valid and invalid outputs are not tried, as the problem is interactive";
        files.warn("data", remark);
    }
    tests
}
