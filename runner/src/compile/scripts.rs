//! Makes a program of a folder with a `build` or a `run` script, as Kattis packages have.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, anyhow};

use super::build::{self, BuildKey, Made};
use super::compiler::{self, CompilerRun};
use super::crash_report::runtime_of;
use super::languages::Languages;
use super::outcome::{Compiled, Failure};
use super::request::{Request, RunJob};
use super::sources::{files_of, is_script};
use super::toolchain::on_path;
use super::{blame, confine, options};
use crate::base::system::{file_status, make_executable};
use crate::base::text::short_path;
use crate::model::{Code, Program};

pub fn program(
    code: &Code,
    files: &[PathBuf],
    request: Request,
    run: RunJob,
) -> Result<Compiled, Failure> {
    let key = key(code, files, request)?;
    let build = build::cached(&key, |folder| make(code, files, folder, request, run))?;
    let start = build.folder.join("run");
    if !fs::symlink_metadata(&start).is_ok_and(|file| !file.is_dir()) {
        let error = anyhow!("{}/build made no `run`", short_path(&code.path));
        return Err(Failure::of_source(&error));
    }
    let mut program = command(&start)?.with_args(&code.args);
    program.runtime = runtime_of(program.path.as_ref());
    if request.is_sandboxed {
        let toolchains = confine::every_toolchain(request.settings, run);
        program = confine::to(program, vec![build.folder], &toolchains);
    }
    Ok(Compiled { program, warnings: build.record.warnings, inputs: build.record.inputs })
}

/// Nothing says which headers and compilers a script uses, so all of them count.
fn key(code: &Code, files: &[PathBuf], request: Request) -> Result<BuildKey> {
    let mut files = files.to_vec();
    for folder in &code.include {
        files.extend(files_of(folder)?);
    }
    let names = Languages::programs(&request.settings.languages);
    let found = names.iter().filter_map(|name| on_path(name.as_ref(), "".as_ref()));
    let compilers = Vec::from_iter(found.flat_map(|path| file_status(&path)));
    let (include, variables) = (&code.include, options::variables(code));
    let recipe =
        format!("scripts {include:?} {compilers:?} {variables:?} {}", request.is_sandboxed);
    Ok(BuildKey::new(&recipe, &files))
}

/// The scripts work on a copy of the folder, since they write beside themselves.
fn make(
    code: &Code,
    files: &[PathBuf],
    folder: &Path,
    request: Request,
    run: RunJob,
) -> Result<Made, Failure> {
    for file in files {
        let name = file.strip_prefix(&code.path).context("a file lies outside its folder")?;
        let is_script = name == "build" || name == "run" || is_script(file);
        copy(file, &folder.join(name), is_script)
            .with_context(|| format!("cannot copy {}", short_path(file)))?;
    }
    if !folder.join("build").is_file() {
        return Ok(Made::default());
    }
    let mut program = command(&folder.join("build"))?;
    if request.is_sandboxed {
        let toolchains = confine::every_toolchain(request.settings, run);
        program = confine::to(program, code.include.clone(), &toolchains);
    } else {
        program.env.extend(options::variables(code));
    }
    if !code.include.is_empty() {
        let folders =
            env::join_paths(&code.include).context("cannot list the folders of headers")?;
        program = program.with_env("CPATH", folders);
    }
    let ran = CompilerRun::of(&compiler::job_in(folder, program, request.settings), folder, run)?;
    let log = ran.log().replace(&*folder.to_string_lossy(), &code.path.to_string_lossy());
    let log = blame::with_short_paths(&log);
    if !ran.succeeded() {
        return Err(blame::of_script(&ran, log, folder));
    }
    Ok(Made { warnings: log, ..Made::default() })
}

/// A script with no `#!` line is the shell's, and so is every script on Windows.
fn command(file: &Path) -> Result<Program> {
    let is_text = fs::read(file).is_ok_and(|bytes| !bytes.contains(&0));
    if is_text && (!is_script(file) || env::consts::OS == "windows") {
        let shell = on_path("sh".as_ref(), "".as_ref()).context("sh is not installed")?;
        return Ok(Program::new(shell).with_args([file]));
    }
    Ok(Program::new(file))
}

/// A zip keeps no permissions, and a checkout on Windows may add line ends that a shell rejects.
fn copy(from: &Path, to: &Path, is_script: bool) -> std::io::Result<()> {
    let mut bytes = fs::read(from)?;
    if is_script
        && let Ok(text) = str::from_utf8(&bytes)
        && !text.contains('\0')
    {
        bytes = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").into_bytes();
    }
    fs::create_dir_all(to.with_file_name(""))?;
    fs::write(to, bytes)?;
    make_executable(to)
}
