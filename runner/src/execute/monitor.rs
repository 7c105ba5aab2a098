//! What a system's back end must be able to do while a job runs.

use std::fs::File;
use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;

use super::launch::Launch;
use super::meter::Meter;

/// How often a running program is measured.
pub const MEASURING_INTERVAL: Duration = Duration::from_millis(10);

/// Starts the programs of one job, keeps their stderr, measures them and kills them.
pub trait Monitor {
    type Reader: ProgramOutput;
    /// Fails with `WouldBlock` instead of waiting.
    type Writer: Write;
    /// A program's stdin or stdout.
    type Stream: From<File> + From<io::PipeReader> + From<io::PipeWriter>;

    /// A pipe to be a program's stdout.
    fn output_pipe(&self) -> io::Result<(Self::Reader, io::PipeWriter)>;

    /// A pipe to be a program's stdin.
    fn input_pipe(&self) -> io::Result<(Self::Writer, io::PipeReader)>;

    /// Starts the program under test, or on a second call its interactor.
    fn start(
        &mut self,
        launch: &Launch,
        stdin: Self::Stream,
        stdout: Self::Stream,
    ) -> Result<Meter>;

    /// Kills the programs that are to stop, sleeps until something happens or it is time to
    /// measure, and brings `meters`, one for each program in order, up to date.
    fn wait(&mut self, meters: &mut [Meter], awaited: [Await<Self>; 2]) -> Result<Wakeup>;

    /// Ends every process that is left, and completes `meters`.
    fn finish(&mut self, meters: &mut [Meter]) -> Result<()>;
}

/// The reading end of a pipe.
pub trait ProgramOutput {
    /// Takes some of what the pipe holds, without waiting for more. Once the writer `has_ended`,
    /// [`Chunk::Empty`] means that all it wrote has been taken.
    fn take(&mut self, has_ended: bool) -> io::Result<Chunk<'_>>;

    /// A hint that much more is coming.
    fn widen(&mut self) {}

    /// Passes some of a program's stderr to its meter, and says whether there was any.
    fn take_stderr(&mut self, meter: &mut Meter) -> io::Result<bool> {
        let Chunk::Bytes(more) = self.take(!meter.is_running())? else { return Ok(false) };
        meter.record_stderr(more);
        Ok(true)
    }
}

pub enum Chunk<'a> {
    Bytes(&'a [u8]),
    Empty,
    Closed,
}

/// Something to wait for.
#[allow(dead_code, reason = "a back end may wake for every pipe, and not look at these")]
pub enum Await<'a, M: Monitor + ?Sized> {
    Readable(&'a M::Reader),
    Writable(&'a M::Writer),
    Nothing,
}

/// What [`Monitor::wait`] found.
pub struct Wakeup {
    /// Which of the awaited pipes are worth trying.
    pub ready: [bool; 2],
    /// The programs have just been measured, so it is a good time to check other limits.
    pub measured: bool,
}
