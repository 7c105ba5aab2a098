//! The verdict that any stage can pass on a student's file.

use crate::language::Message;

/// Why a file cannot play, in words that its author can act on.
///
/// It is no `Error`, so `?` cannot mix it with the faults that stop a tournament.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection(pub Vec<Message>);

impl Rejection {
    pub fn because(reason: Message) -> Self {
        Self(vec![reason])
    }

    pub fn summary(&self) -> Message {
        Message::join(&self.0, ". ")
    }
}
