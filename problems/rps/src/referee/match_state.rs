//! One match in progress. It holds each throw until the other is made.

use super::Score;
use crate::budget::{Fault, Forfeit};
use crate::game::{self, ForfeitRule, Game, Halves, IllegalValue, Throw};
use crate::settings::Series;

pub struct MatchState {
    series: Series,
    /// The game being played. In game 0 the seats only get ready.
    game: u32,
    /// Until the match is over, these count a walkover as a draw.
    scores: [Score; 2],
    /// What each seat has returned in this game.
    held: [Option<i32>; 2],
    is_playing: [bool; 2],
    is_awaited: [bool; 2],
}

impl MatchState {
    pub fn new(series: Series) -> Self {
        Self {
            series,
            game: 0,
            scores: [Score::default(); 2],
            held: [None; 2],
            is_playing: [true; 2],
            is_awaited: [true; 2],
        }
    }

    pub fn game(&self) -> u32 {
        self.game
    }

    pub fn held(&self) -> Game {
        Game { values: self.held, forfeits: self.series.forfeits }
    }

    pub fn is_playing(&self, side: usize) -> bool {
        self.is_playing[side]
    }

    pub fn awaits(&self, side: usize) -> bool {
        self.is_awaited[side]
    }

    pub fn hold(&mut self, side: usize, value: i32) {
        self.held[side] = Some(value);
        self.is_awaited[side] = false;
    }

    /// Makes this throw of the seat's, and all its later ones, illegal.
    pub fn forfeit(&mut self, side: usize, fault: Fault) {
        self.scores[side].forfeit = Some(Forfeit { game: self.game.max(1), fault });
        self.is_playing[side] = false;
        self.is_awaited[side] = false;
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
        self.game += 1;
        self.held = [None; 2];
        self.is_awaited = self.is_playing;
        told
    }

    /// The seat's throw, if it is legal. A walkover goes on the seat's record, and so does its
    /// first illegal value.
    fn throw(&mut self, side: usize) -> Option<Throw> {
        let value = self.held[side]?;
        let throw = Throw::from_number(value);
        let score = &mut self.scores[side];
        if throw.is_none() {
            score.illegal.get_or_insert(IllegalValue { game: self.game, value });
        } else if self.held[1 - side].is_none() {
            score.walkovers = score.walkovers + Halves::whole(1);
        }
        throw
    }

    /// Whether the last game is settled, or nobody is left to play it.
    pub fn is_over(&self) -> bool {
        self.game > self.series.games || self.is_playing == [false; 2]
    }

    pub fn unplayed(&self) -> u32 {
        self.series.games + 1 - self.game.max(1)
    }

    /// The games that are left count as illegal throws.
    pub fn result(&self) -> [Score; 2] {
        self.scores.map(|mut score| {
            score.tally.record_illegal(self.unplayed());
            if self.series.forfeits == ForfeitRule::Win {
                score.tally = score.tally.recount(score.walkovers, ForfeitRule::Win);
            }
            score
        })
    }
}
