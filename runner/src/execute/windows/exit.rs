//! From an exit code to how a program ended. To Windows a crash is one more exit code.

use std::process::ExitStatus;

use windows_sys::Win32::Foundation::*;

use crate::base::system::KILLED;
use crate::model::End;

const CAUSES: [(NTSTATUS, &str); 14] = [
    (STATUS_ACCESS_VIOLATION, "an access violation"),
    (STATUS_STACK_OVERFLOW, "a stack overflow"),
    (STATUS_INTEGER_DIVIDE_BY_ZERO, "a division by zero"),
    (STATUS_INTEGER_OVERFLOW, "an integer overflow"),
    (STATUS_FLOAT_DIVIDE_BY_ZERO, "a floating-point division by zero"),
    (STATUS_ILLEGAL_INSTRUCTION, "an illegal instruction"),
    (STATUS_PRIVILEGED_INSTRUCTION, "a privileged instruction"),
    (STATUS_BREAKPOINT, "a breakpoint"),
    (STATUS_HEAP_CORRUPTION, "a corrupt heap"),
    (STATUS_NO_MEMORY, "a lack of memory"),
    (STATUS_DLL_NOT_FOUND, "a missing DLL"),
    (STATUS_ENTRYPOINT_NOT_FOUND, "a DLL of the wrong version"),
    (STATUS_CONTROL_C_EXIT, "Ctrl-C"),
    (KILLED, "the runner"),
];

pub fn end_of(status: ExitStatus) -> End {
    match status.code().expect("a process on Windows always has an exit code") {
        // Despite its name, this is how Rust and Microsoft's C library abort.
        STATUS_STACK_BUFFER_OVERRUN => End::Aborted,
        code => match CAUSES.iter().find(|cause| cause.0 == code) {
            Some((_, cause)) => End::Killed(cause.to_string()),
            None => End::Exit(code),
        },
    }
}
