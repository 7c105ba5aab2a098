//! Tells what kind of thing a source is, and has it made ready.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::languages::Languages;
use super::outcome::{Compiled, Failure};
use super::request::{Request, RunJob};
use super::sources::{NoLanguage, Sources, is_script};
use super::toolchain::{Family, Toolchain, on_path};
use super::{cargo, code, command, confine, runtime, scripts, stack};
use crate::base::system::is_executable;
use crate::model::{Code, CommandLine, Program, Source};

/// `built` holds the source if that is one of cargo's targets.
pub fn program(request: Request, built: &cargo::Built, run: RunJob) -> Result<Compiled, Failure> {
    let languages =
        || Languages::new(&request.settings.languages).map_err(|e| Failure::of_usage(&e));
    match request.source {
        Source::Code(code) => of_code(code, &languages()?, request, run),
        Source::Command(line) => {
            let languages = languages()?;
            match as_code(line, &languages) {
                Some(code) => of_code(&code, &languages, request, run),
                None => of_command(line, request, run).map_err(|e| Failure::of_usage(&e)),
            }
        }
        Source::Target(target, line) => {
            let compiled = built.get(target)?;
            let program = stack::with_stack(compiled.program, request.memory_limit())?;
            let mut program = program.with_args(arguments(line));
            if request.is_sandboxed {
                program = confine::to(program.clone(), named_in(&program), &[]);
            }
            Ok(Compiled { program, ..compiled })
        }
    }
}

fn arguments(line: &CommandLine) -> Vec<std::ffi::OsString> {
    line.words[1..].iter().map(|word| command::anchor(word, &line.base, &[])).collect()
}

/// The source file or folder that a command starts with, unless it starts with an executable.
fn as_code(line: &CommandLine, languages: &Languages) -> Option<Code> {
    let name = Path::new(&line.words[0]);
    let path = PathBuf::from_iter(line.base.join(name).components());
    // On some disks every file is executable.
    let runs_as_it_is = || is_executable(&path) && is_script(&path);
    let is_source = path.is_file() && languages.of_file(&path).is_some() && !runs_as_it_is();
    let is_code = (is_source || path.is_dir()) && on_path(name, &line.base).is_none();
    is_code.then(|| Code { args: arguments(line), ..Code::at(path) })
}

fn of_code(
    code: &Code,
    languages: &Languages,
    request: Request,
    run: RunJob,
) -> Result<Compiled, Failure> {
    if let Some(refusal) = &code.refusal {
        return Err(Failure::of_source(&anyhow::anyhow!("{refusal}")));
    }
    let mut compile = || {
        let sources = match Sources::of(code, languages) {
            Ok(sources) => sources,
            Err(error) if !error.is::<NoLanguage>() => return Err(Failure::of_source(&error)),
            Err(error) if !is_executable(&code.path) => return Err(error.into()),
            Err(_) => {
                let line = CommandLine::new([&code.path], PathBuf::new());
                let mut compiled = of_command(&line, request, run)?;
                compiled.program = compiled.program.with_args(&code.args);
                return Ok(compiled);
            }
        };
        let linked = match request.is_sandboxed {
            true => {
                confine::linked_from(&code.path, &sources.files, request.role.is_some(), languages)
                    .map_err(|error| Failure::of_source(&error))?
            }
            false => Vec::new(),
        };
        let readable = [std::slice::from_ref(&code.path), &code.include, &linked].concat();
        match sources.language {
            Some(language) => code::program(code, &sources, language, &readable, request, run),
            None => scripts::program(code, &sources, request, run),
        }
    };
    let mut result = compile();
    if let Ok(compiled) = &mut result {
        compiled.program.files = code.files.clone();
    }
    let inputs = match &mut result {
        Ok(compiled) => &mut compiled.inputs,
        Err(failure) => &mut failure.inputs,
    };
    inputs.push(code.path.clone());
    result
}

fn of_command(line: &CommandLine, request: Request, run: RunJob) -> Result<Compiled> {
    let settings = request.settings;
    let named = [&settings.input_file, &settings.output_file].into_iter().flatten();
    let named = Vec::from_iter(named.filter(|_| request.role.is_none()).map(String::as_str));
    let mut program = command::resolve(&line.words, &line.base, &named)?;
    let inputs = named_in(&program).into_iter().filter(|path| path.is_file()).collect();
    let family = Family::of(&program.path);
    if request.is_sandboxed {
        let (own, path) = (named_in(&program), PathBuf::from(&program.path));
        let mut toolchains = Vec::new();
        // Only what the user has installed may be asked about itself outside the sandbox.
        if on_path(line.words[0].as_ref(), &line.base).is_some() {
            toolchains.push(Toolchain::behind(&path, run)?);
            program.path = toolchains[0].program.clone().into();
        }
        // Its libraries, or what it starts, may come with any of them.
        toolchains.extend(confine::every_toolchain(settings, run));
        program = confine::to(program, own, &toolchains);
    }
    let program = runtime::with_memory(program, family, request.memory_limit());
    Ok(Compiled { inputs, warnings: String::new(), program })
}

/// The files and folders among a command's words.
fn named_in(program: &Program) -> Vec<PathBuf> {
    let words = [&program.path].into_iter().chain(&program.args).map(PathBuf::from);
    words.filter(|path| path.is_absolute() && path.exists()).collect()
}
