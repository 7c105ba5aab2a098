//! The rules of one game, and the tally of many.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;

use crate::language::{Message, message};

/// A legal throw, numbered as the assignment numbers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Throw {
    Rock = 1,
    Paper = 2,
    Scissors = 3,
}

impl Throw {
    /// The throw that a player's return value stands for, if it is legal.
    pub fn from_number(number: i32) -> Option<Self> {
        match number {
            1 => Some(Self::Rock),
            2 => Some(Self::Paper),
            3 => Some(Self::Scissors),
            _ => None,
        }
    }

    fn beats(self, other: Self) -> bool {
        use Throw::{Paper, Rock, Scissors};
        matches!((self, other), (Paper, Rock) | (Scissors, Paper) | (Rock, Scissors))
    }
}

/// What a walkover counts as. That is a legal throw against a seat that has forfeited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForfeitRule {
    Draw,
    Win,
}

impl ForfeitRule {
    /// As `--forfeits` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Draw => "draw",
            Self::Win => "win",
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Draw => Self::Win,
            Self::Win => Self::Draw,
        }
    }

    pub fn describe(self) -> Message {
        match self {
            Self::Draw => message!(
                "If a function forfeits a match, each remaining game is a draw for its rival.",
                "Si una función abandona un partido, su contrincante empata los juegos que faltan."
            ),
            Self::Win => message!(
                "If a function forfeits a match, each remaining game is a win for its rival.",
                "Si una función abandona un partido, su contrincante gana los juegos que faltan."
            ),
        }
    }
}

/// One game, as a match's observer sees it.
#[derive(Clone, Copy)]
pub struct Game {
    /// What each seat returned. A seat that has forfeited returns nothing.
    pub values: [Option<i32>; 2],
    pub forfeits: ForfeitRule,
}

/// `None` is an illegal throw.
pub fn throws(game: Game) -> [Option<Throw>; 2] {
    game.values.map(|value| Throw::from_number(value?))
}

pub fn points(game: Game) -> [i64; 2] {
    let throws = throws(game);
    [0, 1].map(|own| {
        let rival = 1 - own;
        let mut tally = Tally::default();
        tally.record(throws[own], throws[rival]);
        let is_walkover = throws[own].is_some() && game.values[rival].is_none();
        if is_walkover && game.forfeits == ForfeitRule::Win {
            tally = tally.recount(Halves::whole(1), ForfeitRule::Win);
        }
        tally.points().halves() / 2
    })
}

/// A returned value that is no throw, and its game, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct IllegalValue {
    pub game: u32,
    pub value: i32,
}

/// What a player is told of a game: its rival's throw, else its own, else rock.
pub fn told(own: Option<Throw>, rival: Option<Throw>) -> Throw {
    rival.or(own).unwrap_or(Throw::Rock)
}

/// A count or a score. It is kept in halves because a self-match counts as the mean of two seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Halves(i64);

impl Halves {
    pub fn whole(count: i64) -> Self {
        Self(2 * count)
    }

    pub fn halves(self) -> i64 {
        self.0
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / 2.0
    }

    /// The mean of two whole counts.
    pub fn mean(self, other: Self) -> Self {
        Self(self.0.midpoint(other.0))
    }
}

impl Add for Halves {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl fmt::Display for Halves {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

/// How one player's games ended. A legal throw against an illegal one is a draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: Halves,
    pub draws: Halves,
    pub losses: Halves,
    pub illegal: Halves,
}

impl Tally {
    /// Counts one game. `None` is an illegal throw.
    pub fn record(&mut self, own: Option<Throw>, rival: Option<Throw>) {
        let count = match (own, rival) {
            (None, _) => &mut self.illegal,
            (Some(own), Some(rival)) if own.beats(rival) => &mut self.wins,
            (Some(own), Some(rival)) if rival.beats(own) => &mut self.losses,
            _ => &mut self.draws,
        };
        count.0 += 2;
    }

    /// Counts games that nobody was left to play.
    pub fn record_illegal(&mut self, games: u32) {
        self.illegal.0 += 2 * i64::from(games);
    }

    /// The tally under `rule`, given one that counts its `walkovers` under the other rule.
    pub fn recount(self, walkovers: Halves, rule: ForfeitRule) -> Self {
        let more_wins = match rule {
            ForfeitRule::Win => walkovers.0,
            ForfeitRule::Draw => -walkovers.0,
        };
        let wins = Halves(self.wins.0 + more_wins);
        let draws = Halves(self.draws.0 - more_wins);
        Self { wins, draws, ..self }
    }

    pub fn points(self) -> Halves {
        Halves(3 * self.wins.0 + self.draws.0 - self.illegal.0)
    }

    /// The variance of the points, were the games independent draws with these frequencies.
    pub fn variance(self) -> f64 {
        let [wins, draws, losses, illegal] =
            [self.wins, self.draws, self.losses, self.illegal].map(Halves::to_f64);
        let games = wins + draws + losses + illegal;
        (9.0 * wins + draws + illegal - self.points().to_f64().powi(2) / games).max(0.0)
    }

    /// The mean of two tallies of whole games.
    pub fn mean(self, other: Self) -> Self {
        self.combine(other, Halves::mean)
    }

    fn combine(self, other: Self, both: fn(Halves, Halves) -> Halves) -> Self {
        Self {
            wins: both(self.wins, other.wins),
            draws: both(self.draws, other.draws),
            losses: both(self.losses, other.losses),
            illegal: both(self.illegal, other.illegal),
        }
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, Halves::add)
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), Self::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one_game(own: i32, rival: i32) -> Tally {
        let mut tally = Tally::default();
        tally.record(Throw::from_number(own), Throw::from_number(rival));
        tally
    }

    #[test]
    fn every_pair_of_throws_scores_and_tells_as_the_rules_say() {
        // A row is the player's value and a column the rival's; 0 is illegal.
        let points = [[-1, -1, -1, -1], [1, 1, 0, 3], [1, 3, 1, 0], [1, 0, 3, 1]];
        let news = [[1, 1, 2, 3], [1, 1, 2, 3], [2, 1, 2, 3], [3, 1, 2, 3]];
        for own in 0..4 {
            for rival in 0..4 {
                let (row, column) = (own as usize, rival as usize);
                assert_eq!(one_game(own, rival).points(), Halves::whole(points[row][column]));
                let heard = told(Throw::from_number(own), Throw::from_number(rival));
                assert_eq!(heard as i32, news[row][column]);
            }
        }
    }

    #[test]
    fn the_mean_of_two_seats_keeps_its_half() {
        assert_eq!(one_game(2, 1).mean(one_game(1, 2)).points().to_string(), "1.5");
        assert_eq!(one_game(0, 1).mean(one_game(1, 2)).points().to_string(), "-0.5");
    }
}
