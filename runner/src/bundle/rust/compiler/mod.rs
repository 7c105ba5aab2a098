//! What rustc is asked about a bundle.

mod edition_steps;
mod editions;
mod installed;
mod rustc;

pub use editions::{Migrated, Migration};
pub use installed::Compilers;
pub use rustc::{Errors, Rustc};
