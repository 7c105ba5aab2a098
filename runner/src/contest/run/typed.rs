//! Keeps a copy of the runner's stdin, while passing it on as it comes.

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use anyhow::{Context, Result, ensure};

use crate::base::Cancel;
use crate::base::units::Bytes;

const LARGEST: Bytes = Bytes::mib(256);

#[derive(Default)]
pub struct TypedInput {
    /// Closed at the end of the input.
    pieces: Option<Receiver<io::Result<Vec<u8>>>>,
    text: Vec<u8>,
}

impl TypedInput {
    /// Starts to pass stdin on to `program`.
    ///
    /// A read of a terminal cannot be called off, so it is left to a thread that nothing waits for.
    pub fn start(&mut self, mut program: impl Write + Send + 'static) {
        let (sender, receiver) = mpsc::channel();
        self.pieces = Some(receiver);
        thread::spawn(move || {
            let (mut stdin, mut size) = (io::stdin().lock(), Bytes(0));
            while size <= LARGEST {
                let piece = match stdin.fill_buf() {
                    Ok([]) => break,
                    Ok(piece) => piece.to_vec(),
                    Err(error) => {
                        let _ = sender.send(Err(error));
                        break;
                    }
                };
                stdin.consume(piece.len());
                size.0 += piece.len() as u64;
                let _ = sender.send(Ok(piece.clone()));
                // A program need not read all of its input.
                let _ = program.write_all(&piece);
            }
        });
    }

    /// What has come so far.
    pub fn so_far(&mut self) -> Result<&[u8]> {
        for piece in self.pieces.iter().flat_map(Receiver::try_iter) {
            self.text.extend(piece.context("cannot read stdin")?);
        }
        ensure!(Bytes(self.text.len() as u64) <= LARGEST, "the input is over {LARGEST}");
        Ok(&self.text)
    }

    /// Waits for the end of the input.
    pub fn whole(&mut self, cancel: &Cancel) -> Result<&[u8]> {
        while let Some(pieces) = &self.pieces {
            cancel.check()?;
            match pieces.recv_timeout(Cancel::LATENCY) {
                Ok(piece) => self.text.extend(piece.context("cannot read stdin")?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => self.pieces = None,
            }
        }
        self.so_far()
    }
}
