//! Playing matches: every seat a process, and the referee between them.
//!
//! A game costs two switches of process at the least, and the rest is overhead. So each job keeps
//! to one core and plays several matches side by side, which share the switch to the referee.

mod match_state;
mod pace;
mod stopwatch;
mod worker;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread;

use anyhow::{Context, Result};

use crate::budget::Forfeit;
use crate::game::{Game, Halves, IllegalValue, Tally};
use crate::os::{self, Cleanup, Clock};
use crate::parallel;
use crate::player::Player;
use crate::settings::Series;
use worker::Worker;

/// More matches side by side than this gain nothing: their seats crowd the processor's caches.
const LANES: usize = os::SLOTS / 2;

/// How a match went for one of its seats.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub tally: Tally,
    /// The legal throws that it made after its rival had forfeited. The tally includes them.
    pub walkovers: Halves,
    pub forfeit: Option<Forfeit>,
    /// The first, if there was one.
    pub illegal: Option<IllegalValue>,
}

impl Score {
    /// How a function's match against itself counts: as the mean of its two seats.
    pub fn mean(self, other: Self) -> Self {
        let forfeits = self.forfeit.into_iter().chain(other.forfeit);
        Self {
            tally: self.tally.mean(other.tally),
            walkovers: self.walkovers.mean(other.walkovers),
            forfeit: forfeits.min_by_key(|forfeit| forfeit.game),
            illegal: self.illegal.into_iter().chain(other.illegal).min(),
        }
    }
}

pub type Pairing<'a> = [&'a Player; 2];

/// Who plays the matches, and on what terms.
#[derive(Clone, Copy)]
pub struct Referee<'a> {
    pub cleanup: &'a Cleanup,
    pub series: Series,
    pub clock: Clock,
    pub jobs: usize,
}

/// The matches that no worker has taken yet.
struct Queue<'a> {
    pairings: &'a [Pairing<'a>],
    next: AtomicUsize,
    abandoned: AtomicBool,
}

impl<'a> Queue<'a> {
    fn new(pairings: &'a [Pairing<'a>]) -> Self {
        Self { pairings, next: AtomicUsize::new(0), abandoned: AtomicBool::new(false) }
    }

    fn take(&self) -> Option<(usize, Pairing<'a>)> {
        let index = self.next.fetch_add(1, Relaxed);
        if self.abandoned.load(Relaxed) {
            return None;
        }
        Some((index, *self.pairings.get(index)?))
    }
}

impl Referee<'_> {
    /// Plays every pairing. `progress` is told of games as they are played.
    pub fn play(
        &self,
        pairings: &[Pairing],
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<[Score; 2]>> {
        let queue = Queue::new(pairings);
        let jobs = self.jobs.min(pairings.len());
        // With cores to spare, the scheduler knows best which are free.
        let pin = jobs >= thread::available_parallelism().map_or(1, usize::from);
        let work = |job| {
            if pin {
                os::pin_to_core(job);
            }
            let lanes = LANES.min(pairings.len() / jobs);
            let played =
                Worker::open(*self, lanes, None).and_then(|worker| worker.play(&queue, progress));
            if played.is_err() {
                queue.abandoned.store(true, Relaxed);
            }
            played
        };
        let workers = parallel::map(&Vec::from_iter(0..jobs), jobs, |&job| work(job));
        let mut scores = vec![[Score::default(); 2]; pairings.len()];
        for worker in workers {
            for (index, score) in worker.context("cannot run the players")? {
                scores[index] = score;
            }
        }
        Ok(scores)
    }

    /// Plays one pairing, and tells `observer` of each of its games in turn.
    pub fn trace(
        &self,
        pairing: Pairing,
        progress: &dyn Fn(u64),
        observer: &mut dyn FnMut(Game),
    ) -> Result<[Score; 2]> {
        let mut unplayed = self.series.games;
        let mut count = |game| {
            unplayed -= 1;
            observer(game);
        };
        let worker = Worker::open(*self, 1, Some(&mut count));
        let played = worker.and_then(|worker| worker.play(&Queue::new(&[pairing]), progress));
        let (_, scores) = played.context("cannot run the players")?[0];
        for _ in 0..unplayed {
            observer(Game { values: [None; 2], forfeits: self.series.forfeits });
        }
        Ok(scores)
    }

    /// The start of a seat's `rand()` stream. It depends on the two players' names alone, so a
    /// match goes the same way whoever else takes part, and whichever of the two is listed first.
    fn stream(&self, pairing: Pairing, side: usize) -> u64 {
        let (own, rival) = (&pairing[side].stream_name, &pairing[1 - side].stream_name);
        let twin = if own == rival { side } else { 0 };
        let text = format!("{}/{own}/{rival}/{twin}/{0}", self.series.seed);
        // FNV-1a, with a fold so that high bits reach low ones. The runtime does the real mixing.
        text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
            let hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
            hash ^ hash >> 32
        })
    }
}
