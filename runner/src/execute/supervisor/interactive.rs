//! Runs a solution against an interactor, relaying and recording what they say.
//!
//! The relay also decides when each side learns that the other has ended. That is what tells a
//! rejection that made the solution crash from a crash that made the interactor reject.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::AsFd;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::monitor::Monitor;
use super::read_ready;
use crate::execute::message::Interactive;
use crate::execute::os::{self, Await};
use crate::model::{Dialogue, End, Output, Overrun, Side, Transcript};

/// How long a solution's failure is kept from the interactor, which may be rejecting already.
const HOLD_BACK: Duration = Duration::from_millis(250);
/// After a stall, an interactor that was merely waiting ends this soon; one that hangs does not.
const AFTER_STALL: Duration = Duration::from_secs(1);

pub fn run(job: &Interactive, monitor: &mut Monitor) -> Result<Dialogue> {
    let (mut questions, solution_out, interactor_in) = Relay::new(Side::Solution)?;
    let (mut answers, interactor_out, solution_in) = Relay::new(Side::Interactor)?;
    monitor.start(&job.solution, solution_in, solution_out)?;
    monitor.start(&job.interactor, interactor_in, interactor_out)?;
    // The interactor's clock starts when the solution falls silent.
    monitor.processes[1].limits.wall = Duration::from_secs(u32::MAX.into());

    let mut transcript = Transcript::default();
    let mut silent_since = None;
    let mut interactor_ended_first = true;
    while monitor.processes.iter().any(|process| process.is_running()) {
        let (asked, answered) = (questions.awaited(), answers.awaited());
        let ready = monitor.wait([asked, answered])?.ready;
        let [solution, interactor] = &mut monitor.processes[..] else { unreachable!() };
        for (relay, ready, speaker) in
            [(&mut questions, ready[0], &*solution), (&mut answers, ready[1], &*interactor)]
        {
            if ready || !speaker.is_running() {
                relay.pump(&mut monitor.buffer, speaker.is_running(), &mut transcript)?;
            }
        }

        if questions.length > solution.limits.output.0 {
            solution.stop(Overrun::Output(solution.limits.output));
        }
        let refused = interactor.end.is_some_and(|end| end != End::Exit(job.accepting_code));
        if refused && solution.is_running() && solution.overrun.is_none() {
            interactor_ended_first = true;
            solution.kill();
        }
        if answers.is_spent() {
            answers.to = None;
        }
        if questions.is_spent() && interactor.is_running() {
            let silence = silent_since.get_or_insert_with(Instant::now).elapsed();
            if solution.end == Some(End::Exit(0)) || silence > HOLD_BACK {
                interactor_ended_first = false;
                questions.to = None;
            }
        }
        if !solution.is_running() && interactor.is_running() {
            let stalled = matches!(solution.overrun, Some(Overrun::Wall(_)));
            let patience = if stalled { AFTER_STALL } else { job.interactor.limits.wall };
            if silent_since.get_or_insert_with(Instant::now).elapsed() > HOLD_BACK + patience {
                let waited = if stalled { solution.limits.wall } else { patience };
                interactor.stop(Overrun::Wall(waited));
            }
        }
    }

    let runs = monitor.finish()?.map(|process| process.into_run(Output::Short(Vec::new())));
    let [solution, interactor] = runs;
    Ok(Dialogue { solution, interactor, interactor_ended_first, transcript })
}

/// One direction of the dialogue.
struct Relay {
    speaker: Side,
    from: Option<PipeReader>,
    to: Option<PipeWriter>,
    /// Read but not yet written. Nothing more is read meanwhile, as with a full pipe.
    pending: Vec<u8>,
    length: u64,
}

impl Relay {
    /// Returns the relay, the speaker's stdout and the listener's stdin.
    fn new(speaker: Side) -> io::Result<(Self, Stdio, Stdio)> {
        let ((from, stdout), (stdin, to)) = (io::pipe()?, io::pipe()?);
        os::set_nonblocking(&from)?;
        os::set_nonblocking(&to)?;
        let relay =
            Self { speaker, from: Some(from), to: Some(to), pending: Vec::new(), length: 0 };
        Ok((relay, stdout.into(), stdin.into()))
    }

    fn awaited(&self) -> Await<'_> {
        match (&self.from, &self.to) {
            (_, Some(to)) if !self.pending.is_empty() => Await::Writable(to.as_fd()),
            (Some(from), _) => Await::Readable(from.as_fd()),
            (None, _) => Await::Nothing,
        }
    }

    /// The speaker has said all that it will, and all of it has been passed on.
    fn is_spent(&self) -> bool {
        self.from.is_none() && self.pending.is_empty()
    }

    fn pump(&mut self, buffer: &mut [u8], alive: bool, record: &mut Transcript) -> io::Result<()> {
        if let Some(from) = self.from.as_ref().filter(|_| self.pending.is_empty()) {
            match read_ready(from, buffer)? {
                Some([]) if alive => {}
                // A descendant may hold the pipe open, so a dead speaker's silence is its end.
                Some([]) | None => self.from = None,
                Some(said) => {
                    record.record(self.speaker, said);
                    self.length += said.len() as u64;
                    self.pending.extend(said);
                }
            }
        }
        if !self.pending.is_empty() {
            match self.to.as_ref().map(|mut to| to.write(&self.pending)) {
                Some(Ok(written)) => drop(self.pending.drain(..written)),
                Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock => {}
                // Nobody listens any more. The speaker is spared a broken pipe.
                Some(Err(_)) | None => self.pending.clear(),
            }
        }
        Ok(())
    }
}
