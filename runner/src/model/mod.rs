//! Plain data that the stages hand to each other.

mod case;
mod comparison;
mod declared;
mod error;
mod group;
mod job;
mod language;
mod language_table;
mod package;
mod problem;
mod run;
mod score;
mod settings;
mod site;
mod source;
mod verdict;

pub use case::*;
pub use comparison::*;
pub use declared::*;
pub use error::*;
pub use group::*;
pub use job::*;
pub use language::*;
pub use language_table::*;
pub use package::*;
pub use problem::*;
pub use run::*;
pub use score::*;
pub use settings::*;
pub use site::*;
pub use source::*;
pub use verdict::*;
