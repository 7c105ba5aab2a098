//! What is asked of this stage.

use anyhow::Result;

use crate::base::units::Bytes;
use crate::model::{Job, Limits, Profile, Run, Settings, Source, ToolRole};

/// Runs a compiler. The output lasts until the next call.
pub type RunJob<'a> = &'a mut dyn FnMut(&Job) -> Result<Run>;

/// One program to make ready.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub source: &'a Source,
    /// A solution has none.
    pub role: Option<ToolRole>,
    pub settings: &'a Settings,
    pub profile: Profile,
    /// Both its compiler and the program itself are to run in the sandbox.
    pub is_sandboxed: bool,
}

impl Request<'_> {
    pub fn memory_limit(&self) -> Bytes {
        match self.role {
            Some(_) => Limits::of_tool(self.settings).memory,
            None => self.settings.memory_limit,
        }
    }
}
