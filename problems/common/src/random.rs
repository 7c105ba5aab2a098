//! Random cases that `runner stress` can shrink.
//!
//! Every choice comes down to one *draw*: an offset from the simplest option, such as 0 or a
//! list's first item. The runner shrinks a failing case by deleting and lowering its draws and
//! replaying them, so each candidate is still an input that the generator could have printed. That
//! works best when a generator draws a count and then the items, and never draws until it is lucky.
//!
//! ```no_run
//! common::random::generate(|random, size, output| {
//!     let count = random.range(1..=size);
//!     output.line(count)?;
//!     output.words((0..count).map(|_| random.range(-1000..=1000)))
//! });
//! ```

use std::convert::{TryFrom, TryInto};
use std::ops::{Bound, RangeBounds};
use std::path::Path;
use std::{env, fs, iter, vec};

use crate::error::{Error, Result};
use crate::input::Input;
use crate::output::Output;
use crate::program::exit_on_error;

/// The `main` of a generator, which is called as `GENERATOR SEED SIZE` and prints one input.
///
/// `write_case` is given the random source and the size, which is at least 1. If `STRESS_REPLAY`
/// names a file, its numbers are the draws, and the seed is not used. If `STRESS_RECORD` names a
/// file, the draws are written there, one a line.
pub fn generate(write_case: impl FnOnce(&mut Random, usize, &mut Output) -> Result<()>) {
    exit_on_error(seed_and_size().and_then(|(seed, size)| {
        let mut random = match env::var_os("STRESS_REPLAY") {
            Some(path) => Random::replay(read_draws(path.as_ref())?),
            None => Random::new(seed),
        };
        let record = env::var_os("STRESS_RECORD");
        random.record = record.as_ref().map(|_| String::new());
        let mut output = Output::stdout();
        write_case(&mut random, size, &mut output)?;
        if let (Some(path), Some(draws)) = (record, random.record) {
            fs::write(&path, draws).map_err(|e| Error::io("write", &path.to_string_lossy(), e))?;
        }
        output.flush()
    }));
}

fn seed_and_size() -> Result<(u64, usize)> {
    let arguments = env::args_os().skip(1);
    let numbers: Vec<Option<u64>> = arguments.map(|text| text.to_str()?.parse().ok()).collect();
    match numbers[..] {
        [Some(seed), Some(size)] => Ok((seed, size.max(1).try_into().unwrap_or(usize::MAX))),
        _ => Err(Error::Invalid(
            "expected two arguments, SEED and SIZE, each a whole number from 0 up".to_owned(),
        )),
    }
}

fn read_draws(path: &Path) -> Result<Vec<u64>> {
    let name = path.to_string_lossy();
    let file = fs::File::open(path).map_err(|cause| Error::io("read", &name, cause))?;
    let mut input = Input::new(file).named(&name);
    iter::from_fn(|| input.try_read().transpose()).collect()
}

/// A source of random choices. A seed gives the same choices on every machine.
pub struct Random {
    source: Source,
    /// The draws so far, one a line, if they are wanted.
    record: Option<String>,
}

enum Source {
    Seeded(u64),
    Replayed(vec::IntoIter<u64>),
}

impl Random {
    /// The choices that `seed` stands for.
    pub fn new(seed: u64) -> Random {
        Random { source: Source::Seeded(seed), record: None }
    }

    /// The choices that `draws` make. One that is too high is lowered to fit; missing ones are 0.
    pub fn replay(draws: Vec<u64>) -> Random {
        Random { source: Source::Replayed(draws.into_iter()), record: None }
    }

    /// An integer in `a..b` or `a..=b`, which shrinks towards the one that is nearest to 0.
    ///
    /// # Panics
    ///
    /// If the range is empty, lacks an end, or holds more than 2⁶⁴ values.
    #[track_caller]
    pub fn range<T>(&mut self, range: impl RangeBounds<T>) -> T
    where
        T: Copy + TryFrom<i128> + TryInto<i128>,
    {
        self.try_range(range)
            .expect("a random range needs both of its ends, and from 1 to 2^64 values")
    }

    fn try_range<T>(&mut self, range: impl RangeBounds<T>) -> Option<T>
    where
        T: Copy + TryFrom<i128> + TryInto<i128>,
    {
        let wide = |end: &T| (*end).try_into().ok();
        let (low, high): (i128, i128) = match (range.start_bound(), range.end_bound()) {
            (Bound::Included(low), Bound::Included(high)) => (wide(low)?, wide(high)?),
            (Bound::Included(low), Bound::Excluded(end)) => {
                (wide(low)?, wide(end)?.checked_sub(1)?)
            }
            _ => return None,
        };
        let max = u64::try_from(high.checked_sub(low)?).ok()?;
        // Draws count up from the simplest value to `high`, and then down from it to `low`.
        let (simplest, offset) = (0.clamp(low, high), i128::from(self.draw(max)));
        T::try_from(if offset <= high - simplest { simplest + offset } else { high - offset }).ok()
    }

    /// A number from `low` to `high`, which shrinks towards `low`.
    pub fn float(&mut self, low: f64, high: f64) -> f64 {
        const STEPS: u64 = 1 << f64::MANTISSA_DIGITS;
        let fraction = self.draw(STEPS) as f64 / STEPS as f64;
        (low + (high - low) * fraction).min(high)
    }

    /// True once in `times` on average. It shrinks towards false.
    #[track_caller]
    pub fn one_in(&mut self, times: u64) -> bool {
        self.range(1..=times) == times
    }

    /// One of `items`, which must not be empty. It shrinks towards the first.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.range(0..items.len())].clone()
    }

    /// Puts `items` in a random order, which shrinks towards the order that they are in.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for place in 0..items.len().saturating_sub(1) {
            items.swap(place, self.range(place..items.len()));
        }
    }

    /// An offset in `0..=max`.
    fn draw(&mut self, max: u64) -> u64 {
        let offset = match &mut self.source {
            Source::Seeded(state) => uniform(state, max),
            Source::Replayed(draws) => draws.next().unwrap_or(0).min(max),
        };
        if let Some(record) = &mut self.record {
            *record += &format!("{offset}\n");
        }
        offset
    }
}

/// Keeps only as many random bits as `max` has, and tries again above it, so there is no bias.
fn uniform(state: &mut u64, max: u64) -> u64 {
    loop {
        let value = split_mix(state).checked_shr(max.leading_zeros()).unwrap_or(0);
        if value <= max {
            return value;
        }
    }
}

/// SplitMix64, by Steele, Lea and Flood. Neighbouring seeds give unrelated sequences.
fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let bits = (*state ^ (*state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}
