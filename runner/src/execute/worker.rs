//! The runner's end of the line to one supervisor, and the scratch folder that they share.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use super::message::{Batch, Interactive, Job, Launch};
use super::{os, scratch, supervisor};
use crate::base::{Cancel, environment};
use crate::model::{Dialogue, Limits, Output, Program, Run};

/// Where a program's input comes from and its output goes.
#[derive(Clone, Copy, Default)]
pub struct Streams<'a> {
    pub stdin: Option<&'a Path>,
    /// A name in the working folder, and the file to copy there.
    pub input_file: Option<(&'a str, &'a Path)>,
    pub output_file: Option<&'a str>,
}

/// Runs one program, or one interactive pair, at a time.
pub struct Worker {
    cancel: Cancel,
    /// Started on first use, and again after a failure.
    supervisor: Option<Supervisor>,
}

impl Worker {
    pub fn new(cancel: Cancel) -> Self {
        Self { cancel, supervisor: None }
    }

    /// A vacant path in the scratch folder, which no program's working folder contains.
    pub fn scratch_file(&mut self, name: &str) -> Result<PathBuf> {
        let path = self.supervisor()?.scratch.path().join(name);
        // Truncating the old file instead would make ext4 flush the new one to disk.
        scratch::remove(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        Ok(path)
    }

    /// An empty folder in the scratch folder.
    pub fn scratch_folder(&mut self, name: &str) -> Result<PathBuf> {
        let path = self.supervisor()?.scratch.path().join(name);
        scratch::empty(&path).with_context(|| format!("cannot make {}", path.display()))?;
        Ok(path)
    }

    /// Runs a program in an empty private folder. An error is never the program's fault.
    pub fn run(&mut self, program: &Program, limits: Limits, streams: Streams) -> Result<Run> {
        let folder = self.scratch_folder("work")?;
        if let Some((name, source)) = streams.input_file {
            let copy = || io::copy(&mut File::open(source)?, &mut File::create(folder.join(name))?);
            copy().with_context(|| format!("cannot copy the input to {name}"))?;
        }
        let output_file = streams.output_file.map(|name| folder.join(name));
        let spill = folder.with_file_name("stdout").into();
        let mut run: Run = self.ask(&Job::Batch(Batch {
            launch: Launch { program: program.clone(), limits, folder: folder.clone().into() },
            stdin: streams.stdin.map(Into::into),
            spill,
            output_file: output_file.clone().map(Into::into),
        }))?;
        if let Some(path) = output_file {
            // The program met the full disk itself, so its failure would look like its own.
            ensure!(!os::disk_is_full(&folder), "no space is left in {}", folder.display());
            if fs::metadata(&path).is_ok_and(|file| file.is_file()) {
                (run.output, run.wrote_output_file) = (Output::Long(path.into()), true);
            }
        }
        Ok(run)
    }

    /// Runs a solution and an interactor, each reading what the other writes.
    pub fn converse(
        &mut self,
        solution: (&Program, Limits),
        interactor: (&Program, Limits),
        accepting_code: i32,
    ) -> Result<Dialogue> {
        let mut launch = |(program, limits): (&Program, _), folder| -> Result<_> {
            let folder = self.scratch_folder(folder)?.into();
            Ok(Launch { program: program.clone(), limits, folder })
        };
        let solution = launch(solution, "work")?;
        let interactor = launch(interactor, "interactor")?;
        self.ask(&Job::Interactive(Interactive { solution, interactor, accepting_code }))
    }

    fn ask<T: DeserializeOwned>(&mut self, job: &Job) -> Result<T> {
        let cancel = self.cancel.clone();
        match self.supervisor()?.ask::<Result<T, String>>(job, &cancel) {
            Ok(reply) => reply.map_err(|message| anyhow!(message)),
            Err(error) => {
                self.supervisor = None;
                Err(error)
            }
        }
    }

    fn supervisor(&mut self) -> Result<&mut Supervisor> {
        self.cancel.check()?;
        Ok(match &mut self.supervisor {
            Some(running) => running,
            vacant => vacant.insert(Supervisor::start()?),
        })
    }
}

struct Supervisor {
    process: Child,
    line: BufReader<UnixStream>,
    scratch: TempDir,
}

impl Supervisor {
    fn start() -> Result<Self> {
        let scratch = TempDir::with_prefix("runner-").context("cannot make a temporary folder")?;
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(Cancel::LATENCY))?;
        let process = environment::command(os::own_executable()?)
            .arg0("runner")
            .arg(supervisor::ARGUMENT)
            .arg(scratch.path())
            // A backtrace would be charged to the solution; `--checked` asks for one itself.
            .env_remove("RUST_BACKTRACE")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .process_group(0)
            .spawn()
            .context("cannot start a supervisor")?;
        Ok(Self { process, line: BufReader::new(ours), scratch })
    }

    fn ask<T: DeserializeOwned>(&mut self, job: &Job, cancel: &Cancel) -> Result<T> {
        const LOST: &str = "the process that supervised the case was killed";
        let mut message = serde_json::to_vec(job)?;
        message.push(b'\n');
        self.line.get_mut().write_all(&message).context(LOST)?;
        message.clear();
        loop {
            match self.line.read_until(b'\n', &mut message) {
                Ok(_) if message.ends_with(b"\n") => return Ok(serde_json::from_slice(&message)?),
                Err(error) if error.kind() == ErrorKind::WouldBlock => cancel.check()?,
                _ => bail!(LOST),
            }
        }
    }
}

impl Drop for Supervisor {
    /// Hanging up makes the supervisor kill what it runs, clean up and exit.
    fn drop(&mut self) {
        let _ = self.line.get_ref().shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
