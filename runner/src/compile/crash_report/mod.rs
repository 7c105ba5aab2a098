//! Reads why a program died from what its language's runtime wrote to stderr.
//!
//! A program may write anything there. So only the reader of its own runtime is asked, a report
//! counts only in that runtime's exact form, and the program must also have ended as the runtime
//! ends one. A report that would take the blame off a solution needs more: see [`is_borne_out`].

mod identify;
mod last_words;
mod launcher;
mod readers;
mod report;
#[cfg(test)]
mod tests;

pub use identify::runtime_of;
pub use launcher::is_borne_out;
pub use report::{Cause, CrashReport};

use crate::model::{End, Output, Run, Runtime};
use last_words::LastWords;

impl CrashReport {
    pub fn of(run: &Run) -> Option<Self> {
        let stdout = match &run.output {
            Output::Short(bytes) => &bytes[..],
            Output::Long(_) => &[],
        };
        Self::find(run.runtime, &run.end, &run.stderr.bytes, stdout)
    }

    /// The crash of a thread other than the main one, in a program that exited with 0.
    pub fn of_thread(runtime: Runtime, stderr: &[u8]) -> Option<Self> {
        Self::find(runtime, &End::Exit(0), stderr, &[])
    }

    fn find(runtime: Runtime, end: &End, stderr: &[u8], stdout: &[u8]) -> Option<Self> {
        let stderr = String::from_utf8_lossy(stderr.trim_ascii_end());
        let words = LastWords::new(end, &stderr, stdout)?;
        readers::of(runtime).iter().find_map(|read| read(&words))
    }
}

/// How a run ended, as the rest of a sentence about the program.
pub fn ending(run: &Run) -> String {
    if let Some(overrun) = run.overrun {
        return overrun.to_string();
    }
    match CrashReport::of(run) {
        Some(report) => format!("{}: {}", run.end, report.gist),
        None => run.end.to_string(),
    }
}
