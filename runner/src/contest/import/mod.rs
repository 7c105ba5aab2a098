//! Copies the cases in a judge's download, or in another tool's file, into a problem's folder.
//!
//! Whatever is imported first becomes a [`Listing`] of files, which [`import`] pairs and stores.
//! A [`suite`] and a [`package`] have settings as well.

mod cases;
mod listing;
mod name;
pub mod package;
mod staging;
pub mod suite;

pub use cases::{Imported, import};
pub use listing::Listing;
