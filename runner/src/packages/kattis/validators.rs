//! A package's validators.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, bail};

use super::arguments::{self, ValidatorArgs};
use super::data::{DataCase, DataFolder};
use super::metadata::{Metadata, Version};
use super::programs::ProgramFinder;
use crate::model::{Source, Validator};
use crate::packages::PackageFiles;

const ARGS_KEYS: [&str; 2] = ["input_validator_args", "input_validator_flags"];

pub fn output_validator(
    files: &mut PackageFiles,
    metadata: &Metadata,
    finder: &ProgramFinder,
) -> Result<Option<Source>> {
    let found = output_validator_paths(files, finder)?;
    let is_needed = metadata.is_custom || metadata.is_interactive || metadata.is_multi_pass;
    match &found[..] {
        [] if is_needed => {
            bail!("{} asks for an output validator, but there is none", files.show("problem.yaml"))
        }
        [] => Ok(None),
        [first, ..] if metadata.version == Version::Legacy && !is_needed => {
            files.warn(first, "not used, since problem.yaml lacks `validation: custom`");
            Ok(None)
        }
        [only] => Ok(Some(Source::Code(finder.code(only, files)?))),
        [_, second, ..] => {
            bail!("{}: a second output validator is not supported", files.show(second))
        }
    }
}

/// `output_validator` is one program and `output_validators` holds programs, but packages have
/// either shape under either name.
fn output_validator_paths(files: &mut PackageFiles, finder: &ProgramFinder) -> Result<Vec<String>> {
    let mut found = Vec::new();
    for folder in ["output_validator", "output_validators"] {
        let listing = finder.list(folder, files)?;
        if listing.programs.is_empty() {
            let warnings = listing.warnings(folder, files);
            files.remarks.warnings.extend(warnings);
        }
        let paths: Vec<String> =
            listing.programs.iter().map(|name| format!("{folder}/{name}")).collect();
        match &paths[..] {
            // A file that cannot be run must not leave the judging to the default validator.
            [] if !listing.unknown.is_empty() => found.push(folder.to_owned()),
            [] => {}
            [only] if files.has_folder(only) => found.push(only.clone()),
            [_, _, ..] if folder == "output_validators" => found.extend(paths),
            _ => found.push(folder.to_owned()),
        }
    }
    Ok(found)
}

pub fn input_validators(
    files: &mut PackageFiles,
    finder: &ProgramFinder,
    data: &DataFolder,
) -> Result<Vec<Validator>> {
    let cases = data.cases();
    let mut validators = Vec::new();
    let mut names = Vec::new();
    for folder in ["input_validators", "input_format_validators"] {
        let listing = finder.list(folder, files)?;
        let warnings = listing.warnings(folder, files);
        files.verifying_remarks.warnings.extend(warnings);
        for name in listing.programs {
            let path = format!("{folder}/{name}");
            if let Some(code) = files.for_verifying(|files| finder.code(&path, files)) {
                validators.push(Validator {
                    name: path,
                    source: Source::Code(code),
                    accepting_codes: &[42],
                    args: args_by_case(&name, &cases)?,
                });
            }
            names.push(name);
        }
    }
    files.verifying_remarks.warnings.extend(misaddressed_args(&names, &cases));
    if !finder.list("answer_validators", files)?.programs.is_empty() {
        files.warn_verifier("answer_validators", "not run, as answer validators are not supported");
    }
    Ok(validators)
}

fn args_by_case(validator: &str, cases: &[&DataCase]) -> Result<HashMap<String, Vec<String>>> {
    let mut by_case = HashMap::new();
    // A Checktestdata script takes no arguments.
    if validator.ends_with(".ctd") {
        return Ok(by_case);
    }
    for DataCase { case, keys } in cases {
        let own = match keys.get(&ARGS_KEYS) {
            Some(given) => arguments::for_validator(given, validator)?,
            None => None,
        };
        let mut words = ValidatorArgs::default().and(own)?.words();
        words.extend(case.args.iter().cloned());
        by_case.insert(case.name.clone(), words);
    }
    Ok(by_case)
}

/// A warning for each place that gives arguments to a validator that is not there.
fn misaddressed_args(validators: &[String], cases: &[&DataCase]) -> BTreeSet<String> {
    let mut warnings = BTreeSet::new();
    for given in cases.iter().filter_map(|case| case.keys.get(&ARGS_KEYS)) {
        for name in arguments::addressees(given) {
            if !validators.iter().any(|validator| arguments::is_called(validator, name)) {
                let remark = format!("names {name:?}, which is no input validator");
                warnings.insert(given.error(remark).to_string());
            }
        }
    }
    warnings
}
