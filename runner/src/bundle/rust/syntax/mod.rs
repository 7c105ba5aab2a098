//! As much of Rust's grammar as the bundler needs: tokens, items and paths, but no expressions.
//!
//! It reads code that rustc has accepted, so it looks for no mistakes.
//!
//! No crate serves here. syn does not parse the inside of a macro, where a bundle's paths must be
//! respelled too, and proc-macro2's tokens drop the plain comments that go when their item goes.

pub mod items;
pub mod paths;
pub mod splice;
pub mod tokens;
