//! Builds the source files of one program. What a family of compilers needs is in its own file.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::build::{self, Build, BuildKey, Dependencies, Made};
use super::compiler::{Compiler, CompilerRun, Places};
use super::languages::Language;
use super::outcome::Failure;
use super::request::RunJob;
use super::toolchain::Family;
use super::{blame, c, confine, go, java, rustc, sources};
use crate::model::Job;

pub struct Unit<'a> {
    pub compiler: &'a Compiler<'a>,
    pub language: &'a Language,
    /// What the compiler is given.
    pub files: &'a [PathBuf],
    pub main: &'a Path,
    /// What else is the program's, which the compiler may read unasked.
    pub other_files: &'a [PathBuf],
    /// What the compiler may read in the sandbox.
    pub readable: Vec<PathBuf>,
}

/// One run of a compiler on a unit, whether or not it succeeded.
pub struct Attempt {
    pub ran: CompilerRun,
    /// The compiler's words, with the paths that the user knows.
    pub log: String,
    pub dependencies: Dependencies,
}

impl Unit<'_> {
    pub fn build(&self, run: RunJob) -> Result<Build, Failure> {
        let Self { compiler, files, main, readable, .. } = self;
        let readable = compiler.is_sandboxed.then_some(readable);
        let recipe = format!("{} {files:?} {main:?} {readable:?}", compiler.recipe());
        let known = [self.files, self.other_files, &self.named_files()].concat();
        build::cached(&BuildKey::new(&recipe, &known), |folder| {
            let Attempt { ran, log, dependencies } = self.attempt(folder, run)?;
            let log = blame::with_short_paths(&log);
            if ran.succeeded() {
                return Ok(Made { warnings: log, dependencies });
            }
            let failure = blame::of_unit(self, &ran, log, folder, run);
            Err(Failure { inputs: dependencies.own, ..failure })
        })
    }

    /// The job that compiles its files, or copies of them.
    pub fn job(&self, places: &Places, run: RunJob) -> Job {
        let mut job = self.compiler.job(places, run);
        confine::allow(&mut job.program, &self.readable);
        job
    }

    pub fn places<'a>(&'a self, folder: &'a Path) -> Places<'a> {
        Places::new(self.main, self.files, folder)
    }

    fn attempt(&self, folder: &Path, run: RunJob) -> Result<Attempt> {
        match self.compiler.family() {
            Some(Family::Gcc) => c::compile(self, folder, run),
            Some(Family::Rustc) => rustc::compile(self, folder, run),
            Some(Family::Go) => go::compile(self, folder, run),
            Some(Family::Javac) => java::compile(self, folder, run),
            _ => {
                let ran = CompilerRun::of(&self.job(&self.places(folder), run), folder, run)?;
                Ok(Attempt { log: ran.log(), ran, dependencies: Dependencies::default() })
            }
        }
    }

    /// No compiler lists a script, an object file or an archive that its command names. Most do not
    /// say what they took from a folder of libraries either.
    fn named_files(&self) -> Vec<PathBuf> {
        let lists_sources = matches!(self.compiler.family(), Some(Family::Gcc | Family::Rustc));
        let mut files = Vec::new();
        for path in confine::paths_among(&self.compiler.arguments()) {
            if path.is_file() {
                files.push(path);
            } else if !lists_sources {
                files.extend(sources::with_extensions(&path, &self.language.extensions));
            }
        }
        files
    }
}
