//! How checkers and interactors are called, and what their answers mean. Nothing here runs one.

mod atcoder;
mod call;
mod jutge;
mod kattis;
mod reply;
mod testlib;

pub use call::{Call, CallFiles};
pub use reply::{Reply, saying};
