//! Test cases: finding them, choosing among them, reading them cleanly and adding new ones.

pub mod clean;
mod contents;
mod discover;
mod layout;
mod pair;
mod select;
pub mod store;
mod walk;

use std::path::PathBuf;

pub use contents::Contents;
pub use discover::{in_folder, in_workspace, owner, refuse_unpaired};
pub use layout::{FileRole, by_folder, has_role};
pub use pair::{CaseFiles, pair};
pub use select::{Filter, Shard};
pub use walk::is_suite;

use crate::model::Case;

impl Case {
    /// Where a missing expected output belongs.
    pub fn home_of_expected(&self) -> PathBuf {
        layout::home_of_expected(&self.input)
    }
}
