//! A language's `compile` command with all that the runner adds to it, and one run of a compiler.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::languages::Language;
use super::request::{Request, RunJob};
use super::sources::is_script;
use super::toolchain::{self, Family, Toolchain};
use super::{confine, options};
use crate::base::c_flags::{self, ValueKind};
use crate::base::stamp::Stamp;
use crate::base::system::make_executable;
use crate::base::text::short_path;
use crate::base::units::Bytes;
use crate::model::{Code, Job, Limits, Placeholder, Program, Run, Settings, Template};

/// The first error matters most, and a job keeps the end of stderr.
const LOG_KEPT: Bytes = Bytes(256 << 10);
/// Inside the build folder. It is removed when the compiler has ended.
pub const TEMPORARY: &str = ".tmp";

/// What the placeholders of a command stand for.
pub struct Places<'a> {
    pub main: &'a Path,
    pub files: &'a [PathBuf],
    pub build: &'a Path,
    pub binary: PathBuf,
    pub class: String,
}

impl<'a> Places<'a> {
    pub fn new(main: &'a Path, files: &'a [PathBuf], build: &'a Path) -> Self {
        let binary = build.join(format!("main{}", env::consts::EXE_SUFFIX));
        Self { main, files, build, binary, class: String::new() }
    }

    pub fn of_one(file: &'a PathBuf, build: &'a Path) -> Self {
        Self::new(file, std::slice::from_ref(file), build)
    }

    /// The command, whose first word is the `installed` program if it names one.
    pub fn command(&self, template: &Template, installed: Option<&Toolchain>) -> Option<Program> {
        let words = template.fill(|placeholder| match placeholder {
            Placeholder::Source => vec![self.main.into()],
            Placeholder::Sources => self.files.iter().map(OsString::from).collect(),
            Placeholder::Binary => vec![self.binary.clone().into()],
            Placeholder::Build => vec![self.build.into()],
            Placeholder::Class => vec![self.class.clone().into()],
        });
        let (name, args) = words.split_first()?;
        let path = installed.map_or(Path::new(name), |toolchain| &toolchain.program);
        Some(Program::new(path).with_args(args))
    }
}

/// It knows no source, so it also serves to build what many sources share.
pub struct Compiler<'a> {
    /// None if the command starts with a placeholder.
    pub toolchain: Option<Toolchain>,
    pub template: Template,
    /// The words of `compile-flags` that apply.
    flags: Vec<String>,
    /// The runner's own options, which come last.
    options: Vec<OsString>,
    variables: Vec<(OsString, OsString)>,
    /// A package's folders of headers.
    include: &'a [PathBuf],
    settings: &'a Settings,
    pub is_sandboxed: bool,
}

impl<'a> Compiler<'a> {
    /// None for a language that is not compiled.
    pub fn of(
        code: &'a Code,
        language: &Language,
        request: Request<'a>,
        run: RunJob,
    ) -> Result<Option<Self>> {
        let Request { settings, is_sandboxed, .. } = request;
        if language.compile.words().is_empty() {
            return Ok(None);
        }
        let toolchain = toolchain::of_command(&language.compile, &language.name, run)?;
        let family = toolchain.as_ref().and_then(Toolchain::family);
        let (mut template, mut flags) = (language.compile.clone(), Vec::new());
        if language.is_c_or_cpp() && request.role.is_none() {
            flags = settings.compile_flags.clone();
            // One setting serves both languages, and Clang refuses the other's standard.
            let is_cpp = language.name == "cpp";
            flags.retain(|flag| !flag.starts_with("-std=") || flag.contains("++") == is_cpp);
        }
        if language.is_c_or_cpp() && code.stands_alone {
            use ValueKind::{Header, HeaderFolder, LibraryFolder, Macro};
            // The command's own macros stay: `ONLINE_JUDGE` is one.
            template = Template::new(c_flags::without(&[HeaderFolder, Header], template.words()))?;
            flags = c_flags::without(&[HeaderFolder, Header, Macro, LibraryFolder], &flags);
            // Another source or a library, which the judge will not have.
            flags.retain(|word| !Path::new(word).is_file());
        }
        Ok(Some(Self {
            toolchain,
            template,
            flags,
            options: options::for_compiler(family, request.profile, &code.include),
            variables: if is_sandboxed { Vec::new() } else { options::variables(code) },
            include: &code.include,
            settings,
            is_sandboxed,
        }))
    }

    pub fn family(&self) -> Option<Family> {
        self.toolchain.as_ref()?.family()
    }

    /// The words that the user or the table gave, without the program.
    pub fn arguments(&self) -> Vec<String> {
        [&self.template.words()[1..], &self.flags].concat()
    }

    /// The files and folders that the user or the package has named, in any way.
    pub fn named_paths(&self) -> Vec<PathBuf> {
        let mut paths = confine::paths_among(&self.arguments());
        paths.extend_from_slice(self.include);
        paths.extend(self.variables.iter().flat_map(|(_, value)| env::split_paths(value)));
        paths
    }

