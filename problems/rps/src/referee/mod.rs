//! Playing matches: every seat a process, and the referee between them.
//!
//! A game costs two switches of process at the least, and the rest is overhead. So each job keeps
//! to one core and plays several matches side by side, which share the switch to the referee.

mod bout;
mod pace;
mod table;
mod watch;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread;

use anyhow::{Context, Result};

use crate::budget::Forfeit;
use crate::game::Tally;
use crate::os::{self, Janitor, Program};
use table::Table;

/// More matches side by side than this gain nothing: their seats crowd the processor's caches.
const LANES: usize = 3;

/// A function in a tournament.
#[derive(Clone, Debug)]
pub struct Player {
    /// `None` for the house.
    pub owner: Option<String>,
    pub function: String,
    pub program: Program,
}

/// How a match went for one of its seats.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub tally: Tally,
    pub forfeit: Option<Forfeit>,
}

pub type Pairing<'a> = [&'a Player; 2];

/// Who plays the matches, and on what terms.
#[derive(Clone, Copy)]
pub struct Referee<'a> {
    pub janitor: &'a Janitor,
    pub games: u32,
    pub seed: u64,
    pub jobs: usize,
}

/// The matches that no table has taken yet.
struct Queue<'a> {
    pairings: &'a [Pairing<'a>],
    next: AtomicUsize,
    abandoned: AtomicBool,
}

impl<'a> Queue<'a> {
    fn take(&self) -> Option<(usize, Pairing<'a>)> {
        let index = self.next.fetch_add(1, Relaxed);
        self.pairings.get(index).filter(|_| !self.abandoned.load(Relaxed)).map(|&p| (index, p))
    }
}

impl Referee<'_> {
    /// Plays every pairing. `progress` is told of games as they are played.
    pub fn play(
        &self,
        pairings: &[Pairing],
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<[Score; 2]>> {
        let queue =
            Queue { pairings, next: AtomicUsize::new(0), abandoned: AtomicBool::new(false) };
        let jobs = self.jobs.min(pairings.len());
        // With cores to spare, the scheduler knows best which are free.
        let pin = jobs >= thread::available_parallelism().map_or(1, usize::from);
        let work = |job| {
            if pin {
                os::pin_to_core(job);
            }
            let lanes = LANES.min(pairings.len() / jobs);
            let played = Table::open(*self, lanes).and_then(|table| table.play(&queue, progress));
            played.inspect_err(|_| queue.abandoned.store(true, Relaxed))
        };
        let tables = crate::parallel::map(&(0..jobs).collect::<Vec<_>>(), jobs, |&job| work(job));
        let mut scores = vec![Default::default(); pairings.len()];
        for table in tables {
            for (index, score) in table.context("cannot run the players")? {
                scores[index] = score;
            }
        }
        Ok(scores)
    }

    /// The start of a seat's `rand()` stream. It depends on the two players' names alone, so a
    /// match goes the same way whoever else takes part, and whichever of the two is listed first.
    fn stream(&self, pairing: Pairing, side: usize) -> u64 {
        let name = |player: &Player| {
            format!("{}/{}", player.owner.as_deref().unwrap_or(""), player.function)
        };
        let (own, rival) = (name(pairing[side]), name(pairing[1 - side]));
        let twin = if own == rival { side } else { 0 };
        let text = format!("{}/{own}/{rival}/{twin}/{0}", self.seed);
        // FNV-1a, with a fold so that high bits reach low ones. The runtime does the real mixing.
        text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
            let hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
            hash ^ hash >> 32
        })
    }
}
