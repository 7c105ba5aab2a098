//! A round robin: everyone against everyone, itself included.

use anyhow::Result;

use crate::budget::Forfeit;
use crate::game::{Halves, Tally};
use crate::referee::{Player, Referee};

/// A player's place in a round.
pub struct Standing {
    /// Players with equal points share it.
    pub rank: usize,
    pub player: Player,
    pub total: Tally,
    /// Its tally against each player of the round, in the standings' order.
    pub against: Vec<Tally>,
    /// The matches that it forfeited, each with its rival's position in the standings.
    pub forfeits: Vec<(usize, Forfeit)>,
}

impl Standing {
    pub fn points(&self) -> Halves {
        self.total.points()
    }
}

pub fn match_count(players: usize) -> usize {
    players * (players + 1) / 2
}

/// Plays the round and returns its standings: most points first, then by owner and function.
pub fn play(
    referee: &Referee,
    players: &[Player],
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Vec<Standing>> {
    let count = players.len();
    let pairs: Vec<_> = (0..count).flat_map(|a| (a..count).map(move |b| (a, b))).collect();
    let pairings: Vec<_> = pairs.iter().map(|&(a, b)| [&players[a], &players[b]]).collect();
    let mut grid = vec![vec![(Tally::default(), None); count]; count];
    for (&(a, b), [first, second]) in pairs.iter().zip(referee.play(&pairings, progress)?) {
        if a == b {
            let forfeit = first.forfeit.into_iter().chain(second.forfeit).min_by_key(|f| f.game);
            grid[a][a] = (first.tally.mean(second.tally), forfeit);
        } else {
            grid[a][b] = (first.tally, first.forfeit);
            grid[b][a] = (second.tally, second.forfeit);
        }
    }

    let totals: Vec<Tally> = grid.iter().map(|row| row.iter().map(|cell| cell.0).sum()).collect();
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by_key(|&index| {
        let Player { owner, function, .. } = &players[index];
        (std::cmp::Reverse(totals[index].points()), owner.is_none(), owner, function)
    });
    let standing = |&index: &usize| {
        let row = || order.iter().map(|&rival| grid[index][rival]);
        Standing {
            rank: 1 + totals.iter().filter(|other| other.points() > totals[index].points()).count(),
            player: players[index].clone(),
            total: totals[index],
            against: row().map(|(tally, _)| tally).collect(),
            forfeits: row()
                .enumerate()
                .filter_map(|(rival, (_, forfeit))| Some((rival, forfeit?)))
                .collect(),
        }
    };
    Ok(order.iter().map(standing).collect())
}
