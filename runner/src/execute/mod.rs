//! Runs programs under limits, and measures them.
//!
//! A [`Worker`] hands each job to its own supervisor: this executable, started again. Solutions
//! are children of that small process rather than of the runner, for two reasons. A child's peak
//! memory starts at its parent's, and a parent that runs one case at a time can tell that every
//! orphan it inherits belongs to that case.

mod cancel;
mod environment;
mod job;
mod last_words;
#[allow(unsafe_code)]
mod os;
mod run;
mod scratch;
pub mod supervisor;
mod tool;
mod worker;

pub use cancel::{Cancel, Cancelled};
pub use environment::cargo;
pub use job::{Limits, Program};
pub use last_words::{Cause, LastWords};
pub use os::is_executable;
pub use run::{Dialogue, End, Output, Overrun, Run, Side, Tail, Transcript, Usage};
pub use tool::run_to_end;
pub use worker::{Streams, Worker};
