//! Tells what kind of thing a source is, and has it made ready.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::anyhow;

use super::code::CodeToBuild;
use super::languages::Languages;
use super::outcome::{Compiled, Failure};
use super::request::{Request, RunJob};
use super::sources::{self, Sources, is_script};
use super::toolchain::on_path;
use super::{anchor, cargo, command, confine, links, scripts, stack};
use crate::base::system::is_executable;
use crate::base::text::{listed, short_path};
use crate::load::solutions::has_scripts;
use crate::model::{Code, CommandLine, Runtime, Source, Unpacked};

/// `built` holds the source if that is one of cargo's targets.
pub fn program(request: Request, built: &cargo::Built, run: RunJob) -> Result<Compiled, Failure> {
    let languages =
        || Languages::new(&request.settings.languages).map_err(|error| Failure::of_usage(&error));
    match request.source {
        Source::Code(code) => of_code(code, &languages()?, request, run),
        Source::Command(line) => {
            let languages = languages()?;
            if let Some(code) = as_code(line, &languages) {
                return of_code(&code, &languages, request, run);
            }
            let mut compiled =
                command::program(line, request, run).map_err(|error| Failure::of_usage(&error))?;
            compiled.program.is_command = true;
            Ok(compiled)
        }
        Source::Target(target, line) => {
            let compiled = built.get(target)?;
            let program = stack::with_stack(compiled.program, request.memory_limit())?;
            let mut program = program.with_runtime(Runtime::Rust).with_args(arguments(line));
            if request.is_sandboxed {
                let readable = command::paths_in(&program);
                program = confine::to(program, readable, &[]);
            }
            Ok(Compiled { program, ..compiled })
        }
    }
}

fn arguments(line: &CommandLine) -> Vec<OsString> {
    line.words[1..].iter().map(|word| anchor::argument(word, &line.base)).collect()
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
        return Err(Failure::of_source(&anyhow!("{refusal}")));
    }
    let handed_in = code.unpacked.as_ref().map_or(&code.path, |unpacked| &unpacked.zip);
    match compile(code, languages, request, run) {
        Ok(mut compiled) => {
            compiled.inputs.push(handed_in.clone());
            compiled.program = compiled.program.with_files(code.files.iter().cloned());
            let starts_itself = compiled.program.path == code.path || has_scripts(&code.path);
            compiled.program.is_hand_in = code.class.is_some() && starts_itself;
            name_the_zip(&mut compiled.warnings, code);
            Ok(compiled)
        }
        Err(mut failure) => {
            failure.inputs.push(handed_in.clone());
            name_the_zip(&mut failure.summary, code);
            name_the_zip(&mut failure.log, code);
            Err(failure)
        }
    }
}

/// Writes `ana.zip/main.c` in place of the temporary path at which that file was unpacked.
fn name_the_zip(message: &mut String, code: &Code) {
    let Some(Unpacked { zip, folder, .. }) = code.unpacked.as_deref() else { return };
    // A compiler writes a path in one way, and the runner in another.
    for temporary in [folder.to_string_lossy().into_owned(), short_path(folder)] {
        *message = message.replace(&temporary, &short_path(zip));
    }
}

fn compile(
    code: &Code,
    languages: &Languages,
    request: Request,
    run: RunJob,
) -> Result<Compiled, Failure> {
    let its_fault = |error| Failure::of_source(&error);
    let files = sources::files_of(&code.path).map_err(its_fault)?;
    let mut readable = [std::slice::from_ref(&code.path), &code.include].concat();
    if request.is_sandboxed || code.class.is_some() {
        readable
            .extend(links::targets(code, request.role.is_some(), languages).map_err(its_fault)?);
    }
    if has_scripts(&code.path) {
        return scripts::program(code, &files, request, run);
    }
    let Some(language) = sources::language_of(code, &files, languages) else {
        return in_no_language(code, &files, request, run);
    };
    let sources = &Sources::of(code, files, language, languages).map_err(its_fault)?;
    CodeToBuild { code, sources, language, readable: &readable, request }.program(run)
}

fn in_no_language(
    code: &Code,
    files: &[PathBuf],
    request: Request,
    run: RunJob,
) -> Result<Compiled, Failure> {
    // On some disks every file is executable, a student's PDF too.
    if is_executable(&code.path) && (code.class.is_none() || sources::is_program(&code.path)) {
        let line = CommandLine::new([&code.path], PathBuf::new());
        let compiled = command::program(&line, request, run)?;
        return Ok(Compiled { program: compiled.program.with_args(&code.args), ..compiled });
    }
    if code.class.is_none() {
        return Err(Failure::from(anyhow!(
            "{} is in no known language; add one under `languages` in the workspace's settings, \
             or for `judge` and a package in a judge.toml that --config names",
            short_path(&code.path)
        )));
    }
    let names = Vec::from_iter(files.iter().filter_map(|file| file.file_name()));
    let names = Vec::from_iter(names.iter().map(|name| name.to_string_lossy().into_owned()));
    Err(Failure::of_source(&match names[..] {
        [] => anyhow!("the hand-in has no source file"),
        _ => anyhow!("the hand-in has no source file in a known language, only {}", listed(&names)),
    }))
}
