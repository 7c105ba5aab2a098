//! Everything that the runner prints or writes for its user.
//!
//! The engine's events go to the terminal as they come ([`Live`]), and add up to a [`Report`].
//! The summary in the terminal and every file are made from that.

mod console;
mod csv;
mod failure;
pub mod files;
pub mod formats;
pub mod github;
mod html;
mod json;
mod junit;
mod ledger;
mod live;
mod most_failed;
mod occupant;
mod progress;
mod record;
mod rerun;
mod seal;
mod solution;
mod spreadsheet;
mod summary;
mod tally;
mod verification;

pub use console::{BAD, Console, DIM, GOOD, WARNING};
pub use failure::{build_failure, failure};
pub use live::Live;
pub use progress::Progress;
pub use record::{Report, Status};
pub use rerun::{Rerun, invocation};
pub use summary::{summarize, summarize_packages, summarize_solutions};
