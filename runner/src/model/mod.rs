//! Plain data that the stages hand to each other.

mod case;
mod error;
mod job;
mod run;
mod settings;
#[allow(dead_code, reason = "its users are landing")]
mod site;
mod verdict;

pub use case::*;
pub use error::*;
pub use job::*;
pub use run::*;
pub use settings::*;
#[allow(unused_imports, reason = "its users are landing")]
pub use site::*;
pub use verdict::*;
