//! How a problem is judged: defaults, overridden by the workspace, the problem and the flags.

pub mod keys;
mod manifest;

use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use crate::model::{Mode, Protocol, Settings};
use keys::Key;

/// One source's values as written, in the order of [`keys::KEYS`].
pub type Layer = Vec<(&'static Key, String)>;

impl Settings {
    /// Applies a layer. `locate` words the place where a faulty key was written.
    pub fn apply(
        &mut self,
        layer: &Layer,
        base: &Path,
        locate: impl Fn(&str) -> String,
    ) -> Result<()> {
        let mut exact = false;
        for (key, value) in layer {
            (key.set)(self, value, base)
                .map_err(|cause| anyhow!("{} is {value:?}: {cause}", locate(key.name)))?;
            let is_exact = self.comparison.mode == Mode::Exact;
            ensure!(is_exact || !exact, "{} cannot go with `exact` comparison", locate(key.name));
            exact |= is_exact && key.name == "compare";
        }
        Ok(())
    }

    /// Refuses settings that contradict each other once every layer is applied.
    pub fn validate(&self) -> Result<()> {
        let interactive = self.interactor.is_some();
        ensure!(
            !interactive || (self.input_file.is_none() && self.output_file.is_none()),
            "an interactor talks on stdin and stdout: remove input-file and output-file"
        );
        ensure!(
            !(interactive && self.checker.is_some() && self.protocol == Protocol::Kattis),
            "in the kattis protocol the interactor alone decides: remove the checker"
        );
        ensure!(
            self.input_file.is_none() || self.input_file != self.output_file,
            "input-file and output-file must differ"
        );
        Ok(())
    }
}
