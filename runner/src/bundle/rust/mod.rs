//! Joins a crate and what it uses of its libraries into one file.
//!
//! `assemble` runs the stages. Each edits the text of the one before, so comments and layout
//! survive until they are stripped on purpose.
//!
//! | Stage | Gives |
//! |---|---|
//! | `crates` | the crates that cargo built, which of them to inline, and one text for each |
//! | `merge` | one crate, in which each library is a module |
//! | `shrink` | only what the solution may reach, and less yet where it is to be minified |
//! | `compiler` | libraries fixed for the bundle's edition, and a build as the judge's |
//!
//! They read code through `syntax` and `names`.

mod assemble;
mod compiler;
mod crates;
mod merge;
mod names;
mod shrink;
mod syntax;

pub use assemble::bundle;
