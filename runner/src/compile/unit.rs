//! The source files of one program with their compiler, and what comes of one try to compile them.

use std::path::{Path, PathBuf};

use super::build::Dependencies;
use super::compiler::{Compiler, CompilerRun, Places};
use super::confine;
use super::languages::Language;
use super::request::RunJob;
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
    /// The job that compiles its files, or copies of them.
    pub fn job(&self, places: &Places, run: RunJob) -> Job {
        let mut job = self.compiler.job(places, run);
        confine::allow(&mut job.program, &self.readable);
        job
    }

    pub fn places<'a>(&'a self, folder: &'a Path) -> Places<'a> {
        Places::new(self.main, self.files, folder)
    }
}
