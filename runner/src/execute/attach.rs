//! Runs a program for the user to see and type to: no limits, and nothing captured.

use std::path::Path;
use std::process::{Child, ChildStdin, Stdio};
use std::thread;

use anyhow::{Context, Result, ensure};

use super::native;
use crate::base::units::Bytes;
use crate::base::{Cancel, environment};
use crate::model::{End, Program};

/// A program that shares the runner's terminal. Dropping it kills the program.
pub struct Attached(Child);

/// Starts a program with room for `stack`, in `folder` or else in the runner's own.
pub fn attach(
    program: &Program,
    stack: Bytes,
    stdin: Stdio,
    folder: Option<&Path>,
) -> Result<Attached> {
    ensure!(program.sandbox.is_none(), "`sandbox` is set, and a terminal cannot be attached in it");
    let mut command = environment::command(&program.path);
    command.args(&program.args).envs(program.env.iter().cloned()).stdin(stdin);
    if let Some(folder) = folder {
        command.current_dir(folder);
    }
    let child = native::spawn_attached(&mut command, stack);
    child.map(Attached).with_context(|| format!("cannot start {}", program.path.display()))
}

impl Attached {
    /// The way to its stdin, if that is piped. Dropping it ends the input.
    pub fn take_stdin(&mut self) -> Option<ChildStdin> {
        self.0.stdin.take()
    }

    pub fn wait(mut self, cancel: &Cancel) -> Result<End> {
        drop(self.take_stdin());
        loop {
            let status = self.0.try_wait()?;
            cancel.check()?;
            match status {
                Some(status) => return Ok(native::end_of(status)),
                None => thread::sleep(Cancel::LATENCY / 4),
            }
        }
    }
}

impl Drop for Attached {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
