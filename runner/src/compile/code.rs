//! Makes a program of source files by their language's two commands.

use std::env::consts;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::build::{self, Inputs, Recipe, TEMPORARY};
use super::languages::Language;
use super::outcome::{Compiled, Failure};
use super::request::{Request, RunJob};
use super::sources::{Sources, is_header, is_script};
use super::toolchain::{self, Family, Toolchain};
use super::{confine, java, options, runtime, stack};
use crate::base::text::short_path;
use crate::model::{Code, Placeholder, Profile, Program, Template};

struct Unit<'a> {
    request: Request<'a>,
    code: &'a Code,
    language: &'a Language,
    files: &'a [PathBuf],
    main: &'a Path,
    /// In the sandbox.
    readable: &'a [PathBuf],
    compiler: Option<Toolchain>,
}

pub fn program(
    code: &Code,
    sources: &Sources,
    language: &Language,
    readable: &[PathBuf],
    request: Request,
    run: RunJob,
) -> Result<Compiled, Failure> {
    let (files, shown) = (&sources.in_language, short_path(&code.path));
    let templates = [&language.compile, &language.run];
    let main = match sources.main_file(code) {
        Some(main) => main,
        None if !templates.iter().any(|template| template.uses(Placeholder::Source)) => &files[0],
        None => {
            let error = anyhow!("{shown} has several {} files; call one `main`", language.name);
            return Err(Failure::of_source(&error));
        }
    };
    let mut find = |template: &Template| {
        let installed = template.words().first().filter(|word| !word.contains('{'));
        installed.map(|name| toolchain::find(name.as_ref(), &language.name, run)).transpose()
    };
    let (compiler, interpreter) = (find(&language.compile)?, find(&language.run)?);
    let unit = Unit { request, code, language, files, main, readable, compiler };

    let searched = [main.parent().unwrap_or(main).to_owned()];
    let searched = [&searched, &code.include[..]].concat();
    // No compiler lists a script, an object file or an archive that its command names.
    let named = language.compile.words().iter().skip(1).map(PathBuf::from);
    let named = named.filter(|path| path.is_absolute() && path.is_file());
    let known = Vec::from_iter(sources.files.iter().cloned().chain(named));
    let inputs = Inputs { files: &known, searched: &searched, compiler: unit.compiler.as_ref() };
    let build = build::cached(&unit, &inputs, request.settings, run)?;

    let class = match language.run.uses(Placeholder::Class) {
        true => java::main_class(&build.folder, main)
            .ok_or_else(|| Failure::of_source(&anyhow!("no class in {shown} has a main method")))?,
        false => String::new(),
    };
    let program = unit.command(&language.run, interpreter.as_ref(), &build.folder, files, &class);
    let mut program =
        program.with_context(|| format!("languages.{}.run is empty", language.name))?;
    if interpreter.is_none() {
        program = stack::with_stack(program, request.memory_limit())?;
    }
    if request.profile == Profile::Checked {
        program = options::with_checks(program, unit.family());
    }
    let family = Family::of(&program.path).or(unit.family());
    let mut program = runtime::with_memory(program, family, request.memory_limit());
    if request.is_sandboxed {
        // A compiled program may load its compiler's libraries.
        let mut toolchains = Vec::from_iter(interpreter.into_iter().chain(unit.compiler.clone()));
        if is_script(program.path.as_ref()) {
            toolchains.extend(confine::every_toolchain(request.settings, run));
        }
        program = confine::to(program, unit.own(&language.run).chain([build.folder]), &toolchains);
    }
    let program = program.with_args(&code.args);
    let left_out =
        |file: &PathBuf| format!("{} is left out: it is not {}\n", short_path(file), language.name);
    let warnings = sources.left_out.iter().map(left_out).chain([build.warnings]).collect();
    Ok(Compiled { program, warnings, inputs: build.inputs })
}

