//! What the teacher chooses, on the command line or in the judge format.

use crate::game::ForfeitRule;

pub const MAX_GAMES: u32 = 1_000_000_000;
pub const MAX_SEEDS: u32 = 1000;

/// Which files may play.
#[derive(Clone, Copy, Default)]
pub struct Admission {
    /// Whether a broken rule rejects a file even where no entry reaches it.
    pub is_strict: bool,
    /// Whether a global variable is admitted if it is read-only.
    pub allows_const: bool,
}

/// How each match is played.
#[derive(Clone, Copy)]
pub struct Series {
    pub games: u32,
    pub seed: u64,
    pub forfeits: ForfeitRule,
}

impl Series {
    pub const DEFAULT: Self = Self { games: 1000, seed: 1, forfeits: ForfeitRule::Draw };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    Worst = 1,
    Picked = 2,
}

impl Scheme {
    pub fn from_number(number: &str) -> Option<Self> {
        match number {
            "1" => Some(Self::Worst),
            "2" => Some(Self::Picked),
            _ => None,
        }
    }
}

/// How a tournament is played and graded.
#[derive(Clone, Copy)]
pub struct Terms {
    pub series: Series,
    pub scheme: Scheme,
    /// How many seeds to add up, if `--seeds` was given.
    pub seeds: Option<u32>,
}

impl Terms {
    /// One series for each seed, counting up from the first.
    pub fn each_series(self) -> impl ExactSizeIterator<Item = Series> {
        let first = self.series;
        (0..self.seeds.unwrap_or(1))
            .map(move |step| Series { seed: first.seed.wrapping_add(step.into()), ..first })
    }

    /// The games that two players play against each other over all seeds.
    pub fn games_in_all(self) -> u64 {
        u64::from(self.series.games) * self.each_series().len() as u64
    }
}
