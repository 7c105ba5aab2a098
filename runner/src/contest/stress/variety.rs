//! Counts how many of a generator's inputs differ from each other.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};

/// A generator with this many inputs is varied enough, and to count on would only take memory.
const MOST_COUNTED: usize = 100_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct InputHash(u64);

impl InputHash {
    pub fn of(input: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(input);
        Self(hasher.finish())
    }
}

#[derive(Default)]
pub struct Variety(HashSet<InputHash>);

impl Variety {
    pub fn add(&mut self, input: InputHash) {
        if self.0.len() < MOST_COUNTED {
            self.0.insert(input);
        }
    }

    /// `None` if they were too many to count.
    pub fn different_inputs(&self) -> Option<usize> {
        (self.0.len() < MOST_COUNTED).then_some(self.0.len())
    }
}
