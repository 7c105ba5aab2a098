//! Test cases: finding them, choosing among them, reading them cleanly and adding new ones.

mod by_problem;
pub mod clean;
mod contents;
mod discover;
mod layout;
mod pair;
mod select;
pub mod store;
mod walk;

pub use by_problem::{CasesDir, of_problems, owner};
pub use contents::Contents;
pub use discover::{in_folder, refuse_unpaired};
pub use layout::{FileRole, by_folder, has_role, home_of_expected};
pub use pair::{CaseFiles, pair};
pub use select::{Filter, Shard};
pub use walk::{is_suite, start_of};
