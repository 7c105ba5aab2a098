//! Makes a counterexample smaller while it stays valid input and keeps its verdict: first by asking the
//! generator for smaller sizes, then, if it records its random draws, by reducing those.

use std::fs;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::draws::{self, Replay};
use super::{Counterexample, Origin, Search};
use crate::execute::Worker;

/// For each of the two steps. It runs out when the solution or the reference is slow.
const TIME_ALLOWED: Duration = Duration::from_secs(15);
const SEEDS_PER_SIZE: usize = 60;

#[derive(Clone, Copy)]
pub struct Shrinking {
    pub by_draws: bool,
    pub out_of_time: bool,
}

impl Search {
    /// When it is interrupted or out of time, this returns the best so far.
    pub fn shrink(&self, mut found: Counterexample) -> (Counterexample, Shrinking) {
        let sizes_done = self.in_time(|search| search.lower_size(&mut found)).1;
        let (by_draws, draws_done) = self.in_time(|search| search.reduce_draws(&mut found));
        (found, Shrinking { by_draws, out_of_time: !(sizes_done && draws_done) })
    }

    /// Runs a step on a search that is cancelled when the time is up. Says whether it ended before.
    fn in_time<T>(&self, step: impl FnOnce(&Self) -> T) -> (T, bool) {
        let deadline = Instant::now() + TIME_ALLOWED;
        let result = step(&Self { cancel: self.cancel.until(deadline), ..self.clone() });
        (result, Instant::now() < deadline)
    }

    /// Climbs from size 1 in growing steps until one fails, then bisects the last step.
    fn lower_size(&self, found: &mut Counterexample) {
        let (first_seed, verdict) = (found.origin.seed, found.graded.verdict());
        let (mut passing, mut is_climbing) = (0, true);
        while passing + 1 < found.origin.size {
            let middle = passing.midpoint(found.origin.size);
            let size = if is_climbing { middle.min(passing + 1 + passing / 4) } else { middle };
            let origin = |run| Origin { seed: first_seed.wrapping_add(run as u64), size };
            match self.first_failure(SEEDS_PER_SIZE, origin, || ()) {
                Ok(Some(smaller)) if smaller.graded.verdict() == verdict => {
                    (*found, is_climbing) = (smaller, false);
                }
                Ok(_) => passing = size,
                Err(_) => return,
            }
        }
    }

    /// Returns false if the generator does not record its draws.
    fn reduce_draws(&self, found: &mut Counterexample) -> bool {
        let mut worker = Worker::new(self.cancel.clone());
        let (origin, verdict) = (found.origin, found.graded.verdict());
        let Ok((original, _)) = self.replay(origin, None, &mut worker) else { return false };
        let smallest = draws::reduce(original, |candidate| {
            let replayed = self.replay(origin, Some(candidate), &mut worker);
            self.cancel.check()?;
            // A generator that fails on these draws has merely made no input of them.
            let Ok((used, failure)) = replayed else { return Ok(None) };
            let failure = failure.filter(|failure| failure.graded.verdict() == verdict);
            Ok(Some(Replay { used, failure }))
        });
        if let Some(smallest) = smallest {
            *found = smallest;
        }
        true
    }

    /// Makes an attempt, from given draws or else from the seed, and returns the draws it used.
    fn replay(
        &self,
        origin: Origin,
        draws: Option<&[u64]>,
        worker: &mut Worker,
    ) -> Result<(Vec<u64>, Option<Counterexample>)> {
        let record = worker.scratch_file("recorded")?;
        let mut generator = self.generator.clone().with_env("STRESS_RECORD", &record);
        if let Some(draws) = draws {
            let replay = worker.scratch_file("replayed")?;
            fs::write(&replay, draws.iter().map(|draw| format!("{draw}\n")).collect::<String>())?;
            generator = generator.with_env("STRESS_REPLAY", replay);
        }
        let found = self.attempt(&generator, origin, worker);
        let used = fs::read_to_string(record)?;
        Ok((used.split_whitespace().map(str::parse).collect::<Result<_, _>>()?, found))
    }
}
