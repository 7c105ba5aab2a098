//! Pipes that do not block. An anonymous pipe cannot be polled, so each has a thread that blocks
//! on it, and that unparks the thread which made the pipe whenever something has moved.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread;
use std::time::Duration;

use crate::execute::monitor::{Chunk, ProgramOutput};

/// The pipe of a job that has been killed closes at once, unless its handle was passed outside.
const CLOSING_TIME: Duration = Duration::from_secs(5);

pub struct WindowsReader {
    chunks: Receiver<Vec<u8>>,
    current: Vec<u8>,
}

pub fn to_read() -> io::Result<(WindowsReader, PipeWriter)> {
    let (mut pipe, writer) = io::pipe()?;
    let (sender, chunks) = mpsc::sync_channel(1);
    let owner = thread::current();
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send(buffer[..length].to_vec()).is_ok()
        {
            owner.unpark();
        }
        drop(sender);
        owner.unpark();
    })?;
    Ok((WindowsReader { chunks, current: Vec::new() }, writer))
}

impl ProgramOutput for WindowsReader {
    fn take(&mut self, has_ended: bool) -> io::Result<Chunk<'_>> {
        let patience = if has_ended { CLOSING_TIME } else { Duration::ZERO };
        Ok(match self.chunks.recv_timeout(patience) {
            Ok(chunk) => {
                // Wake-ups merge, so the one for what comes next may have been used up.
                thread::current().unpark();
                self.current = chunk;
                Chunk::Bytes(&self.current)
            }
            Err(RecvTimeoutError::Timeout) => Chunk::Empty,
            Err(RecvTimeoutError::Disconnected) => Chunk::Closed,
        })
    }
}

/// Dropping it closes the pipe, once what was written has gone through.
pub struct WindowsWriter(SyncSender<Vec<u8>>);

pub fn to_write() -> io::Result<(WindowsWriter, PipeReader)> {
    let (reader, mut pipe) = io::pipe()?;
    let (sender, chunks) = mpsc::sync_channel::<Vec<u8>>(1);
    let owner = thread::current();
    thread::Builder::new().spawn(move || {
        for chunk in chunks {
            owner.unpark();
            if pipe.write_all(&chunk).is_err() {
                break;
            }
        }
        owner.unpark();
    })?;
    Ok((WindowsWriter(sender), reader))
}

impl Write for WindowsWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.try_send(bytes.to_vec()) {
            Ok(()) => Ok(bytes.len()),
            Err(TrySendError::Full(_)) => Err(io::ErrorKind::WouldBlock.into()),
            Err(TrySendError::Disconnected(_)) => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
