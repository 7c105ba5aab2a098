//! A small process that forks seats on request, which costs far less than starting a program.

use std::ffi::CString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::FromRawFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::ExitStatus;
use std::{mem, ptr};

use super::cleanup::{Cleanup, ProcessGroup};
use super::mailbox::{Mailbox, Mapping, STRIDE};
use super::platform::{self, Sandbox};
use super::protocol::{Health, Program, ProgramRef, Request, RequestBytes, SLOTS};
use super::{check, helper, limit, seat};
use crate::budget;

pub const ROLE: &str = "__fork_server";

/// The referee's handle on a fork server. Dropping it ends the fork server and its seats.
pub struct ForkServer<'a> {
    socket: UnixStream,
    mailboxes: Box<[Mapping]>,
    process: ProcessGroup<'a>,
}

impl<'a> ForkServer<'a> {
    pub fn start(cleanup: &'a Cleanup) -> io::Result<Self> {
        let file = platform::shared_file()?;
        file.set_len((SLOTS * STRIDE) as u64)?;
        let mailboxes = (0..SLOTS).map(|slot| Mapping::new(&file, slot));
        let mailboxes = mailboxes.collect::<io::Result<_>>()?;
        let (mut command, socket) = helper(ROLE)?;
        command.current_dir(cleanup.scratch()).env("TZ", "UTC0").stdout(file);
        let prepare = || {
            limit(libc::RLIMIT_STACK as _, budget::STACK);
            limit(libc::RLIMIT_CORE as _, 0);
            platform::fix_addresses();
            Ok(())
        };
        // SAFETY: the closure makes only async-signal-safe calls.
        unsafe { command.pre_exec(prepare) };
        Ok(Self { socket, mailboxes, process: cleanup.spawn(command)? })
    }

    pub fn mailbox(&self, slot: usize) -> &Mailbox {
        &self.mailboxes[slot]
    }

    /// Once this returns, the slot's last seat is gone and has left nothing in the mailbox.
    pub fn replace(&mut self, slot: usize, program: Option<&Program>) -> io::Result<()> {
        let library = CString::new(program.map_or("", |program| &program.library))?;
        let program = program.map(|&Program { function, static_bytes, .. }| ProgramRef {
            library: &library,
            function,
            static_bytes,
        });
        let mut errno = [0; 4];
        self.request(&Request::Replace(slot, program), &mut errno)?;
        match i32::from_ne_bytes(errno) {
            0 => Ok(()),
            errno => Err(io::Error::from_raw_os_error(errno)),
        }
    }

    pub fn inspect(&mut self) -> io::Result<[Health; SLOTS]> {
        let mut health = [[0; 8]; SLOTS];
        self.request(&Request::Inspect, health.as_flattened_mut())?;
        Ok(health.map(Health::decode))
    }

    fn request(&mut self, request: &Request, answer: &mut [u8]) -> io::Result<()> {
        let sent = self.socket.write_all(request.encode().as_flattened());
        sent.and_then(|()| self.socket.read_exact(answer))
            .map_err(|_| io::Error::other("their parent process died"))
    }
}

impl Drop for ForkServer<'_> {
    fn drop(&mut self) {
        // Asked to leave, the fork server reaps its seats. If this fails, dropping the group kills
        // them all.
        if self.socket.shutdown(std::net::Shutdown::Write).is_ok() {
            let _ = self.process.wait();
        }
    }
}

/// A seat's process, killed and reaped when dropped.
struct Seat {
    pid: libc::pid_t,
    ended: Option<ExitStatus>,
}

impl Seat {
    fn start(sandbox: &Sandbox, slot: usize, program: ProgramRef) -> io::Result<Self> {
        // SAFETY: the fork server has one thread, so its copy may do anything.
        match check(unsafe { libc::fork() })? {
            0 => seat::play(sandbox, slot, program),
            pid => Ok(Self { pid, ended: None }),
        }
    }

    fn health(&mut self) -> Health {
        if self.ended.is_none() {
            let mut status = 0;
            // SAFETY: the out-pointer is live.
            let reaped = unsafe { libc::waitpid(self.pid, &mut status, libc::WNOHANG) };
            self.ended = (reaped > 0).then(|| ExitStatus::from_raw(status));
        }
        match self.ended.map(|status| (status.signal(), status.code())) {
            None => Health::Running { cpu: platform::cpu_time(self.pid).unwrap_or_default() },
            Some((Some(signal), _)) => Health::Killed(signal),
            Some((None, code)) => Health::Exited(code.unwrap_or_default()),
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        if self.ended.is_none() {
            // SAFETY: the child has not been reaped, so the id is still its own.
            unsafe {
                libc::kill(self.pid, libc::SIGKILL);
                libc::waitpid(self.pid, ptr::null_mut(), 0);
            }
        }
    }
}

/// The fork server's `main`. Its stdin is the socket, and its stdout the file of mailboxes.
pub fn serve() -> io::Result<()> {
    // SAFETY: nothing else here uses these two. They are not copied, because a seat must be left
    // with no descriptor once it has closed the standard ones.
    let (mut socket, mailboxes) = unsafe { (UnixStream::from_raw_fd(0), File::from_raw_fd(1)) };
    prepare_for_seats();
    let sandbox = Sandbox::prepare();
    let mut seats: [Option<Seat>; SLOTS] = Default::default();
    let mut request = RequestBytes::default();
    while socket.read_exact(request.as_flattened_mut()).is_ok() {
        match Request::decode(&request) {
            Request::Replace(slot, program) => {
                seats[slot] = None;
                mailboxes.write_all_at(&[0; size_of::<Mailbox>()], (slot * STRIDE) as u64)?;
                let mut errno = 0_i32;
                if let Some(program) = program {
                    match Seat::start(&sandbox, slot, program) {
                        Ok(seat) => seats[slot] = Some(seat),
                        Err(error) => errno = error.raw_os_error().unwrap_or(0),
                    }
                }
                socket.write_all(&errno.to_ne_bytes())?;
            }
            Request::Inspect => {
                let answers = seats
                    .each_mut()
                    .map(|seat| seat.as_mut().map_or(Health::Vacant, Seat::health).encode());
                socket.write_all(answers.as_flattened())?;
            }
        }
    }
    Ok(())
}

/// Does once what every seat needs and some could not do in the sandbox.
fn prepare_for_seats() {
    platform::preload_libraries();
    let inherited = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let inherited = inherited.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let inherited: Vec<libc::c_int> = inherited.filter(|&descriptor| descriptor > 2).collect();
    // SAFETY: nothing here owns those descriptors, default actions are always valid, zeros are a
    // valid `tm`, and the pointers are live.
    unsafe {
        // Whatever started the tournament may have left files open.
        for descriptor in inherited {
            libc::close(descriptor);
        }
        // Rust's handlers would turn a player's stack overflow into a message.
        libc::signal(libc::SIGSEGV, libc::SIG_DFL);
        libc::signal(libc::SIGBUS, libc::SIG_DFL);
        // The first use of the calendar looks for a time zone file.
        libc::localtime_r(&0, &mut mem::zeroed());
    }
}
