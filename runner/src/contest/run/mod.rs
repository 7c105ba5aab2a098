//! Runs a solution once, for its user to watch, type to or debug.

mod debugger;
mod typed;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result};
use tempfile::TempDir;

pub use self::debugger::Debugger;
pub use self::typed::TypedInput;
use crate::base::text::short_path;
use crate::base::{Cancel, system};
use crate::execute::attach;
use crate::load::cases::clean;
use crate::model::{End, Program, Settings};

/// Where a program's input and named files are kept while it runs.
pub struct RunFolder<'a> {
    settings: &'a Settings,
    folder: TempDir,
    /// The file that is its stdin, unless it shares the runner's.
    stdin: Option<PathBuf>,
}

impl<'a> RunFolder<'a> {
    pub fn new(settings: &'a Settings) -> Result<Self> {
        let folder =
            TempDir::with_prefix("runner-run-").context("cannot make a temporary folder")?;
        fs::create_dir(folder.path().join("work"))?;
        Ok(Self { settings, folder, stdin: None })
    }

    /// Gives the program a case's input, as grading would.
    pub fn give_file(&mut self, path: &Path) -> Result<()> {
        let mut give = || {
            let is_clean = clean::is_clean_for(self.settings.comparison.mode, path)?;
            clean::copy_file(is_clean, File::open(path)?, self.create_input()?)
        };
        give().with_context(|| format!("cannot read {}", short_path(path)))
    }

    pub fn give(&mut self, input: &[u8]) -> Result<()> {
        Ok(clean::copy(input, self.create_input()?)?)
    }

    /// The file that the program will read. Beside a named one, stdin is empty.
    fn create_input(&mut self) -> io::Result<File> {
        let path = self.folder.path().join("stdin");
        let stdin = File::create(&path)?;
        self.stdin = Some(path);
        match &self.settings.input_file {
            Some(name) => File::create(self.folder.path().join("work").join(name)),
            None => Ok(stdin),
        }
    }

    /// Runs `program` to its end. Unless it was given an input, it reads the runner's stdin,
    /// by way of `typed` if that is to be kept.
    pub fn run(
        &self,
        program: &Program,
        typed: Option<&mut TypedInput>,
        cancel: &Cancel,
    ) -> Result<End> {
        let stdin = match (&self.stdin, &typed) {
            (Some(path), _) => File::open(path)?.into(),
            (None, Some(_)) => Stdio::piped(),
            (None, None) => Stdio::inherit(),
        };
        let mut running =
            attach(program, self.settings.memory_limit, stdin, self.work().as_deref())?;
        if let (Some(typed), Some(pipe)) = (typed, running.take_stdin()) {
            typed.start(pipe);
        }
        let end = running.wait(cancel)?;
        self.show_output_file()?;
        Ok(end)
    }

    /// The command that runs `debugger` on `program` and its input.
    pub fn debugger_on(&self, debugger: &Debugger, program: &Program) -> Result<Program> {
        debugger.on(program, self.stdin.as_deref())
    }

    /// Runs a debugger's command until its user leaves it.
    pub fn debug(&self, debugger: &Program, cancel: &Cancel) -> Result<End> {
        system::leave_ctrl_c_to_children()?;
        let (stack, folder) = (self.settings.memory_limit, self.work());
        attach(debugger, stack, Stdio::inherit(), folder.as_deref())?.wait(cancel)
    }

    /// A program with named files gets a folder of its own, where it can overwrite nothing.
    fn work(&self) -> Option<PathBuf> {
        let Settings { input_file, output_file, .. } = self.settings;
        (input_file.is_some() || output_file.is_some()).then(|| self.folder.path().join("work"))
    }

    fn show_output_file(&self) -> Result<()> {
        if let Some(folder) = self.work()
            && let Some(name) = &self.settings.output_file
            && let Ok(mut file) = File::open(folder.join(name))
        {
            io::copy(&mut file, &mut io::stdout()).context("cannot write to stdout")?;
        }
        Ok(())
    }
}
