//! Choosing how a worker's processes wait for each other.
//!
//! Yielding the core is the cheapest way to hand over, until another program wants that core:
//! then each yield gives it a whole time slice, and sleeping is hundreds of times faster. So a
//! worker yields while that goes well, and otherwise sleeps for longer and longer spells.

use std::time::Duration;

/// How often a process yields in a row before it sleeps, while yielding goes well.
const PATIENCE: u32 = 30;
/// At a slower pace than this, sleeping would cost little or nothing more.
const SLOW_GAME: Duration = Duration::from_micros(20);
const LONGEST_SPELL: u32 = 64;

#[derive(Default)]
pub struct Pace {
    /// In ticks: the length of the last spell of sleeping, and what is left of this one.
    spell: u32,
    left: u32,
}

impl Pace {
    pub fn patience(&self) -> u32 {
        if self.left == 0 { PATIENCE } else { 0 }
    }

    /// Learns that a tick lasted `elapsed` and saw `games` played.
    pub fn tick(&mut self, games: u32, elapsed: Duration) {
        if self.left > 0 {
            self.left -= 1;
        } else if elapsed > games * SLOW_GAME {
            self.spell = (2 * self.spell).clamp(1, LONGEST_SPELL);
            self.left = self.spell;
        } else {
            self.spell = 0;
        }
    }
}
