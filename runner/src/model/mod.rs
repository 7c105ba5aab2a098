//! Plain data that the stages hand to each other.

mod case;
mod error;
mod job;
mod run;
mod settings;
mod verdict;

pub use case::*;
pub use error::*;
pub use job::*;
pub use run::*;
pub use settings::*;
pub use verdict::*;
