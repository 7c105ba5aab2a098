//! Decides whether an output is right: by comparison, or by asking a checker.

mod any_order;
mod compare;
mod cursor;
mod decimal;
mod describe;
mod diff;
mod finding;
mod mismatch;
mod number;
mod output;
pub mod protocol;
mod spacing;
mod token;

pub use diff::{Change, Diff, DiffRow};
pub use finding::Finding;
pub use output::compare;
