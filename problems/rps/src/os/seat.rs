//! The life of a seat: load one function, enter the sandbox, and answer the referee.

use std::ffi::{CStr, CString, c_int, c_void};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicPtr, AtomicU32};
use std::{io, mem, ptr};

use serde::{Deserialize, Serialize};

use super::mailbox::{Mailbox, Mapping, Reply};
use super::platform;
use crate::budget;
use crate::game::Throw;

/// What a seat needs in order to load one function.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    /// Relative to the scratch folder.
    pub library: String,
    pub function: usize,
    pub static_bytes: u64,
}

/// What `runtime.c` needs from outside the library: its `struct host`.
#[repr(C)]
struct Host {
    seed: u64,
    heap_budget: u64,
    sleep_budget_nanos: u64,
    calloc: unsafe extern "C" fn(usize, usize) -> *mut c_void,
    free: unsafe extern "C" fn(*mut c_void),
    give_up: extern "C" fn(c_int) -> !,
}

/// `__rps_throw` in `runtime.c`: given the host, a function's number and P, it makes a throw.
type MakeThrow = unsafe extern "C" fn(*const Host, c_int, c_int) -> c_int;

// Where `give_up` posts its reply.
static MAILBOX: AtomicPtr<Mailbox> = AtomicPtr::new(ptr::null_mut());
static GAME: AtomicU32 = AtomicU32::new(0);

/// Runs in a fresh fork of `usher`, whose stdout is the file of mailboxes.
pub fn play(usher: libc::pid_t, slot: usize, program: &Program) -> ! {
    let Ok(mailbox) = Mapping::new(&io::stdout(), slot) else { quit() };
    MAILBOX.store(ptr::from_ref::<Mailbox>(&mailbox).cast_mut(), Relaxed);
    for descriptor in 0..3 {
        // SAFETY: nothing here uses the standard streams again. With them goes every way to the
        // other mailboxes and to the referee.
        unsafe { libc::close(descriptor) };
    }
    if program.static_bytes > budget::MEMORY {
        last_word(Reply::OutOfMemory);
    }
    let Some(make_throw) = load(&program.library) else { last_word(Reply::Unloadable) };
    if platform::confine(usher).is_err() {
        last_word(Reply::Unconfined);
    }
    mailbox.answer(0, Reply::Ready);

    // The seed comes with the first question, so that the usher never holds a rival's.
    mailbox.await_question(1);
    let host = Host {
        seed: mailbox.seed(),
        heap_budget: budget::MEMORY - program.static_bytes,
        sleep_budget_nanos: budget::THROW_TIME.as_nanos() as u64,
        calloc: libc::calloc,
        free: libc::free,
        give_up,
    };
    loop {
        let game = GAME.load(Relaxed) + 1;
        GAME.store(game, Relaxed);
        let told = mailbox.await_question(game);
        // SAFETY: none, within this process: the student's code may do anything to it. That is
        // why it is a process of its own.
        let number = unsafe { make_throw(&host, program.function as c_int, told.into()) };
        mailbox.answer(game, Reply::Throw(Throw::from_number(number)));
    }
}

fn load(library: &str) -> Option<MakeThrow> {
    const SYMBOL: &CStr = c"__rps_throw";
    let path = CString::new(library).ok()?;
    // SAFETY: loading runs none of the student's code, since a file with a constructor or a
    // resolver is never linked. The symbol is the runtime's, which has this type.
    unsafe {
        let handle = libc::dlopen(path.as_ptr(), libc::RTLD_NOW);
        let symbol = (!handle.is_null()).then(|| libc::dlsym(handle, SYMBOL.as_ptr()))?;
        mem::transmute::<*mut c_void, Option<MakeThrow>>(symbol)
    }
}

extern "C" fn give_up(code: c_int) -> ! {
    last_word(Reply::from_code(code as u8))
}

fn last_word(reply: Reply) -> ! {
    // SAFETY: `play` sets the pointer first, and never returns to unmap what it points to.
    unsafe { &*MAILBOX.load(Relaxed) }.answer(GAME.load(Relaxed), reply);
    quit()
}

fn quit() -> ! {
    // SAFETY: the call only ends the process, without the usher's destructors.
    unsafe { libc::_exit(1) }
}
