//! What a worker asks of its supervisor. Jobs and replies travel as lines of JSON.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};

use crate::model::{Limits, Program};

#[derive(Serialize, Deserialize)]
pub struct Launch {
    pub program: Program,
    pub limits: Limits,
    pub folder: OsString,
}

#[derive(Serialize, Deserialize)]
pub enum Job {
    /// Answered with a [`super::Run`].
    Batch(Batch),
    /// Answered with a [`super::Dialogue`].
    Interactive(Interactive),
}

#[derive(Serialize, Deserialize)]
pub struct Batch {
    pub launch: Launch,
    pub stdin: Option<OsString>,
    /// Where stdout goes if it is too long for the reply.
    pub spill: OsString,
    /// A file that counts towards the output limit.
    pub output_file: Option<OsString>,
}

#[derive(Serialize, Deserialize)]
pub struct Interactive {
    pub solution: Launch,
    pub interactor: Launch,
    /// If the interactor ends in any other way, the solution need not run on.
    pub accepting_code: i32,
}
