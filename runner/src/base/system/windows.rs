//! Windows.

use std::fs::{self, File};
use std::os::windows::fs::{OpenOptionsExt, symlink_dir, symlink_file};
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};
use std::{io, ptr};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::Storage::FileSystem::{
    FILE_BASIC_INFO, FILE_FLAG_BACKUP_SEMANTICS, FILE_READ_ATTRIBUTES, FileBasicInfo,
    GetFileInformationByHandleEx,
};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};
use windows_sys::core::BOOL;

use crate::base::shell::Shell;

pub const ABORT: &str = "a call of abort";
pub const LIBRARY_PATH: &str = "PATH";
pub const NULL_DEVICE: &str = "NUL";
pub const SHELL: Shell = Shell::PowerShell;

const EXECUTABLE_EXTENSIONS: [&str; 4] = ["exe", "com", "bat", "cmd"];

pub fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXECUTABLE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
        && path.is_file()
}

/// The file that runs when `path` is typed as a command, with or without its extension.
pub fn executable_at(path: &Path) -> Option<PathBuf> {
    let completed = EXECUTABLE_EXTENSIONS.iter().map(|known| path.with_added_extension(known));
    [path.to_owned()].into_iter().chain(completed).find(|file| is_executable(file))
}

/// Here a file's name decides that.
pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// A symbolic link takes a privilege. Without it only a file on the same disk can be linked.
pub fn link_to(target: &Path, link: &Path) -> io::Result<()> {
    if target.is_dir() {
        return symlink_dir(target, link);
    }
    symlink_file(target, link).or_else(|_| fs::hard_link(target, link))
}

/// std does not give it.
pub(super) fn file_number(_: &fs::Metadata) -> u64 {
    0
}

/// The time of the last change to a file's record, which std does not give.
pub(super) fn change_time(path: &Path, _: &fs::Metadata) -> Option<SystemTime> {
    /// Windows counts ticks of 100 ns from the year 1601.
    const UNIX_EPOCH: i64 = 116_444_736_000_000_000;
    let mut options = File::options();
    // That flag lets a folder be opened too.
    options.access_mode(FILE_READ_ATTRIBUTES).custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
    let (file, mut times) = (options.open(path).ok()?, FILE_BASIC_INFO::default());
    let (handle, size) = (file.as_raw_handle(), size_of_val(&times) as u32);
    // SAFETY: the handle is open, and the pointer and the size describe what this class fills.
    check(unsafe {
        GetFileInformationByHandleEx(handle, FileBasicInfo, (&raw mut times).cast(), size)
    })
    .ok()?;
    // FAT keeps no such time.
    let ticks = if times.ChangeTime == 0 { times.LastWriteTime } else { times.ChangeTime };
    let ticks = u64::try_from(ticks - UNIX_EPOCH).ok()?;
    Some(SystemTime::UNIX_EPOCH + Duration::from_nanos(ticks * 100))
}

pub fn unlock_folder(folder: &Path) -> io::Result<()> {
    let mut permissions = folder.metadata()?.permissions();
    #[expect(clippy::permissions_set_readonly_false, reason = "the lint is about Unix")]
    permissions.set_readonly(false);
    fs::set_permissions(folder, permissions)
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn was_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Makes Ctrl-C and Ctrl-Break set [`was_interrupted`] instead of ending us.
pub fn catch_interrupts() -> io::Result<()> {
    extern "system" fn note(_: u32) -> BOOL {
        INTERRUPTED.store(true, Ordering::Relaxed);
        true.into()
    }
    // SAFETY: the handler is a function, so it lasts as long as the process.
    check(unsafe { SetConsoleCtrlHandler(Some(note), true.into()) })
}

/// From now on Ctrl-C is only for a child that has a use for it, such as a debugger.
pub fn leave_ctrl_c_to_children() -> io::Result<()> {
    extern "system" fn do_nothing(_: u32) -> BOOL {
        true.into()
    }
    // SAFETY: the handler is a function, so it lasts as long as the process.
    check(unsafe { SetConsoleCtrlHandler(Some(do_nothing), true.into()) })
}

/// The error behind a call that returned false.
pub fn check(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

#[link(name = "ntdll")]
unsafe extern "system" {
    /// std does not hand out a child's main thread, which `ResumeThread` would need.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// A child and all its descendants: a job object.
pub struct ProcessGroup(OwnedHandle);

impl ProcessGroup {
    /// The child joins the job before it runs, so nothing that it starts is outside.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        // SAFETY: both arguments may be null, and a handle that is not null is ours alone.
        let group = unsafe {
            let job = CreateJobObjectW(ptr::null(), ptr::null());
            check((!job.is_null()).into())?;
            Self(OwnedHandle::from_raw_handle(job))
        };
        // In a console group of its own it does not get Ctrl-C, which is ours to handle.
        let mut child =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let (job, process) = (group.0.as_raw_handle(), child.as_raw_handle());
        // SAFETY: both handles are open.
        let started = unsafe {
            check(AssignProcessToJobObject(job, process)).and_then(|()| {
                let resumed = NtResumeProcess(process) >= 0;
                resumed.then_some(()).ok_or_else(|| io::Error::other("it could not be resumed"))
            })
        };
        started.inspect_err(|_| drop(child.kill()))?;
        Ok((child, group))
    }

    /// Has the group killed if this process dies while it holds this value.
    pub fn tie_to_this_process(&mut self) {
        self.set(JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION);
    }

    fn set(&self, flags: JOB_OBJECT_LIMIT) {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = flags;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the pointer and the size describe `limits`, which is what this class takes.
        unsafe {
            SetInformationJobObject(self.0.as_raw_handle(), class, (&raw const limits).cast(), size)
        };
    }

    /// Windows has no gentler way.
    pub fn interrupt(&self) {
        self.kill();
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), KILLED as u32) };
    }
}

/// The exit code of a process that [`ProcessGroup::kill`] ended: `DBG_TERMINATE_PROCESS`.
pub const KILLED: i32 = 0x4001_0004;

impl AsHandle for ProcessGroup {
    fn as_handle(&self) -> BorrowedHandle<'_> {
        self.0.as_handle()
    }
}

impl Drop for ProcessGroup {
    /// A build may leave a server that other builds share, such as the linker's.
    fn drop(&mut self) {
        self.set(0);
    }
}
