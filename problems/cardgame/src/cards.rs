//! A set of cards.

/// One bit a card, so that millions of them, met in any order, still fit the processor's cache.
#[derive(Clone)]
pub struct Cards(Vec<u64>);

impl Cards {
    /// An empty set with room for the cards up to `top`.
    pub fn up_to(top: usize) -> Cards {
        Cards(vec![0; top / 64 + 1])
    }

    pub fn contains(&self, card: usize) -> bool {
        self.0[card / 64] & (1 << (card % 64)) != 0
    }

    /// Adds `card`, and tells whether it is new.
    pub fn insert(&mut self, card: usize) -> bool {
        let new = !self.contains(card);
        self.0[card / 64] |= 1 << (card % 64);
        new
    }

    pub fn without(&self, other: &Cards) -> Cards {
        let pairs = self.0.iter().zip(&other.0);
        Cards(pairs.map(|(kept, dropped)| kept & !dropped).collect())
    }
}
