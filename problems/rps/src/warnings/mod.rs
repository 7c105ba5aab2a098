//! What may have cost a student points, or made the grades unfair, though everything played.
//!
//! A warning with an owner goes on that student's page, so it never names a classmate.

pub mod field;
pub mod grades;
pub mod luck;
pub mod play;
pub mod questions;
pub mod source;

use crate::input::source::Source;
use crate::language::Message;

pub struct Warning {
    /// `None` if it is about the house or the whole tournament.
    pub owner: Option<String>,
    pub message: Message,
}

impl Warning {
    pub fn new(owner: Option<&str>, message: Message) -> Self {
        Self { owner: owner.map(str::to_owned), message }
    }

    /// A teacher's file has no owner to tell which it is.
    pub fn about(source: &Source, message: Message) -> Self {
        let file = &source.file;
        match source.student() {
            None => Self::new(None, message.about(file)),
            owner => Self::new(owner, message),
        }
    }
}
