//! The runner's end of the line to one supervisor.

use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Stdio};

use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;

use super::pipe::{self, Interest};
use super::wire::{Answer, JobError, JobRequest, Line};
use super::{kernel, supervisor};
use crate::base::{Cancel, environment};
use crate::execute::launch::Launch;
use crate::execute::os_text::OsText;
use crate::model::{Dialogue, Run};

const LOST: &str = "the process that supervised the case was killed";

pub struct Backend {
    supervisor: Child,
    line: Line,
    is_lost: bool,
}

impl Backend {
    /// The supervisor removes `scratch` if the runner is killed.
    pub fn start(scratch: &Path) -> Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        let supervisor = environment::judged(kernel::own_executable()?)
            .arg0("runner")
            .arg(supervisor::ARGUMENT)
            .arg(scratch)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .process_group(0)
            .spawn()
            .context("cannot start a supervisor")?;
        Ok(Self { supervisor, line: Line::new(ours), is_lost: false })
    }

    pub fn run(&mut self, launch: Launch, spill: &Path, cancel: &Cancel) -> Result<Run> {
        self.ask(&JobRequest::Batch { launch: launch.into(), spill: OsText::new(spill) }, cancel)
    }

    pub fn converse(
        &mut self,
        launches: [Launch; 2],
        accepting_codes: &[i32],
        cancel: &Cancel,
    ) -> Result<Dialogue> {
        let accepting_codes = accepting_codes.to_vec();
        self.ask(&JobRequest::Interactive { launches: launches.into(), accepting_codes }, cancel)
    }

    /// It can take no more jobs.
    pub fn is_lost(&self) -> bool {
        self.is_lost
    }

    /// Hanging up makes the supervisor kill what it runs and exit.
    pub fn stop(&mut self) {
        let _ = self.line.socket().shutdown(Shutdown::Both);
        let _ = self.supervisor.wait();
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &JobRequest, cancel: &Cancel) -> Result<T> {
        // Until a whole answer has come, any way out leaves the line out of step.
        self.is_lost = true;
        self.line.send(request).map_err(|_| anyhow!(LOST))?;
        while !self.answer_is_coming()? {
            if let Err(cancelled) = cancel.check() {
                self.stop();
                return Err(cancelled.into());
            }
        }
        let answer: Answer<T> = self.line.receive().map_err(|_| anyhow!(LOST))?;
        self.is_lost = false;
        answer.map_err(JobError::into_error)
    }

    fn answer_is_coming(&self) -> Result<bool> {
        let socket = Interest::Readable(self.line.socket().as_fd());
        let [is_readable] = pipe::poll([socket], Some(Cancel::LATENCY))?;
        Ok(is_readable)
    }
}
