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
        let deadline = Instant::now() + TIME_ALLOWED;
        self.until(deadline).lower_size(&mut found);
        let mut out_of_time = Instant::now() >= deadline;

        let deadline = Instant::now() + TIME_ALLOWED;
        let by_draws = self.until(deadline).reduce_draws(&mut found);
        out_of_time |= Instant::now() >= deadline;
        (found, Shrinking { by_draws, out_of_time })
    }

    /// The same search, which is cancelled at `deadline`.
    fn until(&self, deadline: Instant) -> Self {
        Self { cancel: self.cancel.until(deadline), ..self.clone() }
    }

    /// Climbs from size 1 in growing steps until one fails, then bisects the last step.
    fn lower_size(&self, found: &mut Counterexample) {
        let (first_seed, verdict) = (found.origin.seed, found.graded.verdict());
        // The largest size at which no seed has failed.
        let mut passing = 0;
        let mut is_climbing = true;
        while passing + 1 < found.origin.size {
            let middle = passing.midpoint(found.origin.size);
            let size = if is_climbing { middle.min(passing + 1 + passing / 4) } else { middle };
            let origin = |run| Origin { seed: first_seed.wrapping_add(run as u64), size };
            match self.first_failure(SEEDS_PER_SIZE, origin, |_| ()) {
                Ok(Some(smaller)) if smaller.graded.verdict() == verdict => {
                    *found = smaller;
                    is_climbing = false;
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
        let Ok(original) = self.replay(origin, None, &mut worker) else { return false };
        let smallest = draws::reduce(original.used, |candidate| {
            let replayed = self.replay(origin, Some(candidate), &mut worker);
            self.cancel.check()?;
            // A generator that fails on these draws has merely made no input of them.
            let Ok(Replay { used, failure }) = replayed else { return Ok(None) };
            let failure = failure.filter(|failure| failure.graded.verdict() == verdict);
            Ok(Some(Replay { used, failure }))
        });
        if let Some(smallest) = smallest {
            *found = smallest;
        }
        true
    }

    /// Makes an attempt, from given draws or else from the seed.
    fn replay(
        &self,
        origin: Origin,
        draws: Option<&[u64]>,
        worker: &mut Worker,
    ) -> Result<Replay<Counterexample>> {
        let record = worker.scratch_file("recorded")?;
        let mut generator = self.generator.clone().with_env("STRESS_RECORD", &record);
        if let Some(draws) = draws {
            let replay = worker.scratch_file("replayed")?;
            fs::write(&replay, draws.iter().map(|draw| format!("{draw}\n")).collect::<String>())?;
            generator = generator.with_env("STRESS_REPLAY", replay);
        }
        let failure = self.attempt(&generator, origin, worker).failure;
        let recorded = fs::read_to_string(record)?;
        let used = recorded.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        Ok(Replay { used, failure })
    }
}
