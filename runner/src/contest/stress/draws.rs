//! Reduces the random draws behind a failing input.
//!
//! Any list of draws stands for some valid input, and a shorter or lower list for a simpler one.
//! So the reducer needs to know nothing of the input's format. It keeps any edit that still fails
//! and that comes earlier by length, then by value; that order has no endless descent.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::ops::Range;

use crate::base::Cancelled;

/// What came of giving draws to the generator.
pub struct Replay<T> {
    /// The draws as the generator took them: cut, padded or lowered to fit.
    pub used: Vec<u64>,
    pub failure: Option<T>,
}

/// Returns the failure of the simplest draws found, if any were simpler than `draws`.
pub fn reduce<T>(
    draws: Vec<u64>,
    replay: impl FnMut(&[u64]) -> Result<Option<Replay<T>>, Cancelled>,
) -> Option<T> {
    let mut reducer = Reducer { best: draws, failure: None, tried: HashMap::new(), replay };
    // If it is cancelled, the best so far stands.
    let _: Result<(), Cancelled> = reducer.run();
    reducer.failure
}

struct Reducer<T, F> {
    best: Vec<u64>,
    failure: Option<T>,
    /// The candidates that were no better, by their hash, and how many draws each used.
    tried: HashMap<u64, usize>,
    replay: F,
}

/// How a candidate compares with the best draws so far.
#[derive(PartialEq)]
enum Trial {
    Better,
    NoBetter { used: usize },
}

impl<T, F: FnMut(&[u64]) -> Result<Option<Replay<T>>, Cancelled>> Reducer<T, F> {
    fn run(&mut self) -> Result<(), Cancelled> {
        loop {
            let before = self.best.clone();
            self.at_each_draw(|reducer, at| Ok(reducer.lower(at)? || reducer.drop_items(at)?))?;
            for width in [8, 4, 2, 1] {
                self.at_each_draw(|reducer, at| reducer.improves(reducer.without(at..at + width)))?;
            }
            self.at_each_draw(Self::lower_with_another)?;
            if self.best == before {
                return Ok(());
            }
        }
    }

    /// Repeats an edit at each position for as long as it helps.
    fn at_each_draw(
        &mut self,
        mut edit: impl FnMut(&mut Self, usize) -> Result<bool, Cancelled>,
    ) -> Result<(), Cancelled> {
        let mut at = 0;
        while at < self.best.len() {
            let has_helped = edit(self, at)?;
            if !has_helped {
                at += 1;
            }
        }
        Ok(())
    }

    /// Tries 0, then half of the draw, three quarters and so on, as a bisection does.
    fn lower(&mut self, at: usize) -> Result<bool, Cancelled> {
        let draw = self.best[at];
        for step in (0..u64::BITS).map(|halvings| draw >> halvings).take_while(|&step| step > 0) {
            if self.improves(with(&self.best, at, draw - step))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A draw is a count if lowering it leaves later draws unused. Lowering alone drops the last
    /// items; deleting as many draws from elsewhere drops the others instead.
    fn drop_items(&mut self, at: usize) -> Result<bool, Cancelled> {
        let (count, length) = (self.best[at], self.best.len());
        for fewer in [0, count / 2, count.saturating_sub(1)].into_iter().filter(|&n| n < count) {
            let Trial::NoBetter { used } = self.attempt(with(&self.best, at, fewer))? else {
                return Ok(true);
            };
            let spare = length.saturating_sub(used);
            if spare == 0 {
                return Ok(false);
            }
            let anywhere = (at + 1..=length - spare).map(|start| start..start + spare);
            // Items may differ in length, so the first ones are also cut at every length.
            let from_the_front = (at + 2..length).map(|end| at + 1..end);
            for gap in anywhere.chain(from_the_front) {
                if self.improves(with(&self.without(gap), at, fewer))? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// For failures that need two values to be equal, or to keep their difference.
    fn lower_with_another(&mut self, at: usize) -> Result<bool, Cancelled> {
        const REACH: usize = 8;
        for other in (at + 1..self.best.len()).take(REACH) {
            let (first, second) = (self.best[at], self.best[other]);
            let most = first.min(second);
            for step in [most, most / 2, most.min(1)].into_iter().filter(|&step| step > 0) {
                let candidate = with(&with(&self.best, at, first - step), other, second - step);
                if self.improves(candidate)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn without(&self, gap: Range<usize>) -> Vec<u64> {
        [&self.best[..gap.start], self.best.get(gap.end..).unwrap_or_default()].concat()
    }

    fn improves(&mut self, candidate: Vec<u64>) -> Result<bool, Cancelled> {
        Ok(self.attempt(candidate)? == Trial::Better)
    }

    fn attempt(&mut self, candidate: Vec<u64>) -> Result<Trial, Cancelled> {
        let hash = self.tried.hasher().hash_one(&candidate);
        if let Some(&used) = self.tried.get(&hash) {
            return Ok(Trial::NoBetter { used });
        }
        let used = match (self.replay)(&candidate)? {
            Some(Replay { used, failure: failure @ Some(_) })
                if (used.len(), &used) < (self.best.len(), &self.best) =>
            {
                self.best = used;
                self.failure = failure;
                return Ok(Trial::Better);
            }
            Some(replay) => replay.used.len(),
            None => candidate.len(),
        };
        self.tried.insert(hash, used);
        Ok(Trial::NoBetter { used })
    }
}

/// `draws` with another value at one position.
fn with(draws: &[u64], at: usize, value: u64) -> Vec<u64> {
    let mut edited = draws.to_vec();
    edited[at] = value;
    edited
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reduces a list of numbers below 1000 that was drawn as its length, then its items.
    fn reduced(list: &[u64], fails: impl Fn(&[u64]) -> bool) -> Vec<u64> {
        assert!(fails(list));
        let replay = |draws: &[u64]| {
            let draw = |at: usize| draws.get(at).map_or(0, |&draw| draw.min(999));
            let used: Vec<_> = (0..=draw(0) as usize).map(draw).collect();
            let failure = fails(&used[1..]).then(|| used[1..].to_vec());
            Ok(Some(Replay { used, failure }))
        };
        reduce([&[list.len() as u64], list].concat(), replay).unwrap()
    }

    #[test]
    fn one_bad_item_is_left_alone_at_its_least_value() {
        let list = [3, 41, 5, 926, 53, 58, 97, 9];
        assert_eq!(reduced(&list, |list| list.iter().any(|&item| item >= 617)), [617]);
    }

    #[test]
    fn items_between_two_that_matter_are_dropped() {
        let fails = |list: &[u64]| list.contains(&7) && list.contains(&500);
        assert_eq!(reduced(&[1, 2, 7, 3, 4, 5, 6, 500, 8], fails), [7, 500]);
    }

    #[test]
    fn equal_items_are_lowered_together() {
        let fails = |list: &[u64]| (0..list.len()).any(|at| list[..at].contains(&list[at]));
        assert_eq!(reduced(&[5, 871, 9, 33, 871, 2], fails), [0, 0]);
    }
}
