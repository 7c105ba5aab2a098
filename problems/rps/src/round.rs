//! A round robin: everyone against everyone, itself included.

use std::cmp::Reverse;

use anyhow::Result;

use crate::budget::Forfeit;
use crate::game::{Halves, IllegalValue, Tally};
use crate::player::Player;
use crate::referee::Referee;

/// The results of one round, or the sum of several, by the players' positions in its list.
pub struct Round<'a> {
    players: &'a [Player],
    tallies: Vec<Vec<Tally>>,
    forfeits: Vec<Vec<Forfeited>>,
    /// Each player's earliest illegal value in any match.
    pub illegal: Vec<Option<IllegalValue>>,
}

/// A match that a player forfeited.
#[derive(Clone, Copy)]
pub struct Forfeited {
    /// A position among the same players, or standings, as its own.
    pub rival: usize,
    pub seed: u64,
    pub forfeit: Forfeit,
}

/// A player's place in a round.
pub struct Standing {
    /// Players with equal points share it.
    pub rank: usize,
    /// Its position in the round's list of players.
    pub index: usize,
    pub player: Player,
    pub total: Tally,
    /// Its tally against each player, in the standings' order.
    pub against: Vec<Tally>,
    pub forfeits: Vec<Forfeited>,
}

impl Standing {
    pub fn points(&self) -> Halves {
        self.total.points()
    }
}

pub fn match_count(players: usize) -> usize {
    players * (players + 1) / 2
}

impl<'a> Round<'a> {
    pub fn empty(players: &'a [Player]) -> Self {
        let count = players.len();
        let tallies = vec![vec![Tally::default(); count]; count];
        Self { players, tallies, forfeits: vec![Vec::new(); count], illegal: vec![None; count] }
    }

    pub fn play(
        referee: &Referee,
        players: &'a [Player],
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Self> {
        let (count, seed) = (players.len(), referee.series.seed);
        let pairs: Vec<_> = (0..count).flat_map(|a| (a..count).map(move |b| (a, b))).collect();
        let pairings: Vec<_> = pairs.iter().map(|&(a, b)| [&players[a], &players[b]]).collect();
        let mut round = Self::empty(players);
        for (&(a, b), [mut first, second]) in pairs.iter().zip(referee.play(&pairings, progress)?) {
            if a == b {
                first.tally = first.tally.mean(second.tally);
                first.forfeit =
                    first.forfeit.into_iter().chain(second.forfeit).min_by_key(|f| f.game);
                first.illegal = earlier(first.illegal, second.illegal);
            }
            for (own, rival, score) in
                [(a, b, first), (b, a, second)].into_iter().take(1 + usize::from(a != b))
            {
                round.tallies[own][rival] = score.tally;
                round.forfeits[own].extend(score.forfeit.map(|forfeit| Forfeited {
                    rival,
                    seed,
                    forfeit,
                }));
                round.illegal[own] = earlier(round.illegal[own], score.illegal);
            }
        }
        Ok(round)
    }

    /// Adds a round of the same players.
    pub fn add(&mut self, other: &Self) {
        for own in 0..self.players.len() {
            for (sum, &tally) in self.tallies[own].iter_mut().zip(&other.tallies[own]) {
                *sum = *sum + tally;
            }
            self.forfeits[own].extend(&other.forfeits[own]);
            self.illegal[own] = earlier(self.illegal[own], other.illegal[own]);
        }
    }

    pub fn standings(&self) -> Vec<Standing> {
        self.standings_among((0..self.players.len()).collect())
    }

    /// The standings had only `field` played: most points first, then by owner and function.
    ///
    /// A match goes the same way whoever else takes part, so none has to be played again.
    pub fn standings_among(&self, field: Vec<usize>) -> Vec<Standing> {
        let total = |own: usize| field.iter().map(|&rival| self.tallies[own][rival]).sum();
        let mut order: Vec<(usize, Tally)> = field.iter().map(|&own| (own, total(own))).collect();
        order.sort_by_key(|&(own, total)| {
            let Player { owner, function, .. } = &self.players[own];
            (Reverse(total.points()), owner.is_none(), owner, function)
        });
        let standing = |&(index, total): &(usize, Tally)| {
            let among = |forfeited: &Forfeited| {
                let rival = order.iter().position(|&(rival, _)| rival == forfeited.rival)?;
                Some(Forfeited { rival, ..*forfeited })
            };
            let mut forfeits: Vec<_> = self.forfeits[index].iter().filter_map(among).collect();
            forfeits.sort_by_key(|forfeited| forfeited.rival);
            Standing {
                rank: 1 + order.partition_point(|(_, other)| other.points() > total.points()),
                index,
                player: self.players[index].clone(),
                total,
                against: order.iter().map(|&(rival, _)| self.tallies[index][rival]).collect(),
                forfeits,
            }
        };
        order.iter().map(standing).collect()
    }
}

fn earlier(a: Option<IllegalValue>, b: Option<IllegalValue>) -> Option<IllegalValue> {
    a.into_iter().chain(b).min()
}
