//! Makes a program of a folder with a `build` or a `run` script, as Kattis packages have.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, anyhow};

use super::build::{self, Inputs, Recipe};
use super::cache::Stamp;
use super::confine;
use super::languages::Languages;
use super::outcome::{Compiled, Failure};
use super::request::{Request, RunJob};
use super::sources::{Sources, files_of, is_script};
use super::toolchain::on_path;
use crate::base::system::make_executable;
use crate::base::text::short_path;
use crate::model::{Code, Program};

/// The scripts work on a copy of the folder, since they write beside themselves.
struct Scripts<'a> {
    request: Request<'a>,
    code: &'a Code,
    files: &'a [PathBuf],
}

pub fn program(
    code: &Code,
    sources: &Sources,
    request: Request,
    run: RunJob,
) -> Result<Compiled, Failure> {
    // Nothing says which headers and compilers a script uses, so all of them count.
    let included =
        code.include.iter().map(|folder| files_of(folder)).collect::<Result<Vec<_>>>()?;
    let files = [sources.files.clone(), included.concat()].concat();
    let inputs = Inputs { files: &files, searched: &[], compiler: None };
    let scripts = Scripts { request, code, files: &sources.files };
    let build = build::cached(&scripts, &inputs, request.settings, run)?;
    let start = build.folder.join("run");
    if !fs::symlink_metadata(&start).is_ok_and(|file| !file.is_dir()) {
        let error = anyhow!("{}/build made no `run`", short_path(&code.path));
        return Err(Failure::of_source(&error));
    }
    let mut program = command(&start)?;
    if request.is_sandboxed {
        program =
            confine::to(program, [build.folder], &confine::every_toolchain(request.settings, run));
    }
    let program = program.with_args(&code.args);
    Ok(Compiled { program, warnings: build.warnings, inputs: build.inputs })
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

impl Recipe for Scripts<'_> {
    fn key(&self) -> String {
        let names = Languages::programs(&self.request.settings.languages);
        let found = names.iter().filter_map(|name| on_path(name.as_ref(), "".as_ref()));
        let compilers = Vec::from_iter(found.map(|path| Stamp::of_installed(&path)));
        format!("scripts {:?} {compilers:?} {}", self.code.include, self.request.is_sandboxed)
    }

    fn prepare(&self, folder: &Path, run: RunJob) -> Result<Option<Program>> {
        for file in self.files {
            let name = file.strip_prefix(&self.code.path)?;
            let is_script = name == "build" || name == "run" || is_script(file);
            copy(file, &folder.join(name), is_script)
                .with_context(|| format!("cannot copy {}", short_path(file)))?;
        }
        if !folder.join("build").is_file() {
            return Ok(None);
        }
        let mut program = command(&folder.join("build"))?;
        if !self.code.include.is_empty() {
            program = program.with_env("CPATH", env::join_paths(&self.code.include)?);
        }
        if self.request.is_sandboxed {
            let toolchains = confine::every_toolchain(self.request.settings, run);
            program = program.with_env("HOME", folder.join(build::TEMPORARY));
            program = confine::to(program, self.code.include.clone(), &toolchains);
        }
        Ok(Some(program))
    }

    fn reword(&self, log: String, folder: &Path) -> String {
        log.replace(&*folder.to_string_lossy(), &self.code.path.to_string_lossy())
    }
}

/// A zip keeps no permissions, and a checkout on Windows may add line ends that a shell rejects.
fn copy(from: &Path, to: &Path, is_script: bool) -> std::io::Result<()> {
    let mut bytes = fs::read(from)?;
    if let Some(text) = str::from_utf8(&bytes).ok().filter(|text| is_script && !text.contains('\0'))
    {
        bytes = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").into_bytes();
    }
    to.parent().map(fs::create_dir_all).transpose()?;
    fs::write(to, bytes)?;
    make_executable(to)
}
