//! A job as a back end gets it: with its folder made ready, and nothing that it does not need.
//! On Unix it travels to a supervisor.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{error, fmt, io};

use serde::{Deserialize, Serialize};

use super::os_text::OsText;
use crate::base::units::Bytes;
use crate::model::{Job, Limits, Runtime, Sandbox};

#[derive(Serialize, Deserialize)]
pub struct Launch {
    pub program: OsText,
    pub args: Vec<OsText>,
    pub env: Vec<(OsText, OsText)>,
    pub runtime: Runtime,
    pub is_hand_in: bool,
    pub folder: OsText,
    /// Without one, stdin is empty.
    pub stdin: Option<OsText>,
    /// The name of a file in the folder that the output limit also binds.
    pub output_file: Option<String>,
    pub limits: Limits,
    pub stderr_limit: Bytes,
    pub confinement: Option<Confinement>,
}

/// All that a sandboxed program may use, beside the system's own files.
#[derive(Serialize, Deserialize)]
pub struct Confinement {
    pub readable: Vec<OsText>,
    pub writable: Vec<OsText>,
    /// What comes before the system's folders in its `PATH`.
    pub path: Vec<OsText>,
    /// It is a compiler or a build script, which must not stop at a call such as `chmod`.
    pub is_build: bool,
}

/// The error for a hand-in that is no program on this machine, such as another system's executable.
#[derive(Debug, Serialize, Deserialize)]
pub struct UnfitHandIn(String);

impl fmt::Display for UnfitHandIn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "it is no program for this system, or its #! line names none: {}", self.0)
    }
}

impl error::Error for UnfitHandIn {}

impl Launch {
    /// `scratch` is the worker's scratch folder.
    pub fn new(job: &Job, folder: PathBuf, scratch: &Path) -> Self {
        let program = &job.program;
        let variable = |(name, value): &(_, _)| (OsText::new(name), OsText::new(value));
        let confine = |sandbox| Confinement::new(sandbox, job, &folder, scratch);
        Self {
            program: OsText::new(&program.path),
            args: program.args.iter().map(OsText::new).collect(),
            env: program.env.iter().map(variable).collect(),
            runtime: program.runtime,
            is_hand_in: program.is_hand_in,
            stdin: job.stdin.as_ref().map(OsText::new),
            output_file: job.output_file.clone(),
            limits: job.limits,
            stderr_limit: job.stderr_limit,
            confinement: program.sandbox.as_ref().map(confine),
            folder: OsText::new(folder),
        }
    }

    pub fn variables(&self) -> impl Iterator<Item = (&OsStr, &OsStr)> {
        self.env.iter().map(|(name, value)| (&**name, &**value))
    }

    /// `unfit_file` has the system's codes that blame the program's file, and not the machine.
    pub fn cannot_start(&self, error: io::Error, unfit_file: &[i32]) -> anyhow::Error {
        if self.is_hand_in && error.raw_os_error().is_some_and(|code| unfit_file.contains(&code)) {
            return UnfitHandIn(error.to_string()).into();
        }
        anyhow::Error::new(error).context(format!("cannot start {}", self.program.display()))
    }

    pub fn output_path(&self) -> Option<PathBuf> {
        self.output_file.as_ref().map(|name| Path::new(&self.folder).join(name))
    }
}

impl Confinement {
    fn new(sandbox: &Sandbox, job: &Job, folder: &Path, scratch: &Path) -> Self {
        let mut writable = vec![OsText::new(folder)];
        writable.extend(sandbox.writable.iter().map(OsText::new));
        // Only the runner knows the scratch folder's name, so it made these files for the program.
        let args = job.program.args.iter();
        writable.extend(args.filter(|arg| Path::new(arg).starts_with(scratch)).map(OsText::new));
        Self {
            readable: sandbox.readable.iter().chain(&job.stdin).map(OsText::new).collect(),
            writable,
            path: sandbox.path.iter().map(OsText::new).collect(),
            // Only a build has a folder of its own.
            is_build: job.folder.is_some(),
        }
    }
}
