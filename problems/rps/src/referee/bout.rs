//! One match in progress. It holds each throw until the other is made.

use super::Score;
use crate::budget::{Fault, Forfeit};
use crate::game::{self, Throw};

pub struct Bout {
    games: u32,
    /// The game being played. In game 0 the seats only get ready.
    game: u32,
    scores: [Score; 2],
    /// The throws of this game that are in; the inner `None` is an illegal one.
    held: [Option<Option<Throw>>; 2],
}

impl Bout {
    pub fn new(games: u32) -> Self {
        Self { games, game: 0, scores: Default::default(), held: [None; 2] }
    }

    pub fn game(&self) -> u32 {
        self.game
    }

    pub fn is_playing(&self, side: usize) -> bool {
        self.scores[side].forfeit.is_none()
    }

    pub fn awaits(&self, side: usize) -> bool {
        self.is_playing(side) && self.held[side].is_none()
    }

    pub fn hold(&mut self, side: usize, throw: Option<Throw>) {
        self.held[side] = Some(throw);
    }

    /// Makes this throw of the seat's, and all its later ones, illegal.
    pub fn forfeit(&mut self, side: usize, fault: Fault) {
        self.scores[side].forfeit = Some(Forfeit { game: self.game.max(1), fault });
    }

    /// If both throws are in, scores them, moves to the next game and returns what each seat is
    /// told in it.
    pub fn settle(&mut self) -> Option<[Option<Throw>; 2]> {
        if self.awaits(0) || self.awaits(1) {
            return None;
        }
        let [a, b] = std::mem::take(&mut self.held).map(Option::flatten);
        self.game += 1;
        if self.game == 1 {
            return Some([None; 2]);
        }
        self.scores[0].tally.record(a, b);
        self.scores[1].tally.record(b, a);
        Some([Some(game::told(a, b)), Some(game::told(b, a))])
    }

    /// The result, once the last game is settled or nobody is left to play it.
    pub fn result(&self) -> Option<[Score; 2]> {
        let unplayed = self.games + 1 - self.game.max(1);
        (unplayed == 0 || !self.is_playing(0) && !self.is_playing(1)).then(|| {
            self.scores.map(|mut score| {
                score.tally.record_illegal(unplayed);
                score
            })
        })
    }
}
