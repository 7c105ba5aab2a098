//! Joins a solution and what it uses of its libraries into one file that behaves as the crate does.
//!
//! `assemble` runs these stages. Each edits the text of the one before, so comments and layout
//! survive until they are stripped on purpose.
//!
//! | Stage | Gives |
//! |---|---|
//! | `cargo`, `crates` | the crates that cargo built, with their features, and which to inline |
//! | `flatten` | one text for each crate, without its tests |
//! | `layout` | one text for all, with each library as a module |
//! | `exports`, `relocate` | that text as one crate, whose macros and paths mean what they meant |
//! | `prune` | only what the solution may reach |
//! | `editions` | libraries fixed for the bundle's edition, and warnings for what is left |
//! | `unused_impls`, `minify` | less of it, where that is asked for or needed |
//! | `notice` | the text to submit |
//! | `rustc`, `compare` | proof that it builds, and that it does as the crate does on the cases |

mod assemble;
mod cargo;
mod cfg;
pub mod clipboard;
mod compare;
mod compilers;
mod crates;
mod editions;
mod exports;
mod flatten;
mod impls;
mod joined;
mod layout;
mod made;
mod manifest;
mod minify;
mod notice;
mod outline;
mod prune;
mod relocate;
mod resolve;
mod rustc;
mod size;
mod syntax;
mod unused_impls;

pub use assemble::{Bundle, HEADER, Request, bundle};
pub use compare::{Comparison, Difference, compare};
