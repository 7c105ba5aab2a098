//! Pipes that do not block, and waiting for several of them.

use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::time::Duration;

use super::kernel;
use crate::execute::monitor::{Chunk, ProgramOutput};

/// Most programs write little, and a buffer has to be cleared before its first use.
const FIRST_BUFFER: usize = 512;
const LARGEST_BUFFER: usize = 64 << 10;

pub struct UnixReader {
    pipe: PipeReader,
    buffer: Vec<u8>,
    was_filled: bool,
}

/// A pipe whose reading end does not block.
pub fn to_read() -> io::Result<(UnixReader, PipeWriter)> {
    let (pipe, writer) = io::pipe()?;
    set_nonblocking(&pipe)?;
    Ok((UnixReader { pipe, buffer: vec![0; FIRST_BUFFER], was_filled: false }, writer))
}

/// A pipe whose writing end does not block.
pub fn to_write() -> io::Result<(PipeWriter, PipeReader)> {
    let (reader, writer) = io::pipe()?;
    set_nonblocking(&writer)?;
    Ok((writer, reader))
}

impl UnixReader {
    /// It holds so much that its writer may be blocked.
    pub fn may_be_full(&self) -> bool {
        /// The size of a new pipe on macOS. A full one on Linux holds twice that or more.
        const MUCH: libc::c_int = 16 << 10;
        let mut held: libc::c_int = 0;
        // SAFETY: the descriptor is open, and this request fills in one `int`.
        unsafe { libc::ioctl(self.pipe.as_raw_fd(), libc::FIONREAD, &mut held) };
        held >= MUCH
    }
}

impl ProgramOutput for UnixReader {
    fn take(&mut self, _has_ended: bool) -> io::Result<Chunk<'_>> {
        if self.was_filled && self.buffer.len() < LARGEST_BUFFER {
            self.buffer = vec![0; LARGEST_BUFFER];
        }
        match self.pipe.read(&mut self.buffer) {
            Ok(0) => Ok(Chunk::Closed),
            Ok(length) => {
                self.was_filled = length == self.buffer.len();
                Ok(Chunk::Bytes(&self.buffer[..length]))
            }
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(Chunk::Empty),
            Err(error) => Err(error),
        }
    }

    fn widen(&mut self) {
        kernel::widen_pipe(&self.pipe);
    }
}

impl AsFd for UnixReader {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.pipe.as_fd()
    }
}

pub fn set_nonblocking(pipe: &impl AsFd) -> io::Result<()> {
    // SAFETY: the descriptor is borrowed, so it is open; the argument is an integer.
    match unsafe { libc::fcntl(pipe.as_fd().as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

#[derive(Clone, Copy)]
pub enum Interest<'a> {
    Readable(BorrowedFd<'a>),
    Writable(BorrowedFd<'a>),
    Nothing,
}

/// Waits until something is ready, a signal comes or the time is up, and says which are ready.
pub fn poll<const N: usize>(
    interests: [Interest; N],
    timeout: Option<Duration>,
) -> io::Result<[bool; N]> {
    // Plain loops, because `cargo run` leaves `map` unoptimised, and this runs for every case.
    let mut fds = [libc::pollfd { fd: -1, events: 0, revents: 0 }; N];
    for at in 0..N {
        (fds[at].fd, fds[at].events) = match interests[at] {
            Interest::Readable(fd) => (fd.as_raw_fd(), libc::POLLIN),
            Interest::Writable(fd) => (fd.as_raw_fd(), libc::POLLOUT),
            Interest::Nothing => (-1, 0),
        };
    }
    if kernel::poll(&mut fds, timeout) < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let mut ready = [false; N];
    for at in 0..N {
        ready[at] = fds[at].revents != 0;
    }
    Ok(ready)
}
