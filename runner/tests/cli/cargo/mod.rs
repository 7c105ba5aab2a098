//! Building a workspace's crates.

mod builds;
