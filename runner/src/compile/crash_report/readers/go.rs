//! Go.

use crate::compile::crash_report::last_words::{Exit, LastWords};
use crate::compile::crash_report::report::{Cause, CrashReport};

/// `fatal error: ` may stand for `panic: `, and `runtime stack:` for the goroutine.
///
/// ```text
/// panic: runtime error: index out of range
///
/// goroutine 1 [running]:
/// ```
pub fn read(words: &LastWords) -> Option<CrashReport> {
    let exited_with_2 = match words.exit {
        Exit::Code(2) => true,
        // `go run` gives the program's exit code in words.
        Exit::Code(1) => words.last_line() == Some("exit status 2"),
        _ => false,
    };
    if !exited_with_2 {
        return None;
    }
    let report = words
        .lines_from(|line| line.starts_with("panic: ") || line.starts_with("fatal error: "))?;
    if !report.iter().any(|line| starts_a_stack(line)) {
        return None;
    }
    let heading = report[0];
    let is_out_of_memory = heading.starts_with("fatal error: ")
        && (heading.contains("out of memory") || heading.contains("cannot allocate memory"));
    Some(Cause::out_of_memory_if(is_out_of_memory).saying(heading))
}

fn starts_a_stack(line: &str) -> bool {
    line == "runtime stack:" || (line.starts_with("goroutine ") && line.ends_with("]:"))
}
