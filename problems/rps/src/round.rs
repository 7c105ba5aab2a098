//! A round robin: everyone against everyone, itself included.

use std::cmp::Reverse;

use anyhow::Result;

use crate::budget::Forfeit;
use crate::game::{ForfeitRule, Halves, IllegalValue, Tally};
use crate::player::Player;
use crate::referee::{Referee, Score};

/// The results of one round, or the sum of several, by the players' positions in its list.
#[derive(Clone)]
pub struct Round<'a> {
    players: &'a [Player],
    /// Each player's against each rival.
    tallies: Vec<Vec<Tally>>,
    /// How many of those games came after the rival's forfeit.
    walkovers: Vec<Vec<Halves>>,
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
        Self {
            players,
            tallies: vec![vec![Tally::default(); count]; count],
            walkovers: vec![vec![Halves::default(); count]; count],
            forfeits: vec![Vec::new(); count],
            illegal: vec![None; count],
        }
    }

    pub fn play(
        referee: &Referee,
        players: &'a [Player],
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Self> {
        let count = players.len();
        let pairs: Vec<_> = (0..count).flat_map(|a| (a..count).map(move |b| (a, b))).collect();
        let pairings: Vec<_> = pairs.iter().map(|&(a, b)| [&players[a], &players[b]]).collect();
        let scores = referee.play(&pairings, progress)?;

        let seed = referee.series.seed;
        let mut round = Self::empty(players);
        for ((a, b), [first, second]) in pairs.into_iter().zip(scores) {
            if a == b {
                round.record(a, a, first.mean(second), seed);
            } else {
                round.record(a, b, first, seed);
                round.record(b, a, second, seed);
            }
        }
        Ok(round)
    }

    fn record(&mut self, own: usize, rival: usize, score: Score, seed: u64) {
        self.tallies[own][rival] = score.tally;
        self.walkovers[own][rival] = score.walkovers;
        if let Some(forfeit) = score.forfeit {
            self.forfeits[own].push(Forfeited { rival, seed, forfeit });
        }
        self.illegal[own] = earlier(self.illegal[own], score.illegal);
    }

    /// Adds a round of the same players.
    pub fn add(&mut self, other: &Self) {
        for own in 0..self.players.len() {
            for rival in 0..self.players.len() {
                self.tallies[own][rival] = self.tallies[own][rival] + other.tallies[own][rival];
                self.walkovers[own][rival] =
                    self.walkovers[own][rival] + other.walkovers[own][rival];
            }
            self.forfeits[own].extend(&other.forfeits[own]);
            self.illegal[own] = earlier(self.illegal[own], other.illegal[own]);
        }
    }

    /// The round under `rule`, given one that was played under the other. The rule changes no
    /// throw, so no match has to be played again.
    pub fn recount(&self, rule: ForfeitRule) -> Self {
        let mut round = self.clone();
        let walkovers = self.walkovers.iter().flatten();
        for (tally, &walkovers) in round.tallies.iter_mut().flatten().zip(walkovers) {
            *tally = tally.recount(walkovers, rule);
        }
        round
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
