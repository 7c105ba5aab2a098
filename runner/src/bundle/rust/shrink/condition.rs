//! What a program must have for some code to matter to it.

use crate::bundle::rust::names::NodeId;

/// A list of needs, each of which is met by any one of several items.
///
/// `impl Add for Num` needs `Num`. Where `#[cfg]` gives `Num` two definitions, either will do.
#[derive(Clone, Default)]
pub struct Condition {
    needs: Vec<Vec<NodeId>>,
}

impl Condition {
    /// It has no needs.
    pub fn always() -> Self {
        Self::default()
    }

    /// Adds the need for one of `items`.
    pub fn and_one_of(mut self, items: Vec<NodeId>) -> Self {
        self.needs.push(items);
        self
    }

    pub fn and(mut self, other: Condition) -> Self {
        self.needs.extend(other.needs);
        self
    }

    pub fn is_always(&self) -> bool {
        self.needs.is_empty()
    }

    /// `kept` says of each item whether the program has it.
    pub fn holds(&self, kept: &[bool]) -> bool {
        self.needs.iter().all(|items| items.iter().any(|&item| kept[item]))
    }
}
