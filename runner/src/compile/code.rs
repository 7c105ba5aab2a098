//! Makes a program of source files by their language's two commands.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, anyhow};

use super::build::{self, Build, BuildKey, Made};
use super::compiler::{Compiler, Places};
use super::crash_report::runtime_of;
use super::languages::Language;
use super::outcome::{Compiled, Failure};
use super::request::{Request, RunJob};
use super::sources::{Sources, is_script};
use super::toolchain::{self, Family, Toolchain};
use super::unit::Unit;
use super::{confine, java, links, memory, neighbours, options, stack, unit_build};
use crate::base::snapshot::Snapshot;
use crate::base::text::short_path;
use crate::model::{Code, Placeholder, Profile, Program, Runtime};

/// One program's files, and how they are to be treated.
pub struct CodeToBuild<'a> {
    pub code: &'a Code,
    pub sources: &'a Sources,
    pub language: &'a Language,
    /// What it may read in the sandbox.
    pub readable: &'a [PathBuf],
    pub request: Request<'a>,
}

impl CodeToBuild<'_> {
    pub fn program(&self, run: RunJob) -> Result<Compiled, Failure> {
        let Self { code, sources, language, request, .. } = *self;
        let main = self.main_file()?;
        let compiler = Compiler::of(code, language, request, run)?;
        let interpreter = toolchain::of_command(&language.run, &language.name, run)?;

        // An interpreter, or a compiler that the runner does not know, does not say what it imports.
        let is_interpreted = language.run.names_sources();
        let is_unknown = compiler.as_ref().is_some_and(|compiler| compiler.family().is_none());
        let modules = if is_interpreted || is_unknown { self.modules_beside() } else { Vec::new() };
        let own_code = [&sources.in_language[..], &modules].concat();
        let snapshot = is_interpreted.then(|| Arc::new(Snapshot::take(&own_code)));

        let compiled_too = if is_unknown { &modules[..] } else { &[] };
        let build = self.build(compiler.as_ref(), main, compiled_too, run)?;
        let compiler = compiler.and_then(|compiler| compiler.toolchain);
        let mut program = self.command(main, &build.folder, interpreter.as_ref())?;
        program = self.fitted(program, compiler.as_ref().and_then(Toolchain::family));
        if request.is_sandboxed {
            // A compiled program may load its compiler's libraries.
            let toolchains = interpreter.into_iter().chain(compiler).collect();
            program = self.confined(program, main, build.folder, toolchains, run);
        }
        Ok(Compiled {
            program: Program { snapshot, ..program.with_args(&code.args) },
            warnings: self.notes_on_files_left_out() + &build.record.warnings,
            inputs: [build.record.inputs, modules].concat(),
        })
    }

    fn main_file(&self) -> Result<&Path, Failure> {
        let Self { code, sources, language, .. } = self;
        let is_needed =
            language.compile.uses(Placeholder::Source) || language.run.uses(Placeholder::Source);
        match sources.main_file(code) {
            Some(main) => Ok(main),
            None if !is_needed => Ok(&sources.in_language[0]),
            None => Err(Failure::of_source(&anyhow!(
                "{} has several {} files; call one `main`",
                short_path(&code.path),
                language.name
            ))),
        }
    }

    /// In the sandbox a single file cannot read its neighbours, which may be submissions.
    fn modules_beside(&self) -> Vec<PathBuf> {
        let can_import = self.code.path.is_file() && !self.request.is_sandboxed;
        if can_import { neighbours::of(&self.code.path) } else { Vec::new() }
    }

    fn notes_on_files_left_out(&self) -> String {
        let language = &self.language.name;
        let note =
            |file: &PathBuf| format!("{} is left out: it is not {language}\n", short_path(file));
        self.sources.left_out.iter().map(note).collect()
    }

    fn build(
        &self,
        compiler: Option<&Compiler>,
        main: &Path,
        modules: &[PathBuf],
        run: RunJob,
    ) -> Result<Build, Failure> {
        let Self { code, sources, language, request, .. } = *self;
        let Some(compiler) = compiler else {
            return build::cached(&BuildKey::new("", &sources.files), |_| Ok(Made::default()));
        };
        let mut readable = self.readable(main);
        if request.is_sandboxed {
            readable.extend(links::headers_beside(code));
        }
        let mut other_files = [&sources.files, modules].concat();
        other_files.retain(|file| !sources.in_language.contains(file));
        let (files, other_files) = (&sources.in_language, &other_files);
        unit_build::of(&Unit { compiler, language, files, main, other_files, readable }, run)
    }

    /// The language's `run` command.
    fn command(
        &self,
        main: &Path,
        build: &Path,
        interpreter: Option<&Toolchain>,
    ) -> Result<Program, Failure> {
        let Language { name, run: template, .. } = self.language;
        let mut places = Places::new(main, &self.sources.in_language, build);
        if template.uses(Placeholder::Class) {
            let lack = || anyhow!("no class in {} has a main method", short_path(&self.code.path));
            places.class =
                java::main_class(build, main).ok_or_else(|| Failure::of_source(&lack()))?;
        }
        let program = places.command(template, interpreter);
        let program = program.with_context(|| format!("languages.{name}.run is empty"))?;
        Ok(match interpreter {
            Some(_) => program,
            None => stack::with_stack(program, self.request.memory_limit())?,
        })
    }

    /// Gives the program its runtime, and that runtime's options for the limit and the profile.
    fn fitted(&self, mut program: Program, compiler: Option<Family>) -> Program {
        let started = Family::of(&program.path);
        program.runtime = match (runtime_of(program.path.as_ref()), compiler) {
            (Runtime::Native, Some(Family::Gcc)) => Runtime::C,
            (Runtime::Native, Some(Family::Rustc)) => Runtime::Rust,
            (Runtime::Native, Some(Family::Go)) => Runtime::Go,
            (runtime, _) => runtime,
        };
        if self.request.profile == Profile::Checked {
            program = options::with_checks(program, compiler);
        }
        memory::within(program, started.or(compiler), self.request.memory_limit())
    }

    fn confined(
        &self,
        program: Program,
        main: &Path,
        build: PathBuf,
        mut toolchains: Vec<Toolchain>,
        run: RunJob,
    ) -> Program {
        if is_script(program.path.as_ref()) {
            toolchains.extend(confine::every_toolchain(self.request.settings, run));
        }
        let named = confine::paths_among(self.language.run.words());
        confine::to(program, [self.readable(main), named, vec![build]].concat(), &toolchains)
    }

    fn readable(&self, main: &Path) -> Vec<PathBuf> {
        self.readable.iter().cloned().chain(self.node_manifest(main)).collect()
    }

    /// Node stops if it cannot read the nearest `package.json`, which says how to load a script.
    fn node_manifest(&self, main: &Path) -> Option<PathBuf> {
        let starts_node =
            |words: &[String]| words.first().and_then(Family::of) == Some(Family::Node);
        if !starts_node(self.language.run.words()) && !starts_node(self.language.compile.words()) {
            return None;
        }
        main.ancestors().map(|folder| folder.join("package.json")).find(|file| file.is_file())
    }
}
