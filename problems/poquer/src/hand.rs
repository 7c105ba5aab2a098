//! Hands of five dice, and their order.
//!
//! Sort a hand's groups of equal dice, larger ones first and higher faces first among those of one
//! size. The sizes, compared left to right, then rank the kinds exactly as the statement does:
//!
//! ```text
//! 5  >  4 1  >  3 2  >  3 1 1  >  2 2 1  >  2 1 1 1  >  1 1 1 1 1
//! ```
//!
//! and the faces, compared likewise, rank the hands of one kind. There are only 252 hands, so they
//! are sorted once, and a game costs two table look-ups.

use common::FromWord;

/// From the lowest to the highest.
const FACES: [u8; 6] = *b"NDCQRA";
const DICE: usize = 5;

/// A hand counts its dice of each face in one digit of this base.
const BASE: u32 = DICE as u32 + 1;
/// More than any hand's counts add up to.
const LIMIT: u32 = BASE.pow(FACES.len() as u32);

/// What each byte adds to a hand: 1 in its face's digit, or `LIMIT` if it is no face.
static DIE: [u32; 256] = {
    let mut die = [LIMIT; 256];
    let mut face = 0;
    while face < FACES.len() {
        die[FACES[face] as usize] = BASE.pow(face as u32);
        die[FACES[face].to_ascii_lowercase() as usize] = BASE.pow(face as u32);
        face += 1;
    }
    die
};

/// Five dice in no order: how many show each face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hand(u32);

impl FromWord for Hand {
    const EXPECTED: &'static str = "a hand of five dice, each one of A R Q C D N";

    #[inline]
    fn from_word(word: &[u8]) -> Option<Hand> {
        if word.len() != DICE {
            return None;
        }
        let counts = word.iter().map(|&byte| DIE[usize::from(byte)]).sum();
        (counts < LIMIT).then_some(Hand(counts))
    }

    #[inline]
    fn from_prefix(text: &[u8]) -> Option<(Hand, usize)> {
        Some((Hand::from_word(text.get(..DICE)?)?, DICE))
    }
}

impl Hand {
    /// Every way for `dice` dice to show only the lowest `faces` faces.
    fn all(dice: usize, faces: usize) -> Vec<Hand> {
        if dice == 0 {
            return vec![Hand(0)];
        }
        let with_highest = |face: usize| {
            let rest = Hand::all(dice - 1, face + 1).into_iter();
            rest.map(move |hand| Hand(hand.0 + BASE.pow(face as u32)))
        };
        (0..faces).flat_map(with_highest).collect()
    }

    /// The sizes of the groups and then their faces, in the order in which they are compared.
    fn groups(self) -> (Vec<u32>, Vec<u32>) {
        let size = |face| self.0 / BASE.pow(face) % BASE;
        let faces = 0..FACES.len() as u32;
        let mut groups: Vec<_> = faces.map(|face| (size(face), face)).collect();
        groups.sort_unstable();
        groups.into_iter().rev().unzip()
    }
}

/// Each hand's place among all hands.
pub struct Ranking([u8; LIMIT as usize]);

impl Ranking {
    pub fn new() -> Ranking {
        let mut hands = Hand::all(DICE, FACES.len());
        hands.sort_by_cached_key(|hand| hand.groups());
        let mut places = [0; LIMIT as usize];
        for (hand, place) in hands.into_iter().zip(0..) {
            places[hand.0 as usize] = place;
        }
        Ranking(places)
    }

    /// How many hands `hand` beats.
    pub fn strength(&self, hand: Hand) -> u8 {
        self.0[hand.0 as usize]
    }
}
