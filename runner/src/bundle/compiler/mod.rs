//! What rustc is asked about a bundle.

mod editions;
mod installed;
mod rustc;

pub use editions::Migration;
pub use installed::Compilers;
pub use rustc::{Outcome, Rustc};
