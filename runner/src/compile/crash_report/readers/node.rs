//! Node.js.

use crate::compile::crash_report::last_words::{Exit, LastWords};
use crate::compile::crash_report::report::{Cause, CrashReport};

pub fn read(words: &LastWords) -> Option<CrashReport> {
    match words.exit {
        Exit::Abort => full_heap(words),
        Exit::Code(1) => uncaught_exception(words),
        Exit::Code(_) => None,
    }
}

/// `FATAL ERROR: Allocation failed - JavaScript heap out of memory`
fn full_heap(words: &LastWords) -> Option<CrashReport> {
    let line = words
        .line_where(|line| line.starts_with("FATAL ERROR: ") && line.ends_with(" out of memory"))?;
    Some(Cause::OutOfMemory.saying(line))
}

/// ```text
/// TypeError: f is not a function
///     at sol.js:1:1
///
/// Node.js v20.2.0
/// ```
fn uncaught_exception(words: &LastWords) -> Option<CrashReport> {
    let version = words.last_line().filter(|line| line.starts_with("Node.js v"))?;
    let names_an_error = |line: &str| {
        let first_word = line.split([':', ' ']).next().unwrap_or_default();
        first_word.ends_with("Error")
    };
    // What was thrown need not be an error.
    let gist = words.line_where(names_an_error).unwrap_or(version);
    let is_refusal = gist == "RangeError: Array buffer allocation failed";
    Some(Cause::out_of_memory_if(is_refusal).saying(gist))
}
