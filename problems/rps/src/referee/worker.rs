//! One job's matches, played side by side.

use std::thread;
use std::time::Instant;

use anyhow::{Result, bail};

use super::match_state::MatchState;
use super::pace::Pace;
use super::stopwatch::{Stopwatch, TICK};
use super::{Queue, Referee, Score};
use crate::budget::Fault;
use crate::game::Game;
use crate::os::{ForkServer, Health, Reply};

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
    /// The start of this tick, and the games played in it.
    tick: Instant,
    games: u32,
}

impl<'a> Worker<'a> {
    /// `width` is the number of matches side by side.
    pub fn open(
        referee: Referee<'a>,
        width: usize,
        observer: Option<&'a mut dyn FnMut(Game)>,
    ) -> Result<Self> {
        let (server, pace) = (ForkServer::start(referee.cleanup)?, Pace::default());
        Ok(Self { referee, server, width, observer, pace, tick: Instant::now(), games: 0 })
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
            if self.tick.elapsed() >= TICK {
                progress(self.games.into());
                self.inspect(&mut lanes)?;
            }
            for position in (0..lanes.len()).rev() {
                let lane = &mut lanes[position];
                if !self.advance(lane)? {
                    continue;
                }
                idle = 0;
                if let Some(scores) = lane.state.result() {
                    progress((self.referee.series.games + 1 - lane.state.game()).into());
                    results.push((lane.index, scores));
                    let slots = lanes.swap_remove(position).slots;
                    lanes.extend(self.begin(queue, slots)?);
                }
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
        let state = MatchState::new(self.referee.series.games);
        Ok(next.map(|(index, _)| Lane { index, slots, state, stopwatches: Default::default() }))
    }

    /// Lets the seats run, given how many times in a row that has completed no game.
    fn wait(&self, lanes: &[Lane], idle: u32) {
        if idle < self.pace.patience() {
            return thread::yield_now();
        }
        // The seat that was asked last is likely to be the last to reply.
        let mut seats = lanes.iter().flat_map(|lane| [(lane, 1), (lane, 0)]);
        if let Some((lane, side)) = seats.find(|(lane, side)| lane.state.awaits(*side)) {
            self.server.mailbox(lane.slots[side]).await_reply(lane.state.game(), TICK);
        }
    }

    /// Collects replies and, if that completes the game, asks for the next. Says whether it did.
    fn advance(&mut self, lane: &mut Lane) -> Result<bool> {
        let (game, state) = (lane.state.game(), &mut lane.state);
        for (side, &slot) in lane.slots.iter().enumerate() {
            if !state.awaits(side) {
                continue;
            }
            let mailbox = self.server.mailbox(slot);
            match mailbox.reply_to(game) {
                None => {}
                // Only in game 0 is it sure that the player's code is not the one saying so.
                Some(Reply::Unconfined) if game == 0 => bail!("this kernel does not offer seccomp"),
                Some(Reply::Returned) => state.hold(side, mailbox.returned()),
                Some(Reply::Ready | Reply::Unconfined) => state.hold(side, 0),
                Some(Reply::OutOfMemory) => state.forfeit(side, Fault::OutOfMemory),
                Some(Reply::Overslept) => state.forfeit(side, Fault::SlowThrow),
                Some(Reply::FailedAssertion) => state.forfeit(side, Fault::FailedAssertion),
                Some(Reply::Aborted) => state.forfeit(side, Fault::Signal(libc::SIGABRT)),
                Some(Reply::Unloadable) => state.forfeit(side, Fault::Unloadable),
            }
        }
        if state.awaits(0) || state.awaits(1) {
            return Ok(false);
        }
        if let Some(observer) = self.observer.as_mut().filter(|_| game > 0) {
            observer(state.held());
        }
        let told = state.settle();
        self.games += u32::from(game > 0);
        if game < self.referee.series.games {
            for side in (0..2).filter(|&side| state.is_playing(side)) {
                self.server.mailbox(lane.slots[side]).ask(game + 1, told[side]);
            }
        }
        Ok(true)
    }

    /// Ends a tick: forfeits the seats that have died or overrun, and sets the pace.
    fn inspect(&mut self, lanes: &mut [Lane]) -> Result<()> {
        self.pace.tick(self.games, self.tick.elapsed());
        (self.tick, self.games) = (Instant::now(), 0);
        let health = self.server.inspect()?;
        for lane in lanes {
            let game = lane.state.game();
            for (side, &slot) in lane.slots.iter().enumerate() {
                let (mailbox, stopwatch) = (self.server.mailbox(slot), &mut lane.stopwatches[side]);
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
