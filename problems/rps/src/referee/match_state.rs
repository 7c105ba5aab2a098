//! One match in progress. It holds each throw until the other is made.

use super::Score;
use crate::budget::{Fault, Forfeit};
use crate::game::{self, Game, IllegalValue, Throw};

pub struct MatchState {
    games: u32,
    /// The game being played. In game 0 the seats only get ready.
    game: u32,
    scores: [Score; 2],
    /// What each seat has returned in this game.
    held: Game,
    is_playing: [bool; 2],
    is_awaited: [bool; 2],
}

impl MatchState {
    pub fn new(games: u32) -> Self {
        let (scores, both) = (Default::default(), [true; 2]);
        Self { games, game: 0, scores, held: [None; 2], is_playing: both, is_awaited: both }
    }

    pub fn game(&self) -> u32 {
        self.game
    }

    pub fn held(&self) -> Game {
        self.held
    }

    pub fn is_playing(&self, side: usize) -> bool {
        self.is_playing[side]
    }

    pub fn awaits(&self, side: usize) -> bool {
        self.is_awaited[side]
    }

    pub fn hold(&mut self, side: usize, value: i32) {
        (self.held[side], self.is_awaited[side]) = (Some(value), false);
    }

    /// Makes this throw of the seat's, and all its later ones, illegal.
    pub fn forfeit(&mut self, side: usize, fault: Fault) {
        self.scores[side].forfeit = Some(Forfeit { game: self.game.max(1), fault });
        (self.is_playing[side], self.is_awaited[side]) = (false, false);
    }

    /// Once no seat is awaited: scores the game, moves to the next and returns what each seat is
    /// told in it.
    pub fn settle(&mut self) -> [Option<Throw>; 2] {
        let told = if self.game == 0 {
            [None; 2]
        } else {
            let (a, b) = (self.throw(0), self.throw(1));
            self.scores[0].tally.record(a, b);
            self.scores[1].tally.record(b, a);
            [Some(game::told(a, b)), Some(game::told(b, a))]
        };
        (self.game, self.held, self.is_awaited) = (self.game + 1, [None, None], self.is_playing);
        told
    }

    /// The seat's throw, if it is legal. The first value that is not goes on its record.
    fn throw(&mut self, side: usize) -> Option<Throw> {
        let value = self.held[side]?;
        let throw = Throw::from_number(value);
        if throw.is_none() {
            self.scores[side].illegal.get_or_insert(IllegalValue { game: self.game, value });
        }
        throw
    }

    /// Whether the last game is settled, or nobody is left to play it.
    pub fn is_over(&self) -> bool {
        self.game > self.games || !self.is_playing[0] && !self.is_playing[1]
    }

    pub fn unplayed(&self) -> u32 {
        self.games + 1 - self.game.max(1)
    }

    /// The games that are left count as illegal throws.
    pub fn result(&self) -> [Score; 2] {
        self.scores.map(|mut score| {
            score.tally.record_illegal(self.unplayed());
            score
        })
    }
}
