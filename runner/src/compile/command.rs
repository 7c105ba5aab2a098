//! Makes a program of a command, which was written for one folder and must work from any other.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::anchor::Anchor;
use super::crash_report::runtime_of;
use super::outcome::Compiled;
use super::request::{Request, RunJob};
use super::sources::{LARGEST, is_script};
use super::toolchain::{Family, Toolchain, on_path};
use super::{confine, memory, neighbours};
use crate::base::snapshot::Snapshot;
use crate::base::system::executable_at;
use crate::model::{CommandLine, Program};

const SCRIPT_EXTENSIONS: [&str; 10] =
    ["py", "js", "rb", "pl", "sh", "tcl", "php", "lua", "jar", "java"];
const JAVA_PATH_OPTIONS: [&str; 5] = ["-cp", "-classpath", "--class-path", "-p", "--module-path"];

pub fn program(line: &CommandLine, request: Request, run: RunJob) -> Result<Compiled> {
    let settings = request.settings;
    let local = match request.role {
        None => [&settings.input_file, &settings.output_file].map(Option::as_deref),
        Some(_) => [None, None],
    };
    let typed = TypedCommand::of(line)?;
    let mut program = typed.resolve(&Vec::from_iter(local.into_iter().flatten()))?;
    program.runtime = runtime_of(program.path.as_ref());
    let family = Family::of(&program.path);
    let is_installed = on_path(typed.name, &line.base).is_some();
    let named = paths_in(&program);

    let mut code = Vec::new();
    if let Some(script) = named.iter().skip(1).find(|path| has_script_extension(path)) {
        code.extend(with_modules(script.clone(), request));
    }
    // A solution may well be called `sol-gcc`, but an interpreter's name means an interpreter.
    if !is_installed && matches!(family, None | Some(Family::Gcc)) {
        let own = PathBuf::from(&program.path);
        code.extend(if is_script(&own) { with_modules(own, request) } else { vec![own] });
    }
    code.retain(|file| may_be_code(file));
    program.snapshot = Some(Arc::new(Snapshot::take(&code)));
    let inputs = named.iter().filter(|path| path.is_file()).cloned().chain(code).collect();

    if request.is_sandboxed {
        let mut toolchains = Vec::new();
        // Only what the user has installed may be asked about itself outside the sandbox.
        if is_installed {
            let toolchain = Toolchain::behind(program.path.as_ref(), run)?;
            program.path = toolchain.program.clone().into();
            toolchains.push(toolchain);
        }
        // Its libraries, or what it starts, may come with any of them.
        toolchains.extend(confine::every_toolchain(settings, run));
        program = confine::to(program, named, &toolchains);
    }
    let program = memory::within(program, family, request.memory_limit());
    Ok(Compiled { inputs, warnings: String::new(), program })
}

fn has_script_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| SCRIPT_EXTENSIONS.iter().any(|it| extension == *it))
}

fn may_be_code(file: &Path) -> bool {
    file.metadata().is_ok_and(|it| it.is_file() && it.len() <= LARGEST.0)
}

fn with_modules(script: PathBuf, request: Request) -> Vec<PathBuf> {
    // In the sandbox a command can read only the files that it names.
    let can_import = script.is_file() && !request.is_sandboxed;
    let modules = if can_import { neighbours::of(&script) } else { Vec::new() };
    [vec![script], modules].concat()
}

/// The files and folders among a program's words.
pub fn paths_in(program: &Program) -> Vec<PathBuf> {
    let words = [&program.path].into_iter().chain(&program.args).map(PathBuf::from);
    words.filter(|path| path.is_absolute() && path.exists()).collect()
}

struct TypedCommand<'a> {
    name: &'a Path,
    args: &'a [OsString],
    base: &'a Path,
    family: Option<Family>,
    /// The position of the first argument that is no option.
    operand: Option<usize>,
}

impl<'a> TypedCommand<'a> {
    fn of(line: &'a CommandLine) -> Result<Self> {
        let (name, args) = line.words.split_first().context("the command is empty")?;
        let operand = args.iter().position(|arg| !arg.as_encoded_bytes().starts_with(b"-"));
        Ok(Self { name: name.as_ref(), args, base: &line.base, family: Family::of(name), operand })
    }

    /// Finds the program and anchors the arguments, but for the names of `local` files.
    fn resolve(&self, local: &[&str]) -> Result<Program> {
        // An interpreter's complaint about a missing script would pass for the script's own exit.
        if let Some(script) = self.script().filter(|path| !path.to_string_lossy().contains(' ')) {
            ensure!(self.base.join(script).exists(), "no such file: {}", script.display());
        }
        let mut program = Program::new(self.executable()?);
        for (position, arg) in self.args.iter().enumerate() {
            let anchor = Anchor { base: self.base, local, takes_path: self.takes_path(position) };
            let is_module = self.module() == Some(position);
            program.args.push(if is_module { arg.clone() } else { anchor.apply(arg) });
        }

        // `java Main`, `python3 -m sol` and `python3 -msol` would look in the case's own folder.
        let starts_with_m =
            self.args.first().is_some_and(|a| a.as_encoded_bytes().starts_with(b"-m"));
        if self.family == Some(Family::Java) && env::var_os("CLASSPATH").is_none() {
            program = program.with_env("CLASSPATH", self.base);
        } else if self.module().is_some() || (self.is_python() && starts_with_m) {
            let mut folders = vec![self.base.to_owned()];
            folders.extend(env::var_os("PYTHONPATH").iter().flat_map(env::split_paths));
            program = program.with_env("PYTHONPATH", env::join_paths(folders)?);
        }
        Ok(program)
    }

    fn executable(&self) -> Result<PathBuf> {
        let (name, path) = (self.name, self.base.join(self.name));
        match on_path(name, self.base).or_else(|| executable_at(&path)) {
            Some(found) => Ok(found.components().collect()),
            None if path.is_file() => bail!(
                "{} is not executable; compile it, or put its interpreter before it",
                name.display()
            ),
            None if name.to_string_lossy().contains(' ') => {
                bail!("no such program: {name:?}; do not quote a command with its arguments")
            }
            None => bail!("no such program: {}", name.display()),
        }
    }

    fn is_python(&self) -> bool {
        matches!(self.family, Some(Family::Python | Family::PyPy))
    }

    fn word_before(&self, position: usize) -> Option<&str> {
        self.args[position.checked_sub(1)?].to_str()
    }

    /// The position of `sol` in `python3 -m sol`.
    fn module(&self) -> Option<usize> {
        self.operand.filter(|&at| self.is_python() && self.word_before(at) == Some("-m"))
    }

    /// `sol.py` in `python3 -u sol.py`.
    fn script(&self) -> Option<&Path> {
        let operand = Path::new(&self.args[self.operand.filter(|_| self.module().is_none())?]);
        has_script_extension(operand).then_some(operand)
    }

    fn takes_path(&self, position: usize) -> bool {
        match self.family {
            Some(Family::Java) => {
                let joined = self.args[position].to_str().and_then(|arg| arg.split_once('='));
                let option = joined.map(|(option, _)| option).or(self.word_before(position));
                option.is_some_and(|option| JAVA_PATH_OPTIONS.contains(&option))
            }
            Some(Family::Python | Family::PyPy | Family::Node) => self.operand == Some(position),
            _ => false,
        }
    }
}
