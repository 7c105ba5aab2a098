//! Runs programs under limits, and measures them.
//!
//! A [`Worker`] hands each job to its own supervisor: this executable, started again. Solutions
//! are children of that small process rather than of the runner, for two reasons. A child's peak
//! memory starts at its parent's, and a parent that runs one case at a time can tell that every
//! orphan it inherits belongs to that case.

mod message;
#[allow(unsafe_code)]
pub mod os;
mod scratch;
pub mod supervisor;
mod worker;

pub use os::is_executable;
pub use worker::{Streams, Worker};
