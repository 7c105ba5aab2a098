//! A small process that forks seats on request, which costs far less than starting a program.

use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::FromRawFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::ExitStatus;
use std::time::Duration;
use std::{fs::File, mem, ptr};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::mailbox::{Mailbox, Mapping, STRIDE};
use super::{Janitor, Program, Ward, check, helper, limit, platform, seat};
use crate::budget;

pub const ROLE: &str = "__usher";

#[derive(Serialize, Deserialize)]
enum Request {
    /// Ends the slot's seat, if it has one, and starts the program there, if one is given.
    Replace(usize, Option<Program>),
    Inspect,
}

/// The state of a seat's process.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Health {
    Vacant,
    Running { cpu: Duration },
    Exited(i32),
    Killed(i32),
}

/// The referee's handle on an usher. Dropping it ends the usher and its seats.
pub struct Usher<'a> {
    socket: BufReader<UnixStream>,
    mailboxes: Vec<Mapping>,
    process: Ward<'a>,
}

impl<'a> Usher<'a> {
    pub fn start(janitor: &'a Janitor, slots: usize) -> io::Result<Self> {
        let file = platform::shared_file()?;
        file.set_len((slots * STRIDE) as u64)?;
        let mailboxes = (0..slots).map(|slot| Mapping::new(&file, slot));
        let mailboxes = mailboxes.collect::<io::Result<_>>()?;
        let (mut command, socket) = helper(ROLE)?;
        command.current_dir(janitor.scratch()).env("TZ", "UTC0").stdout(file);
        let prepare = || {
            limit(libc::RLIMIT_STACK as _, budget::STACK);
            limit(libc::RLIMIT_CORE as _, 0);
            platform::fix_addresses();
            Ok(())
        };
        // SAFETY: the closure makes only async-signal-safe calls.
        unsafe { command.pre_exec(prepare) };
        Ok(Self { socket: BufReader::new(socket), mailboxes, process: janitor.spawn(command)? })
    }

    pub fn mailbox(&self, slot: usize) -> &Mailbox {
        &self.mailboxes[slot]
    }

    /// Once this returns, the slot's last seat is gone and has left nothing in the mailbox.
    pub fn replace(&mut self, slot: usize, program: Option<&Program>) -> io::Result<()> {
        self.request(&Request::Replace(slot, program.cloned()))
    }

    /// The health of each slot that has been used.
    pub fn inspect(&mut self) -> io::Result<Vec<Health>> {
        self.request(&Request::Inspect)
    }

    fn request<T: DeserializeOwned>(&mut self, request: &Request) -> io::Result<T> {
        send(self.socket.get_ref(), request)?;
        let answer: Option<Result<T, String>> = receive(&mut self.socket)?;
        answer.unwrap_or_else(|| Err("their parent process died".into())).map_err(io::Error::other)
    }
}

impl Drop for Usher<'_> {
    fn drop(&mut self) {
        // Asked to leave, the usher reaps its seats. If this fails, the ward kills them all.
        if self.socket.get_ref().shutdown(std::net::Shutdown::Write).is_ok() {
            let _ = self.process.wait();
        }
    }
}

fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}

fn receive<T: DeserializeOwned>(socket: &mut impl BufRead) -> io::Result<Option<T>> {
    let mut line = String::new();
    Ok(if socket.read_line(&mut line)? == 0 { None } else { Some(serde_json::from_str(&line)?) })
}

/// A seat's process, killed and reaped when dropped.
struct Seat {
    pid: libc::pid_t,
    ended: Option<ExitStatus>,
}

impl Seat {
    fn start(slot: usize, program: &Program) -> io::Result<Self> {
        let usher = std::process::id() as libc::pid_t;
        // SAFETY: the usher has one thread, so its copy may do anything.
        match check(unsafe { libc::fork() })? {
            0 => seat::play(usher, slot, program),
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

/// The usher's `main`. Its stdin is the socket, and its stdout the file of mailboxes.
pub fn serve() -> io::Result<()> {
    // SAFETY: nothing else here uses these two. They are not copied, because a seat must be left
    // with no descriptor once it has closed the standard ones.
    let (socket, mailboxes) = unsafe { (UnixStream::from_raw_fd(0), File::from_raw_fd(1)) };
    prepare_for_seats();
    let mut requests = BufReader::new(&socket);
    let mut seats: Vec<Option<Seat>> = Vec::new();
    while let Some(request) = receive(&mut requests)? {
        match request {
            Request::Replace(slot, program) => {
                seats.resize_with(seats.len().max(slot + 1), || None);
                seats[slot] = None;
                mailboxes.write_all_at(&[0; size_of::<Mailbox>()], (slot * STRIDE) as u64)?;
                let seat = program.map(|program| Seat::start(slot, &program)).transpose();
                send(&socket, &seat.map(|seat| seats[slot] = seat).map_err(|e| e.to_string()))?;
            }
            Request::Inspect => {
                let health =
                    |seat: &mut Option<_>| seat.as_mut().map_or(Health::Vacant, Seat::health);
                send(&socket, &Ok::<Vec<_>, String>(seats.iter_mut().map(health).collect()))?;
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
