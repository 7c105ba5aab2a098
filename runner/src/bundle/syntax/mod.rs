//! As much of Rust's grammar as the bundler needs: tokens, items and paths, but no expressions.
//!
//! It reads code that rustc has accepted, so it looks for no mistakes. Unlike a full parser, it
//! works inside macros as well as outside them.

pub mod items;
pub mod paths;
pub mod splice;
pub mod tokens;