impl Unit<'_> {
    fn family(&self) -> Option<Family> {
        Family::of(&self.compiler.as_ref()?.program)
    }

    fn command(
        &self,
        template: &Template,
        installed: Option<&Toolchain>,
        folder: &Path,
        files: &[PathBuf],
        class: &str,
    ) -> Option<Program> {
        let main = self.files.iter().position(|file| file == self.main).unwrap_or(0);
        let words = template.fill(|placeholder| match placeholder {
            Placeholder::Source => vec![files[main].clone().into()],
            Placeholder::Sources => files.iter().map(OsString::from).collect(),
            Placeholder::Binary => vec![folder.join(format!("main{}", consts::EXE_SUFFIX)).into()],
            Placeholder::Build => vec![folder.into()],
            Placeholder::Class => vec![class.into()],
        });
        let (name, args) = words.split_first()?;
        Some(Program::new(installed.map_or(name.as_ref(), |i| &*i.program)).with_args(args))
    }

    fn options(&self) -> Vec<OsString> {
        options::for_compiler(self.family(), self.request.profile, &self.code.include)
    }

    /// Where the copy of each file goes, for a compiler that needs copies.
    fn copy_folders(&self, folder: &Path) -> impl Iterator<Item = (&PathBuf, PathBuf)> {
        let files = self.files.iter().filter(|_| self.family() == Some(Family::Javac));
        let copies = folder.join(TEMPORARY);
        files.enumerate().map(move |(index, file)| (file, copies.join(index.to_string())))
    }

    /// The program's files, and the files and folders that the language's command names.
    fn own(&self, template: &Template) -> impl Iterator<Item = PathBuf> {
        let named =
            template.words().iter().map(|word| PathBuf::from(word.trim_start_matches("-I")));
        // Node stops if it cannot read the nearest of these, which says how to load a script.
        let is_node = template.words().first().and_then(Family::of) == Some(Family::Node);
        let manifests = self.main.ancestors().map(|folder| folder.join("package.json"));
        let manifest = manifests.take_while(|_| is_node).find(|manifest| manifest.is_file());
        self.readable.iter().cloned().chain(named.filter(|path| path.is_absolute())).chain(manifest)
    }

    /// The headers beside a single file, but not its other neighbours: they may be submissions.
    fn headers(&self) -> Vec<PathBuf> {
        let folder = self.code.path.parent().filter(|_| self.code.path.is_file());
        let entries = folder.into_iter().flat_map(fs::read_dir).flatten().flatten();
        let is_real =
            |path: &PathBuf| fs::canonicalize(path).is_ok_and(|p| is_header(&p) && p.is_file());
        entries.map(|entry| entry.path()).filter(|path| is_header(path) && is_real(path)).collect()
    }
}

impl Recipe for Unit<'_> {
    fn key(&self) -> String {
        // What was built outside the sandbox may have read anything.
        let is_sandboxed = self.request.is_sandboxed;
        let searched = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"].map(std::env::var_os);
        let (words, options) = (self.language.compile.words(), self.options());
        let (files, main) = (self.files, self.main);
        format!("{words:?} {options:?} {searched:?} {files:?} {main:?} {is_sandboxed}")
    }

    fn prepare(&self, folder: &Path, run: RunJob) -> Result<Option<Program>> {
        let copies = self.copy_folders(folder).map(|(file, to)| java::copy_for_javac(file, &to));
        let copies = copies.collect::<Result<Vec<_>>>()?;
        let files = if copies.is_empty() { self.files } else { &copies };
        let program =
            self.command(&self.language.compile, self.compiler.as_ref(), folder, files, "");
        let Some(program) = program.map(|program| program.with_args(self.options())) else {
            return Ok(None);
        };
        if !self.request.is_sandboxed {
            return Ok(Some(program));
        }
        let readable = self.own(&self.language.compile).chain(self.headers());
        // A compiler starts others: rustc needs cc, and kotlinc needs java.
        let mut toolchains = Vec::from_iter(self.compiler.clone());
        toolchains.extend(confine::every_toolchain(self.request.settings, run));
        let program = program.with_env("HOME", folder.join(TEMPORARY));
        Ok(Some(confine::to(program, readable, &toolchains)))
    }

    fn reword(&self, mut log: String, folder: &Path) -> String {
        for (file, copy_folder) in self.copy_folders(folder) {
            let start = copy_folder.join("").display().to_string();
            let copy = log.find(&start).and_then(|at| log[at..].split_inclusive(".java:").next());
            if let Some(copy) = copy.filter(|copy| !copy.contains('\n')) {
                log = log.replace(copy, &format!("{}:", file.display()));
            }
        }
        log
    }
}
