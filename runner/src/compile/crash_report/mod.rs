//! Reads why a program died from what its language's runtime wrote to stderr.
//!
//! A program may write anything there. So a report counts only in its runtime's exact form, and
//! only if the program also ended as that runtime ends one.

#[allow(dead_code)]
mod identify;
mod runtimes;
#[cfg(test)]
mod tests;

#[allow(unused_imports)]
pub use identify::runtime_of;
pub use runtimes::Cause;

use crate::base::text::one_line;
use crate::model::{End, Output, Run};

#[derive(Debug, PartialEq)]
pub struct CrashReport {
    pub cause: Cause,
    /// One line that is safe to show.
    pub gist: String,
}

impl CrashReport {
    /// After exit code 0, only the crash of a thread other than the main one is found.
    pub fn find(stderr: &[u8], end: End) -> Option<Self> {
        let stderr = String::from_utf8_lossy(stderr.trim_ascii_end());
        let lines = Vec::from_iter(stderr.lines());
        let exit = match end {
            // How a shell passes on its child's abort, and how Node reports its own on Windows.
            End::Exit(134) | End::Aborted => None,
            // V8 aborts by an instruction of its own.
            End::Killed("SIGTRAP" | "SIGILL") => None,
            End::Exit(code) => Some(code),
            End::Killed(_) => return None,
        };
        let (cause, gist) = runtimes::READERS.iter().find_map(|read| read(&lines, exit))?;
        Some(Self { cause, gist: one_line(gist.as_bytes()) })
    }
}

impl CrashReport {
    pub fn of(run: &Run) -> Option<Self> {
        run.crash_report()
    }
}

/// How a run ended, as the rest of a sentence about the program.
#[allow(dead_code)]
pub fn ending(run: &Run) -> String {
    run.ending()
}

impl Run {
    /// How it ended, as the rest of a sentence about the program.
    pub fn ending(&self) -> String {
        match (self.overrun, self.crash_report()) {
            (Some(overrun), _) => overrun.to_string(),
            (None, Some(words)) => format!("{}: {}", self.end, words.gist),
            (None, None) => self.end.to_string(),
        }
    }

    pub fn crash_report(&self) -> Option<CrashReport> {
        // The JVM alone complains on stdout.
        if let (End::Exit(1), Output::Short(stdout)) = (self.end, &self.output)
            && stdout.starts_with(b"Error occurred during initialization of VM")
        {
            return Some(CrashReport { cause: Cause::NotFound, gist: one_line(stdout) });
        }
        CrashReport::find(&self.stderr.bytes, self.end)
    }
}
