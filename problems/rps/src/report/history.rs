//! What a match's page draws, gathered in constant memory.

use crate::game::{self, Game, Throw};

/// The most points on the chart of the lead.
const SAMPLES: u32 = 1000;

/// How often each throw followed each throw, by their numbers less 1.
pub type Followers = [[u32; 3]; 3];

/// How far the first player is ahead.
pub struct Lead {
    pub after_game: u32,
    pub points: i64,
}

#[derive(Default)]
pub struct History {
    pub games: u32,
    pub leads: Vec<Lead>,
    /// For each side, what it threw after its rival's last throw, and after its own.
    pub after_rivals: [Followers; 2],
    pub after_own: [Followers; 2],
    played: u32,
    lead: i64,
    last: [Option<Throw>; 2],
}

impl History {
    pub fn new(games: u32) -> Self {
        Self { games, leads: vec![Lead { after_game: 0, points: 0 }], ..Self::default() }
    }

    pub fn record(&mut self, game: Game) {
        let [first, second] = game::points(game);
        self.played += 1;
        self.lead += first - second;
        if self.played.is_multiple_of(self.games.div_ceil(SAMPLES)) || self.played == self.games {
            self.leads.push(Lead { after_game: self.played, points: self.lead });
        }
        let throws = game::throws(game);
        for (side, throw) in throws.into_iter().enumerate() {
            let count = |followers: &mut Followers, before: Option<Throw>| {
                if let (Some(before), Some(throw)) = (before, throw) {
                    followers[before as usize - 1][throw as usize - 1] += 1;
                }
            };
            count(&mut self.after_rivals[side], self.last[1 - side]);
            count(&mut self.after_own[side], self.last[side]);
        }
        self.last = throws;
    }
}
