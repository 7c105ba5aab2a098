//! Writes a bundle to a file, unless that would destroy source code.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Bundle, HEADER};
use crate::text::short_path;

impl Bundle {
    pub fn save(&self, file: &Path) -> Result<()> {
        ensure!(
            !self.is_source(file),
            "{} is a source file, which the bundle would overwrite; choose another name",
            short_path(file)
        );
        fs::write(file, &self.source).with_context(|| format!("cannot write {}", short_path(file)))
    }

    /// Whether `file` went into the bundle, or is any package's manifest or own Rust code.
    fn is_source(&self, file: &Path) -> bool {
        let Ok(file) = file.canonicalize() else {
            return false;
        };
        let holds_file = |path: &PathBuf| path.canonicalize().is_ok_and(|p| file.starts_with(p));
        let is_own_code = file.extension().is_some_and(|extension| extension == "rs")
            && !fs::read(&file).is_ok_and(|text| text.starts_with(HEADER.as_bytes()));
        file.ends_with("Cargo.toml")
            || self.inputs.iter().any(holds_file)
            || (is_own_code && self.packages.iter().any(holds_file))
    }
}
