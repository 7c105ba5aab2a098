//! One job's matches, played side by side.

use std::thread;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::match_state::MatchState;
use super::pace::Pace;
use super::stopwatch::{Stopwatch, TICK};
use super::{Queue, Referee, Score};
use crate::budget::Fault;
use crate::game::Game;
use crate::os::{ForkServer, Health, Mailbox, Reply};

/// A match and the two slots in which its seats run.
struct Lane {
    index: usize,
    slots: [usize; 2],
    state: MatchState,
    stopwatches: [Stopwatch; 2],
}

pub struct Worker<'a> {
    referee: Referee<'a>,
    server: ForkServer<'a>,
    width: usize,
    observer: Option<&'a mut dyn FnMut(Game)>,
    pace: Pace,
    /// The end of this tick, and the games played in it.
    tick_end: Instant,
    games: u32,
}

impl<'a> Worker<'a> {
    /// `width` is the number of matches side by side.
    pub fn open(
        referee: Referee<'a>,
        width: usize,
        observer: Option<&'a mut dyn FnMut(Game)>,
    ) -> Result<Self> {
        Ok(Self {
            referee,
            server: ForkServer::start(referee.cleanup)?,
            width,
            observer,
            pace: Pace::default(),
            tick_end: Instant::now() + TICK,
            games: 0,
        })
    }

    /// Plays matches from the queue until it is empty, and returns them with their indices.
    pub fn play(
        mut self,
        queue: &Queue,
        progress: &dyn Fn(u64),
    ) -> Result<Vec<(usize, [Score; 2])>> {
        let mut results = Vec::new();
        let mut lanes = Vec::new();
        for lane in 0..self.width {
            lanes.extend(self.begin(queue, [2 * lane, 2 * lane + 1])?);
        }
        let mut idle = 0;
        while !lanes.is_empty() {
            self.wait(&lanes, idle);
            idle = idle.saturating_add(1);
            // Before any reply is read, so that none is taken from a seat that overran unseen.
            if Instant::now() >= self.tick_end {
                progress(self.games.into());
                self.inspect(&mut lanes)?;
            }
            let mut has_ended = false;
            for lane in &mut lanes {
                if self.advance(lane) {
                    idle = 0;
                    has_ended |= lane.state.is_over();
                }
            }
            while has_ended && let Some(ended) = lanes.iter().position(|lane| lane.state.is_over())
            {
                let Lane { index, slots, state, .. } = lanes.swap_remove(ended);
                progress(state.unplayed().into());
                let scores = state.result();
                let mut faults = scores.iter().filter_map(|score| score.forfeit);
                ensure!(
                    faults.all(|f| f.fault != Fault::Unconfined),
                    "this kernel does not offer seccomp"
                );
                results.push((index, scores));
                lanes.extend(self.begin(queue, slots)?);
            }
        }
        progress(self.games.into());
        Ok(results)
    }

    /// Seats the next match in `slots`, or empties them.
    fn begin(&mut self, queue: &Queue, slots: [usize; 2]) -> Result<Option<Lane>> {
        let next = queue.take();
        for (side, slot) in slots.into_iter().enumerate() {
            self.server.replace(slot, next.map(|(_, pairing)| &pairing[side].program))?;
            if let Some((_, pairing)) = next {
                self.server.mailbox(slot).set_seed(self.referee.stream(pairing, side));
                self.server.mailbox(slot).set_clock(self.referee.clock);
                self.server.mailbox(slot).set_patience(self.pace.patience());
            }
        }
        let state = MatchState::new(self.referee.series);
        Ok(next.map(|(index, _)| Lane { index, slots, state, stopwatches: Default::default() }))
    }

    /// Lets the seats run, given how many times in a row that has completed no game.
    fn wait(&self, lanes: &[Lane], idle: u32) {
        if idle < self.pace.patience() {
            return thread::yield_now();
        }
        for Lane { slots, state, .. } in lanes {
            // The seat that was asked last is likely to be the last to reply.
            let side = state.awaits(1) as usize;
            if state.awaits(side) {
                return self.server.mailbox(slots[side]).await_reply(state.game(), TICK);
            }
        }
    }

    /// Collects replies and, if that completes the game, asks for the next. Says whether it did.
    fn advance(&mut self, Lane { slots, state, .. }: &mut Lane) -> bool {
        let mailboxes = [self.server.mailbox(slots[0]), self.server.mailbox(slots[1])];
        let has_first = collect(mailboxes[0], state, 0);
        let has_second = collect(mailboxes[1], state, 1);
        if !(has_first && has_second) {
            return false;
        }
        let game = state.game();
        if game > 0 {
            self.games += 1;
            if let Some(observer) = &mut self.observer {
                observer(state.held());
            }
        }
        let told = state.settle();
        if game < self.referee.series.games {
            for side in (0..2).filter(|&side| state.is_playing(side)) {
                mailboxes[side].ask(game + 1, told[side]);
            }
        }
        true
    }

    /// Ends a tick: forfeits the seats that have died or overrun, and sets the pace.
    fn inspect(&mut self, lanes: &mut [Lane]) -> Result<()> {
        self.pace.tick(self.games, TICK + self.tick_end.elapsed());
        self.tick_end = Instant::now() + TICK;
        self.games = 0;
        let health = self.server.inspect()?;
        for lane in lanes {
            let game = lane.state.game();
            for (side, &slot) in lane.slots.iter().enumerate() {
                let mailbox = self.server.mailbox(slot);
                let stopwatch = &mut lane.stopwatches[side];
                mailbox.set_patience(self.pace.patience());
                let fault = match (health[slot], lane.state.awaits(side)) {
                    (Health::Running { cpu }, true) => {
                        stopwatch.sample(cpu, game, self.referee.series.games)
                    }
                    (Health::Running { cpu }, false) => {
                        stopwatch.rest(cpu);
                        None
                    }
                    // A seat's last reply says more than the way it ended.
                    _ if mailbox.reply_to(game).is_some() => None,
                    (Health::Exited(status), true) => Some(Fault::Exit(status)),
                    (Health::Killed(signal), true) => Some(Fault::Signal(signal)),
                    _ => None,
                };
                if let Some(fault) = fault {
                    lane.state.forfeit(side, fault);
                    self.server.replace(slot, None)?;
                }
            }
        }
        Ok(())
    }
}

/// Takes a seat's reply, if it has made one. Says whether the game no longer waits for that seat.
fn collect(mailbox: &Mailbox, state: &mut MatchState, side: usize) -> bool {
    if !state.awaits(side) {
        return true;
    }
    let Some(reply) = mailbox.reply_to(state.game()) else {
        return false;
    };
    match reply {
        Reply::Returned => state.hold(side, mailbox.returned()),
        // Only in game 0 is it sure that the player's code is not the one saying so.
        Reply::Unconfined if state.game() == 0 => state.forfeit(side, Fault::Unconfined),
        Reply::Ready | Reply::Unconfined => state.hold(side, 0),
        Reply::OutOfMemory => state.forfeit(side, Fault::OutOfMemory),
        Reply::Overslept => state.forfeit(side, Fault::SlowThrow),
        Reply::FailedAssertion => state.forfeit(side, Fault::FailedAssertion),
        Reply::Aborted => state.forfeit(side, Fault::Signal(libc::SIGABRT)),
        Reply::Unloadable => state.forfeit(side, Fault::Unloadable),
    }
    true
}