    /// The absolute paths that one of the user's variables lists.
    pub fn paths_in_variable(&self, name: &str) -> Vec<PathBuf> {
        let values = self.variables.iter().filter(|(other, _)| other == name);
        let paths = values.flat_map(|(_, value)| env::split_paths(value));
        paths.filter(|path| path.is_absolute()).collect()
    }

    /// Everything about it that decides what it makes.
    pub fn recipe(&self) -> String {
        let Self { template, flags, options, variables, is_sandboxed, .. } = self;
        let program = self.toolchain.as_ref().map(|toolchain| &toolchain.program);
        let contents = program.map(|program| Stamp::of(program).identity());
        // What was built outside the sandbox may have read anything.
        format!(
            "{program:?} {contents:?} {template:?} {flags:?} {options:?} {variables:?} {is_sandboxed}"
        )
    }

    /// The job that compiles. In the sandbox it can read the folders that its command names.
    pub fn job(&self, places: &Places, run: RunJob) -> Job {
        let program = places.command(&self.template, self.toolchain.as_ref());
        let program = program.expect("a compiler's command is not empty");
        let mut program = program.with_args(&self.flags).with_args(&self.options);
        program.env.extend_from_slice(&self.variables);
        if self.is_sandboxed {
            program = confine::to(program, self.named_paths(), &self.toolchains(run));
        }
        job_in(places.build, program, self.settings)
    }

    /// Itself and what it may start. Some take long to find, so those that are not needed are not.
    fn toolchains(&self, run: RunJob) -> Vec<Toolchain> {
        let mut toolchains = Vec::from_iter(self.toolchain.clone());
        let is_wrapper = toolchains.iter().any(|own| is_script(&own.program));
        match self.family() {
            Some(Family::Kotlinc) | None => {
                toolchains.extend(confine::every_toolchain(self.settings, run));
            }
            _ if is_wrapper => toolchains.extend(confine::every_toolchain(self.settings, run)),
            Some(Family::Rustc | Family::Go) => {
                toolchains.extend(confine::found(["cc", "gcc"], run))
            }
            Some(_) => {}
        }
        toolchains
    }
}

/// The job of a compiler or a build script that fills the folder `build`.
pub fn job_in(build: &Path, mut program: Program, settings: &Settings) -> Job {
    // A compiler that is killed leaves its temporary files behind.
    program = program.with_env("TMPDIR", build.join(TEMPORARY));
    if program.sandbox.is_some() {
        program = program.with_env("HOME", build.join(TEMPORARY));
    }
    let job = Job::new(program, Limits::of_compiler(settings));
    Job { folder: Some(build.to_owned()), stderr_limit: LOG_KEPT, ..job }
}

/// How a compiler ended, and what it said.
pub struct CompilerRun {
    pub run: Run,
    pub stdout: String,
    pub stderr: String,
}

impl CompilerRun {
    pub fn of(job: &Job, build: &Path, run: RunJob) -> Result<Self> {
        let temporary = build.join(TEMPORARY);
        fs::create_dir_all(&temporary)
            .with_context(|| format!("cannot make {}", short_path(&temporary)))?;
        let run = run(job)?;
        let _ = fs::remove_dir_all(temporary);
        if job.program.sandbox.is_some() {
            // In there, `chmod` does nothing.
            for entry in WalkDir::new(build).into_iter().flatten() {
                if entry.file_type().is_file() {
                    let _ = make_executable(entry.path());
                }
            }
        }
        let mut stdout = Vec::new();
        run.output.open()?.read_to_end(&mut stdout)?;
        let stdout = String::from_utf8_lossy(&stdout).into_owned();
        let stderr = String::from_utf8_lossy(&run.stderr.bytes).into_owned();
        Ok(Self { run, stdout, stderr })
    }

    pub fn succeeded(&self) -> bool {
        self.run.ended_cleanly()
    }

    pub fn log(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }
}

/// What many builds will share is more work than one source, and is not the source's to pay for.
pub fn for_shared_work(limits: Limits) -> Limits {
    Limits { cpu: 5 * limits.cpu, wall: 5 * limits.wall, ..limits }
}

/// The place for a source of the runner's own, which lasts until a compiler has run in `build`.
pub fn temporary_source(build: &Path, name: impl AsRef<Path>) -> PathBuf {
    build.join(TEMPORARY).join("source").join(name)
}

pub fn write_temporary(build: &Path, name: impl AsRef<Path>, text: &str) -> Result<PathBuf> {
    let file = temporary_source(build, name);
    let written = fs::create_dir_all(file.with_file_name("")).and_then(|()| fs::write(&file, text));
    written.with_context(|| format!("cannot write {}", short_path(&file)))?;
    Ok(file)
}
