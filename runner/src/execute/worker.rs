//! Gives each job a clean folder, and hands it to this system's back end.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::launch::Launch;
use super::native::{self, Backend};
use super::{edited, scratch, working_folder};
use crate::base::Cancel;
use crate::model::{Dialogue, Job, Output, Program, Run};

/// Runs one program, or one interactive pair, at a time.
pub struct Worker {
    cancel: Cancel,
    /// Made on first use, and again if the back end is lost.
    resources: Option<Resources>,
}

struct Resources {
    backend: Backend,
    scratch: PathBuf,
}

impl Worker {
    pub fn new(cancel: Cancel) -> Self {
        Self { cancel, resources: None }
    }

    /// Has later jobs obey this token. A job that it cancels is killed at once, and the scratch
    /// folder goes with it. The worker can then go on under another token.
    pub fn set_cancel(&mut self, cancel: Cancel) {
        self.cancel = cancel;
    }

    /// Another worker under the same token, with a scratch folder of its own.
    pub fn sibling(&self) -> Self {
        Self::new(self.cancel.clone())
    }

    /// A vacant path in the scratch folder, which no program's working folder contains.
    pub fn scratch_file(&mut self, name: &str) -> Result<PathBuf> {
        let path = self.resources()?.scratch.join(name);
        // Truncating the old file instead would make ext4 flush the new one to disk.
        scratch::remove(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        Ok(path)
    }

    /// An empty folder in the scratch folder.
    pub fn scratch_folder(&mut self, name: &str) -> Result<PathBuf> {
        let path = self.resources()?.scratch.join(name);
        scratch::empty(&path).with_context(|| format!("cannot make {}", path.display()))?;
        Ok(path)
    }

    /// Runs a program to its end. No error but [`super::UnfitHandIn`] is the program's fault.
    pub fn run(&mut self, job: &Job) -> Result<Run> {
        loop {
            let job = edited::as_it_was(job)?;
            let result = self.run_once(&job);
            // After an edit during the run, nothing says which of the two programs ran.
            if !edited::is_edited(&job) {
                return result;
            }
        }
    }

    fn run_once(&mut self, job: &Job) -> Result<Run> {
        let launch = self.prepare(job, "work")?;
        let output_file = launch.output_path();
        let cancel = self.cancel.clone();
        let Resources { backend, scratch } = self.resources()?;
        let mut run = backend.run(launch, &scratch.join("stdout"), &cancel)?;
        if let Some(path) = output_file {
            let folder = path.parent().unwrap_or(scratch);
            // The program met the full disk itself, so its failure would look like its own.
            ensure!(!native::disk_is_full(folder), "no space is left in {}", folder.display());
            if path.is_file() {
                run.output = Output::Long(path.into());
                run.wrote_output_file = true;
            }
        }
        Ok(run)
    }

    /// Runs a solution and an interactor, each reading what the other writes. If the interactor
    /// exits with none of `accepting_codes`, the solution is stopped.
    pub fn converse(
        &mut self,
        solution: &Job,
        interactor: &Job,
        accepting_codes: &[i32],
    ) -> Result<Dialogue> {
        loop {
            let solution = edited::as_it_was(solution)?;
            let interactor = edited::as_it_was(interactor)?;
            let result = self.converse_once(&solution, &interactor, accepting_codes);
            if !edited::is_edited(&solution) && !edited::is_edited(&interactor) {
                return result;
            }
        }
    }

    fn converse_once(
        &mut self,
        solution: &Job,
        interactor: &Job,
        accepting_codes: &[i32],
    ) -> Result<Dialogue> {
        let launches = [self.prepare(solution, "work")?, self.prepare(interactor, "interactor")?];
        let cancel = self.cancel.clone();
        self.resources()?.backend.converse(launches, accepting_codes, &cancel)
    }

    /// Wraps an AtCoder tester, which wants to start the solution itself, for [`Self::converse`].
    /// The tester reads `input` on its stdin, and its stdout goes to `output`.
    pub fn tester_as_interactor(
        &mut self,
        tester: Program,
        input: &Path,
        output: &Path,
    ) -> Result<Program> {
        native::tester_as_interactor(tester, input, output, &self.scratch_folder("pipes")?)
    }

    fn prepare(&mut self, job: &Job, scratch_name: &str) -> Result<Launch> {
        let folder = match &job.folder {
            Some(own) => own.clone(),
            None => {
                let folder = self.resources()?.scratch.join(scratch_name);
                working_folder::fill(&folder, &job.program.files)?;
                folder
            }
        };
        if let Some((name, source)) = &job.input_file {
            let copy = || io::copy(&mut File::open(source)?, &mut File::create(folder.join(name))?);
            copy().with_context(|| format!("cannot copy the input to {name}"))?;
        }
        Ok(Launch::new(job, folder, &self.resources()?.scratch))
    }

    fn resources(&mut self) -> Result<&mut Resources> {
        self.cancel.check()?;
        if self.resources.as_ref().is_some_and(|resources| resources.backend.is_lost()) {
            self.resources = None;
        }
        Ok(match &mut self.resources {
            Some(resources) => resources,
            vacant => {
                let scratch =
                    TempDir::with_prefix("runner-").context("cannot make a temporary folder")?;
                let backend = Backend::start(scratch.path())?;
                vacant.insert(Resources { backend, scratch: scratch.keep() })
            }
        })
    }
}

impl Drop for Resources {
    fn drop(&mut self) {
        self.backend.stop();
        let _ = scratch::remove(&self.scratch);
    }
}
