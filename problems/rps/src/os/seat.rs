//! The life of a seat: load one function, enter the sandbox, and answer the referee.

use std::ffi::{CStr, c_int, c_void};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicPtr, AtomicU32};
use std::{io, mem, ptr};

use super::mailbox::{Mailbox, Mapping, Reply};
use super::platform::Sandbox;
use super::protocol::ProgramRef;
use crate::budget;

/// What `runtime.c` needs from outside the library: its `struct host`.
#[repr(C)]
struct Host {
    seed: u64,
    heap_budget: u64,
    sleep_budget_nanos: u64,
    clock_step: u64,
    clock: u64,
    calloc: unsafe extern "C" fn(usize, usize) -> *mut c_void,
    free: unsafe extern "C" fn(*mut c_void),
    give_up: extern "C" fn(c_int) -> !,
}

/// `__rps_throw` in `runtime.c`: given the host, a function's number and P, it makes a throw.
type MakeThrow = unsafe extern "C" fn(*mut Host, c_int, c_int) -> c_int;

/// The leap of a running clock. It is odd, and no multiple of 3 in units, thousands or millions.
const CLOCK_STEP: u64 = 1_234_567;

// Where `give_up` posts its reply.
static MAILBOX: AtomicPtr<Mailbox> = AtomicPtr::new(ptr::null_mut());
static GAME: AtomicU32 = AtomicU32::new(0);

/// Runs in a fresh fork of a fork server, whose stdout is the file of mailboxes.
pub fn play(sandbox: &Sandbox, slot: usize, program: ProgramRef) -> ! {
    let Ok(mailbox) = Mapping::new(&io::stdout(), slot) else { quit() };
    MAILBOX.store(ptr::from_ref::<Mailbox>(&mailbox).cast_mut(), Relaxed);
    for descriptor in 0..3 {
        // SAFETY: nothing here uses the standard streams again. With them goes every way to the
        // other mailboxes and to the referee.
        unsafe { libc::close(descriptor) };
    }
    if program.static_bytes > budget::MEMORY {
        reply_and_quit(Reply::OutOfMemory);
    }
    let Some(make_throw) = load(program.library) else { reply_and_quit(Reply::Unloadable) };
    if sandbox.enter().is_err() {
        reply_and_quit(Reply::Unconfined);
    }
    mailbox.answer(0, Reply::Ready);

    // The seed comes with the first question, so that the fork server never holds a rival's.
    mailbox.await_question(1);
    let mut host = Host {
        seed: mailbox.seed(),
        heap_budget: budget::MEMORY - program.static_bytes,
        sleep_budget_nanos: budget::THROW_TIME.as_nanos() as u64,
        clock_step: if mailbox.clock_runs() { CLOCK_STEP } else { 0 },
        clock: 0,
        calloc: libc::calloc,
        free: libc::free,
        give_up,
    };
    let mut game = 0;
    loop {
        game += 1;
        GAME.store(game, Relaxed);
        let told = mailbox.await_question(game);
        // SAFETY: none, within this process: the student's code may do anything to it. That is
        // why it is a process of its own.
        let number = unsafe { make_throw(&raw mut host, program.function as c_int, told as c_int) };
        mailbox.answer_with(game, number);
    }
}

fn load(library: &CStr) -> Option<MakeThrow> {
    const SYMBOL: &CStr = c"__rps_throw";
    // SAFETY: loading runs none of the student's code, since a file with a constructor or a
    // resolver is never linked. The symbol is the runtime's, which has this type.
    unsafe {
        let handle = libc::dlopen(library.as_ptr(), libc::RTLD_NOW);
        let symbol = (!handle.is_null()).then(|| libc::dlsym(handle, SYMBOL.as_ptr()))?;
        mem::transmute::<*mut c_void, Option<MakeThrow>>(symbol)
    }
}

extern "C" fn give_up(code: c_int) -> ! {
    reply_and_quit(Reply::from_code(code as u8))
}

fn reply_and_quit(reply: Reply) -> ! {
    // SAFETY: `play` sets the pointer first, and never returns to unmap what it points to.
    unsafe { &*MAILBOX.load(Relaxed) }.answer(GAME.load(Relaxed), reply);
    quit()
}

fn quit() -> ! {
    // SAFETY: the call only ends the process, without the fork server's destructors.
    unsafe { libc::_exit(1) }
}
