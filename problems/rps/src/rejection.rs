//! The verdict that any stage can pass on a student's file.

use std::fmt;

/// Why a file cannot play, in words that its author can act on.
#[derive(Clone, Debug)]
pub struct Rejection(pub Vec<String>);

impl Rejection {
    pub fn because(reason: impl Into<String>) -> Self {
        Self(vec![reason.into()])
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.join(". "))
    }
}

impl std::error::Error for Rejection {}
