//! What a reader makes of a runtime's report.

use crate::base::text::one_line;

#[derive(Debug, PartialEq)]
pub struct CrashReport {
    pub cause: Cause,
    /// One line that is safe to show.
    pub gist: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// A panic, an exception that nothing caught, or a sanitizer's finding.
    Crash,
    OutOfMemory,
    /// `java Main.java` compiles before it runs, and only `java` sees that `main` is unfit.
    CompileError,
    /// A launcher or a shell did not find what it was to run, or refused its options.
    NotFound,
}

impl Cause {
    pub(super) fn out_of_memory_if(condition: bool) -> Self {
        if condition { Self::OutOfMemory } else { Self::Crash }
    }

    pub(super) fn saying(self, gist: &str) -> CrashReport {
        CrashReport { cause: self, gist: one_line(gist.as_bytes()) }
    }
}
