//! What is asked of each way of bundling, and what each gives.

use std::cmp::Reverse;
use std::fmt::Write;

use tempfile::TempDir;

use crate::model::{Edition, Settings, Source};

/// How many parts are named when a bundle is too big.
const HEAVIEST: usize = 5;

#[derive(Clone, Copy, Default)]
pub struct BundleOptions {
    /// The Rust edition to write, whatever the site's is.
    pub edition: Option<Edition>,
    /// Write the edition of the problem's site, and not the crate's.
    pub is_for_site: bool,
    /// Minify it even if it is small enough.
    pub minify: bool,
}

impl BundleOptions {
    /// Whether a bundle that has `len` bytes with its comments is to be minified.
    pub fn wants_minified(&self, len: usize, settings: &Settings) -> bool {
        self.minify || settings.source_limit().is_some_and(|limit| len as u64 > limit)
    }
}

/// One file that has been built as the judge would build it.
pub struct Bundle {
    /// Bytes, since a C++ file may be in any encoding.
    pub text: Vec<u8>,
    /// What to call it where it is handed over as a file.
    pub file_name: String,
    /// The name of its row in the table of languages.
    pub language: String,
    pub is_minified: bool,
    pub weights: Vec<Weight>,
    /// What may make it fail at the judge.
    pub warnings: Vec<String>,
    /// What else the user should know of how it was built.
    pub notes: Vec<String>,
    pub build: TrialBuild,
}

/// How many of a bundle's bytes come from one module or header.
pub struct Weight {
    pub part: String,
    pub bytes: usize,
}

/// What the proof needs to know of a bundle.
pub struct TrialBuild {
    /// The bundle as something to grade.
    pub source: Source,
    /// Where its build differs from the solution's. These are shown if the two behave differently.
    pub differences: Vec<String>,
    /// The solution may have been built with macros of the user's, such as `LOCAL`, and this was
    /// not.
    pub lacks_local_macros: bool,
    /// Holds the files of `source`, and is removed with this.
    pub _folder: TempDir,
}

impl Bundle {
    /// Such as `1234 bytes (limit 65536), minified`.
    pub fn size(&self, settings: &Settings) -> String {
        let mut size = format!("{} bytes", self.text.len());
        if let Some(limit) = settings.source_limit() {
            size += &format!(" (limit {limit})");
        }
        if self.is_minified {
            size += ", minified";
        }
        size
    }

    /// If it is too big, a message that says by how much and which parts weigh most.
    pub fn excess(&self, settings: &Settings) -> Option<String> {
        let bytes = self.text.len() as u64;
        let limit = settings.source_limit().filter(|&limit| limit < bytes)?;
        let over = bytes - limit;
        let mut message =
            format!("the bundle is too big: {bytes} bytes, {over} over the limit of {limit}");
        let mut weights = Vec::from_iter(&self.weights);
        weights.sort_by_key(|weight| Reverse(weight.bytes));
        if !weights.is_empty() {
            message += ". These weigh most:";
        }
        for Weight { part, bytes } in weights.into_iter().take(HEAVIEST) {
            let _ = write!(message, "\n{bytes:>8}  {part}");
        }
        Some(message)
    }
}

/// Whether a library's opening `comment` is one that has to stay with every copy of it.
pub fn is_licence_notice(comment: &str) -> bool {
    let lowered = comment.to_lowercase();
    lowered.contains("copyright") || lowered.contains("licen")
}
