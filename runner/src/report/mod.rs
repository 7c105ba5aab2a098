//! Everything that the runner prints or writes for its user.
//!
//! The engine's events go to the terminal as they come, and add up to a [`Report`], from which
//! the summary and every file are made.

mod console;
mod csv;
mod failure;
pub mod files;
pub mod github;
mod html;
mod json;
mod junit;
mod live;
mod matrix;
mod progress;
mod record;
mod rerun;
mod summary;
mod tally;
mod verification;

pub use console::{BAD, Console, DIM, GOOD, WARNING};
pub use failure::{build_failure, failure};
pub use live::Live;
pub use progress::Progress;
pub use record::{Report, Status};
pub use rerun::{Rerun, invocation};
pub use summary::summarize;
