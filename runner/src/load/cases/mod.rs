//! Test cases: finding them, choosing among them, reading them cleanly and adding new ones.

pub mod clean;
mod discover;
mod select;
pub mod store;

use std::path::PathBuf;

pub use discover::{in_folder, in_workspace, owner};
pub use select::{Filter, Shard};

use crate::base::text::is_number;
use crate::model::{Case, FileError};

impl Case {
    /// Where a missing expected output belongs.
    pub fn home_of_expected(&self) -> PathBuf {
        let from_jutge = self.input.extension().is_some_and(|e| e.eq_ignore_ascii_case("inp"));
        self.input.with_extension(if from_jutge { "cor" } else { "out" })
    }
}

/// What a case file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileRole {
    Input,
    Expected,
}

const EXTENSIONS: [(&str, FileRole); 5] = [
    ("in", FileRole::Input),
    ("inp", FileRole::Input),
    ("out", FileRole::Expected),
    ("ans", FileRole::Expected),
    ("cor", FileRole::Expected),
];

impl FileRole {
    /// Splits a case file's name into its stem and its role.
    pub fn split(file_name: &str) -> Option<(&str, Self)> {
        let (stem, extension) = file_name.rsplit_once('.')?;
        let known = EXTENSIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(extension))?;
        Some((stem, known.1))
    }

    /// Likewise for the names that only `import` takes: `I.1` of older USACO contests,
    /// `input1.txt` of HackerRank and CMS, and `1.input`.
    pub fn split_foreign(file_name: &str) -> Option<(&str, Self)> {
        let forms = [("I.", "input", Self::Input), ("O.", "output", Self::Expected)];
        forms.into_iter().find_map(|(letter, word, role)| {
            let lettered =
                file_name.split_at_checked(2).filter(|s| s.0.eq_ignore_ascii_case(letter));
            let worded = || file_name.strip_prefix(word)?.strip_suffix(".txt");
            let number = lettered.map(|split| split.1).or_else(worded).filter(|n| is_number(n));
            let stem = number.or_else(|| file_name.strip_suffix(word)?.strip_suffix('.'))?;
            Some((stem, role))
        })
    }
}
