//! What the engine is asked to do.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::model::{Problem, Profile, Settings};

/// Every solution of each problem, on every case of that problem, after its validators.
pub struct Plan {
    pub problems: Vec<Problem>,
    pub options: Options,
}

#[derive(Clone, Default)]
pub struct Options {
    /// The `checked` setting raises this from the default.
    pub profile: Profile,
    /// One for each core, if it is not given.
    pub jobs: Option<NonZeroUsize>,
    /// Stop at the first case whose verdict is not the wanted one.
    pub fail_fast: bool,
    /// Write the expected files that are missing.
    pub bless: bool,
    /// Keep each case's stdout and stderr below this folder.
    pub save_output: Option<PathBuf>,
    /// Keep stderr whole in the evidence, that of passing cases too.
    pub shows_stderr: bool,
}

impl Options {
    /// How the programs of a problem with these settings are built.
    pub fn profile_for(&self, settings: &Settings) -> Profile {
        match self.profile {
            Profile::Release if settings.checked => Profile::Checked,
            profile => profile,
        }
    }

    pub fn jobs(&self) -> NonZeroUsize {
        self.jobs.or(std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}
