//! Who a sandboxed program runs as. These raw calls change only the calling thread.

use std::{io, process};

use linux_raw_sys::general::{
    __user_cap_data_struct, __user_cap_header_struct, _LINUX_CAPABILITY_VERSION_3, CAP_DAC_OVERRIDE,
};

/// Above the ids that systems hand out. Adding a process's id gives one that no other has.
const FIRST_SPARE_ID: u32 = 0x7f00_0000;

#[derive(Clone, Copy, PartialEq)]
pub enum User {
    /// Root has become one that nothing else runs as.
    Spare,
    /// Root, where it cannot become another.
    Root,
    Ordinary,
}

pub fn check(result: impl Into<i64>) -> io::Result<()> {
    if result.into() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Gives up root's powers, except that of ignoring files' modes: the toolchain may be under
/// `/root`, and a source another user's. Landlock still decides which files can be reached.
pub fn give_up_root() -> io::Result<User> {
    let mut header = __user_cap_header_struct { version: _LINUX_CAPABILITY_VERSION_3, pid: 0 };
    let none = __user_cap_data_struct { effective: 0, permitted: 0, inheritable: 0 };
    let mut held = [none; 2];
    let id = FIRST_SPARE_ID + process::id();
    // SAFETY: this version takes two sets, which outlive the calls. All else is integers.
    unsafe {
        check(libc::syscall(libc::SYS_capget, &mut header, held.as_mut_ptr()))?;
        let kept = held[0].permitted & (1 << CAP_DAC_OVERRIDE);
        let is_spare = kept != 0
            && libc::prctl(libc::PR_SET_SECUREBITS, libc::SECBIT_NO_SETUID_FIXUP as usize) == 0
            && libc::syscall(libc::SYS_setresuid, id, id, id) == 0;
        let inheritable = if is_spare { kept } else { 0 };
        let sets = [__user_cap_data_struct { effective: kept, permitted: kept, inheritable }, none];
        check(libc::syscall(libc::SYS_capset, &mut header, sets.as_ptr()))?;
        if !is_spare {
            return Ok(if libc::getuid() == 0 { User::Root } else { User::Ordinary });
        }
        // Only root keeps a capability over `exec` without this.
        let (raise, capability) = (libc::PR_CAP_AMBIENT_RAISE as usize, CAP_DAC_OVERRIDE as usize);
        check(libc::prctl(libc::PR_CAP_AMBIENT, raise, capability, 0usize, 0usize))?;
    }
    Ok(User::Spare)
}
