//! The back end for Windows.
//!
//! A job object holds a program and all that it starts, counts their time and dies with the
//! runner. So programs are the runner's own children here, with no supervisor between.

mod exit;
mod monitor;
mod pipe;
mod usage;
mod wine;

use std::io;
use std::os::windows::ffi::OsStrExt;
use std::path::Path;
use std::process::{Child, Command, ExitCode};
use std::ptr;

use anyhow::Result;
use windows_sys::Win32::Storage::FileSystem::GetDiskFreeSpaceExW;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};

pub use exit::end_of;

use super::launch::Launch;
use super::{batch, interactive};
use crate::base::Cancel;
use crate::base::units::Bytes;
use crate::model::{Dialogue, Program, Run};
use monitor::WindowsMonitor;

pub struct Backend;

impl Backend {
    pub fn start(_scratch: &Path) -> Result<Self> {
        forbid_dialogs();
        Ok(Self)
    }

    pub fn run(&mut self, launch: Launch, spill: &Path, cancel: &Cancel) -> Result<Run> {
        batch::run(&launch, spill, &mut WindowsMonitor::new(cancel))
    }

    pub fn converse(
        &mut self,
        launches: [Launch; 2],
        accepting_codes: &[i32],
        cancel: &Cancel,
    ) -> Result<Dialogue> {
        interactive::run(&launches, accepting_codes, &mut WindowsMonitor::new(cancel))
    }

    pub fn is_lost(&self) -> bool {
        false
    }

    pub fn stop(&mut self) {}
}

pub fn serve_if_supervisor() -> Option<ExitCode> {
    None
}

/// The size of its stack is written in the executable.
pub fn spawn_attached(command: &mut Command, _stack: Bytes) -> io::Result<Child> {
    forbid_dialogs();
    command.spawn()
}

/// Children inherit this, so that a crash or a missing library does not wait for a click.
fn forbid_dialogs() {
    // SAFETY: takes no pointers.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

pub fn disk_is_full(folder: &Path) -> bool {
    let folder: Vec<u16> = folder.as_os_str().encode_wide().chain([0]).collect();
    let (mut free, unwanted) = (0, ptr::null_mut());
    // SAFETY: the name ends in a zero, `free` outlives the call, and the other two may be null.
    unsafe { GetDiskFreeSpaceExW(folder.as_ptr(), &mut free, unwanted, unwanted) != 0 && free == 0 }
}

pub fn tester_as_interactor(_: Program, _: &Path, _: &Path, _: &Path) -> Result<Program> {
    anyhow::bail!("an AtCoder tester needs Linux or macOS; on Windows, run the runner in WSL")
}

pub fn sandbox_support() -> anyhow::Result<Vec<std::path::PathBuf>> {
    anyhow::bail!("it needs Linux")
}
