//! Judging a seat's use of time from samples of its CPU clock.
//!
//! The limits are on CPU time, so a busy machine or a suspended tournament costs a player nothing.

use std::time::Duration;

use crate::budget::{self, Fault};

/// The time between samples, while the referee is running.
pub const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Default)]
pub struct Stopwatch {
    cpu: Duration,
    /// The game at the last sample, with the CPU time and the ticks that its throw has taken.
    game: u32,
    throw_cpu: Duration,
    throw_ticks: u32,
}

impl Stopwatch {
    /// Takes a sample of a seat whose throw for `game` is awaited.
    pub fn sample(&mut self, cpu: Duration, game: u32, games: u32) -> Option<Fault> {
        let spent = cpu.saturating_sub(self.cpu);
        self.cpu = self.cpu.max(cpu);
        if game == self.game {
            self.throw_cpu += spent;
            self.throw_ticks += 1;
        } else {
            // Earlier throws can account for one tick. More means that the referee was held up
            // while this one ran.
            self.throw_cpu = spent.saturating_sub(TICK);
            self.throw_ticks = 0;
            self.game = game;
        }
        // A seat that blocks uses no CPU time, so it is given up after ten times the limit. One that
        // a busy machine only slows down still gets over a hundredth of a core, and is spared.
        let is_stuck = self.throw_ticks * TICK > 10 * budget::THROW_TIME + 100 * self.throw_cpu;
        if self.throw_cpu > budget::THROW_TIME || is_stuck {
            Some(Fault::SlowThrow)
        } else {
            (cpu > budget::match_time(games)).then_some(Fault::OutOfTime)
        }
    }

    /// Takes a sample of a seat that has thrown and is waiting.
    pub fn rest(&mut self, cpu: Duration) {
        self.cpu = self.cpu.max(cpu);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first fault in a 1,000-game match, with its tick, given each tick's CPU ms and game.
    fn first_fault(sample: impl Fn(u32) -> (u32, u32)) -> Option<(u32, Fault)> {
        let mut stopwatch = Stopwatch::default();
        (1..5000).find_map(|tick| {
            let (millis, game) = sample(tick);
            Some((tick, stopwatch.sample(Duration::from_millis(millis.into()), game, 1000)?))
        })
    }

    #[test]
    fn a_throw_is_slow_after_a_second_of_its_own_cpu_time() {
        assert_eq!(first_fault(|tick| (10 * tick, 1)), Some((102, Fault::SlowThrow)));
    }

    #[test]
    fn a_throw_that_gets_a_tenth_of_a_core_has_ten_times_as_long() {
        assert_eq!(first_fault(|tick| (tick, 1)), Some((1002, Fault::SlowThrow)));
    }

    #[test]
    fn a_slow_throw_made_while_the_referee_was_suspended_still_counts() {
        assert_eq!(first_fault(|_| (2000, 7)), Some((1, Fault::SlowThrow)));
    }

    #[test]
    fn a_blocked_seat_is_given_up_after_ten_seconds() {
        assert_eq!(first_fault(|_| (0, 1)), Some((1002, Fault::SlowThrow)));
    }

    #[test]
    fn throws_within_the_limit_add_up_against_the_match_budget() {
        assert_eq!(first_fault(|tick| (10 * tick, 1 + tick / 50)), Some((551, Fault::OutOfTime)));
    }
}
