//! A package's validators.

use anyhow::{Result, bail};

use super::data::Folder;
use super::flags::{self, Args};
use super::metadata::{Metadata, Version};
use crate::model::{Source, Validator};
use crate::packages::Files;

pub fn output_validator(files: &mut Files, metadata: &Metadata) -> Result<Option<Source>> {
    let mut found = Vec::new();
    for folder in ["output_validator", "output_validators"] {
        let paths = files.programs(folder)?.into_iter().map(|name| format!("{folder}/{name}"));
        match &Vec::from_iter(paths)[..] {
            [] => {}
            [only] if files.has_folder(only) => found.push(only.clone()),
            several @ [_, _, ..] if folder == "output_validators" => {
                found.extend_from_slice(several)
            }
            _ => found.push(folder.to_owned()),
        }
    }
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
        [only] => Ok(Some(Source::Code(metadata.constants.code(only, files)?))),
        [_, second, ..] => {
            bail!("{}: a second output validator is not supported", files.show(second))
        }
    }
}

pub fn input_validators(
    files: &mut Files,
    metadata: &Metadata,
    data: &Folder,
) -> Result<Vec<Validator>> {
    let mut validators = Vec::new();
    for folder in ["input_validators", "input_format_validators"] {
        for name in files.programs(folder)? {
            let read = |files: &Files| metadata.constants.code(&format!("{folder}/{name}"), files);
            let Some(code) = files.for_verifying(read) else { continue };
            // A Checktestdata script takes no arguments.
            let is_script = name.ends_with(".ctd");
            let mut validator = Validator {
                name: format!("{folder}/{name}"),
                source: Source::Code(code),
                accepting_codes: &[42],
                args: Default::default(),
            };
            for entry in data.entries().into_iter().filter(|_| !is_script) {
                let given = entry.config.get(&["input_validator_args", "input_validator_flags"]);
                let own = given.map(|node| flags::for_validator(node, &name)).transpose()?;
                let args = [Args::default().and(own.flatten())?.words(), entry.case.args.clone()];
                validator.args.insert(entry.case.name.clone(), args.concat());
            }
            validators.push(validator);
        }
    }
    if !files.programs("answer_validators")?.is_empty() {
        let cause = "not run, as answer validators are not supported";
        let warning = format!("{}: {cause}", files.show("answer_validators"));
        files.verifying_remarks.warnings.push(warning);
    }
    Ok(validators)
}
