//! Tcl.

use crate::base::text::is_number;
use crate::compile::crash_report::last_words::{Exit, LastWords};
use crate::compile::crash_report::report::{Cause, CrashReport};

/// ```text
/// divide by zero
///     while executing
/// "expr 1/0"
///     (file "check.tcl" line 3)
/// ```
pub fn read(words: &LastWords) -> Option<CrashReport> {
    if words.exit != Exit::Code(1) || !is_place(words.last_line()?) {
        return None;
    }
    let starts_the_trace =
        |line: &&str| *line == "    while executing" || *line == "    invoked from within";
    let trace = words.lines.iter().position(starts_the_trace)?;
    let message = words.lines[..trace].last()?;
    Some(Cause::Crash.saying(message))
}

fn is_place(line: &str) -> bool {
    let Some(place) = line.strip_prefix("    (file \"") else { return false };
    let Some((_, rest)) = place.rsplit_once("\" line ") else { return false };
    rest.strip_suffix(')').is_some_and(is_number)
}
