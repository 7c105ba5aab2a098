//! CPU time under Wine, where the tests of this back end can be run from Linux.
//!
//! Wine leaves a job's accounts at zero, and `GetProcessTimes` there gives the caller's own time
//! whichever process is asked about. Only its list of all processes is right.

use std::ffi::c_void;
use std::sync::LazyLock;

use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleW, GetProcAddress};
use windows_sys::core::{s, w};

#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtQuerySystemInformation(class: i32, into: *mut c_void, size: u32, used: *mut u32) -> i32;
}

const PROCESS_LIST: i32 = 5;
/// Where the fields of a 64-bit `SYSTEM_PROCESS_INFORMATION` lie. Wine does not align it.
const NEXT: usize = 0;
const USER_TIME: usize = 40;
const KERNEL_TIME: usize = 48;
const ID: usize = 80;

// SAFETY: both names end in a zero, and every process has ntdll.
static IS_WINE: LazyLock<bool> = LazyLock::new(|| unsafe {
    GetProcAddress(GetModuleHandleW(w!("ntdll.dll")), s!("wine_get_version")).is_some()
});

/// Each live process's id, and its CPU time in ticks of 100 ns. Nothing on Windows itself.
pub fn cpu_times() -> Vec<(u32, u64)> {
    if !*IS_WINE || !cfg!(target_pointer_width = "64") {
        return Vec::new();
    }
    let mut list = vec![0u8; 256 << 10];
    let size = list.len() as u32;
    // SAFETY: the pointer and the size describe `list`. If the call fails, that stays all zeroes.
    unsafe { NtQuerySystemInformation(PROCESS_LIST, list.as_mut_ptr().cast(), size, &mut 0) };
    let (mut entry, mut times) = (&list[..], Vec::new());
    loop {
        let field = |at: usize| entry[at..].first_chunk().copied().map_or(0, u64::from_le_bytes);
        times.push((field(ID) as u32, field(USER_TIME) + field(KERNEL_TIME)));
        match field(NEXT) as u32 {
            0 => return times,
            length => entry = &entry[length as usize..],
        }
    }
}
