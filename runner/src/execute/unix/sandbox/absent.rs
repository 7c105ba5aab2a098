//! Stands in for the sandbox where the system has none.

use std::io;
use std::os::fd::BorrowedFd;

use anyhow::{Result, bail};

use super::calls::Pid;
use crate::execute::launch::{Confinement, Launch};

pub enum Launcher {}

pub fn sandbox_support() -> Result<Vec<std::path::PathBuf>> {
    bail!("it needs Linux on x86-64 or ARM64")
}

impl Launcher {
    pub fn new() -> Result<Self> {
        bail!("there is no sandbox on this system")
    }

    pub fn spawn(&self, _: &Launch, _: &Confinement, _: [BorrowedFd; 3]) -> io::Result<Pid> {
        match *self {}
    }

    pub fn passed_task_limit(&self, _: &[Pid]) -> Option<usize> {
        match *self {}
    }
}
