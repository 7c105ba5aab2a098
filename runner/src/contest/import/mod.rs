//! Copies the cases in a judge's download into a problem's cases folder.

mod cases;
mod name;
pub mod package;
mod program;
mod source;
mod staging;
pub mod suite;

pub use cases::{Imported, import};
pub use source::Listing;
