//! One job's matches, played side by side.

use std::thread;
use std::time::Instant;

use anyhow::{Result, bail};

use super::bout::Bout;
use super::pace::Pace;
use super::watch::{TICK, Watch};
use super::{Queue, Referee, Score};
use crate::budget::Fault;
use crate::os::{Health, Reply, Usher};

/// A match and the two slots in which its seats run.
struct Lane {
    index: usize,
    slots: [usize; 2],
    bout: Bout,
    watches: [Watch; 2],
}

pub struct Table<'a> {
    referee: Referee<'a>,
    usher: Usher<'a>,
    width: usize,
    pace: Pace,
    /// The start of this tick, and the games played in it.
    tick: Instant,
    games: u32,
}

impl<'a> Table<'a> {
    pub fn open(referee: Referee<'a>, width: usize) -> Result<Self> {
        let usher = Usher::start(referee.janitor, 2 * width)?;
        Ok(Self { referee, usher, width, pace: Pace::default(), tick: Instant::now(), games: 0 })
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
                if let Some(scores) = lane.bout.result() {
                    progress((self.referee.games + 1 - lane.bout.game()).into());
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
            self.usher.replace(slot, next.map(|(_, pairing)| &pairing[side].program))?;
            if let Some((_, pairing)) = next {
                self.usher.mailbox(slot).set_seed(self.referee.stream(pairing, side));
                self.usher.mailbox(slot).set_patience(self.pace.patience());
            }
        }
        let bout = Bout::new(self.referee.games);
        Ok(next.map(|(index, _)| Lane { index, slots, bout, watches: Default::default() }))
    }

    /// Lets the seats run, given how many times in a row that has completed no game.
    fn wait(&self, lanes: &[Lane], idle: u32) {
        if idle < self.pace.patience() {
            return thread::yield_now();
        }
        // The seat that was asked last is likely to be the last to reply.
        let mut seats = lanes.iter().flat_map(|lane| [(lane, 1), (lane, 0)]);
        if let Some((lane, side)) = seats.find(|(lane, side)| lane.bout.awaits(*side)) {
            self.usher.mailbox(lane.slots[side]).await_reply(lane.bout.game(), TICK);
        }
    }

    /// Collects replies and, if that completes the game, asks for the next. Says whether it did.
    fn advance(&mut self, lane: &mut Lane) -> Result<bool> {
        let (game, bout) = (lane.bout.game(), &mut lane.bout);
        for (side, &slot) in lane.slots.iter().enumerate() {
            if !bout.awaits(side) {
                continue;
            }
            match self.usher.mailbox(slot).reply_to(game) {
                None => {}
                // Only in game 0 is it sure that the player's code is not the one saying so.
                Some(Reply::Unconfined) if game == 0 => bail!("this kernel does not offer seccomp"),
                Some(Reply::Throw(throw)) => bout.hold(side, throw),
                Some(Reply::Ready | Reply::Unconfined) => bout.hold(side, None),
                Some(Reply::OutOfMemory) => bout.forfeit(side, Fault::OutOfMemory),
                Some(Reply::Overslept) => bout.forfeit(side, Fault::SlowThrow),
                Some(Reply::FailedAssertion) => bout.forfeit(side, Fault::FailedAssertion),
                Some(Reply::Aborted) => bout.forfeit(side, Fault::Signal(libc::SIGABRT)),
                Some(Reply::Unloadable) => bout.forfeit(side, Fault::Unloadable),
            }
        }
        let Some(told) = bout.settle() else {
            return Ok(false);
        };
        self.games += u32::from(game > 0);
        if game < self.referee.games {
            for side in (0..2).filter(|&side| bout.is_playing(side)) {
                self.usher.mailbox(lane.slots[side]).ask(game + 1, told[side]);
            }
        }
        Ok(true)
    }

    /// Ends a tick: forfeits the seats that have died or overrun, and sets the pace.
    fn inspect(&mut self, lanes: &mut [Lane]) -> Result<()> {
        self.pace.tick(self.games, self.tick.elapsed());
        (self.tick, self.games) = (Instant::now(), 0);
        let health = self.usher.inspect()?;
        for lane in lanes {
            let game = lane.bout.game();
            for (side, &slot) in lane.slots.iter().enumerate() {
                let (mailbox, watch) = (self.usher.mailbox(slot), &mut lane.watches[side]);
                mailbox.set_patience(self.pace.patience());
                let fault = match (health[slot], lane.bout.awaits(side)) {
                    (Health::Running { cpu }, true) => watch.sample(cpu, game, self.referee.games),
                    (Health::Running { cpu }, false) => {
                        watch.rest(cpu);
                        None
                    }
                    // A seat's last word says more than the way it ended.
                    _ if mailbox.reply_to(game).is_some() => None,
                    (Health::Exited(status), true) => Some(Fault::Exit(status)),
                    (Health::Killed(signal), true) => Some(Fault::Signal(signal)),
                    _ => None,
                };
                if let Some(fault) = fault {
                    lane.bout.forfeit(side, fault);
                    self.usher.replace(slot, None)?;
                }
            }
        }
        Ok(())
    }
}
