//! What the teacher chooses, on the command line or in the judge format.

use clap::{Args, ValueEnum, value_parser};

pub const MAX_GAMES: u32 = 1_000_000_000;

#[derive(Args, Clone, Copy)]
pub struct Series {
    /// Games in a match
    #[arg(long, value_name = "N", default_value_t = Series::DEFAULT.games)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_GAMES)))]
    pub games: u32,
    /// What every player's rand() is derived from
    #[arg(long, value_name = "S", default_value_t = Series::DEFAULT.seed)]
    pub seed: u64,
}

impl Series {
    pub const DEFAULT: Self = Self { games: 1000, seed: 1 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Scheme {
    /// The top function's owner gets 10; the others are graded by their worst function
    #[value(name = "1")]
    Worst = 1,
    /// Each student's pick plays a second tournament, which sets the grades
    #[value(name = "2")]
    Picked = 2,
}
