//! The runner's end of the line to one supervisor.

use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Stdio};

use anyhow::{Context, Result, anyhow};

use super::pipe::{self, Interest};
use super::wire::{Line, Wire};
use super::{kernel, supervisor};
use crate::base::{Cancel, environment};
use crate::execute::monitor::Launch;
use crate::model::{Dialogue, Run};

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

    pub fn run(&mut self, launch: &Launch, spill: &Path, cancel: &Cancel) -> Result<Run> {
        self.ask(cancel, |message| {
            supervisor::BATCH.put(message);
            launch.put(message);
            spill.to_owned().put(message);
        })
    }

    pub fn converse(
        &mut self,
        launches: &[Launch; 2],
        accepting_codes: &[i32],
        cancel: &Cancel,
    ) -> Result<Dialogue> {
        self.ask(cancel, |message| {
            supervisor::INTERACTIVE.put(message);
            launches.iter().for_each(|launch| launch.put(message));
            accepting_codes.to_vec().put(message);
        })
    }

    /// It can take no more jobs.
    pub fn is_lost(&self) -> bool {
        self.is_lost
    }

    /// Hanging up makes the supervisor kill what it runs and exit.
    pub fn stop(&mut self) {
        let _ = self.line.socket.shutdown(Shutdown::Both);
        let _ = self.supervisor.wait();
    }

    fn reply_is_coming(&self) -> Result<bool> {
        let reply = [Interest::Readable(self.line.socket.as_fd())];
        Ok(pipe::poll(reply, Some(Cancel::LATENCY))? == [true])
    }

    fn ask<T: Wire>(&mut self, cancel: &Cancel, request: impl FnOnce(&mut Vec<u8>)) -> Result<T> {
        const LOST: &str = "the process that supervised the case was killed";
        self.is_lost = true;
        self.line.send(request).context(LOST)?;
        while !self.reply_is_coming()? {
            if let Err(cancelled) = cancel.check() {
                self.stop();
                return Err(cancelled.into());
            }
        }
        let reply = self.line.receive().ok().and_then(|mut bytes| Wire::take(&mut bytes));
        let reply: Result<T, String> = reply.context(LOST)?;
        self.is_lost = false;
        reply.map_err(|message| anyhow!(message))
    }
}
