//! CPython and PyPy.

use crate::compile::crash_report::last_words::{Exit, LastWords, exception_name};
use crate::compile::crash_report::report::{Cause, CrashReport};

pub fn read(words: &LastWords) -> Option<CrashReport> {
    missing_program(words).or_else(|| uncaught_exception(words))
}

/// `/usr/bin/python3: No module named sol`, or `python3: can't open file 'sol'`
fn missing_program(words: &LastWords) -> Option<CrashReport> {
    let complaint = match words.exit {
        Exit::Code(1) => ": No module named ",
        Exit::Code(2) => ": can't open file ",
        _ => return None,
    };
    let line = words.last_line()?;
    let (speaker, _) = line.split_once(complaint)?;
    let is_launcher = speaker.contains("python") || speaker.contains("pypy");
    is_launcher.then(|| Cause::NotFound.saying(line))
}

fn uncaught_exception(words: &LastWords) -> Option<CrashReport> {
    let traceback = Traceback::last_in(&words.lines)?;
    let name = exception_name(traceback.exception)?;
    let was_fatal = match words.exit {
        Exit::Code(0 | 1) if traceback.is_of_a_thread => true,
        Exit::Code(1) => !traceback.was_caught(),
        _ => false,
    };
    if !was_fatal {
        return None;
    }
    let is_memory_error = name == "MemoryError" || name.ends_with("._ArrayMemoryError");
    let was_the_end = traceback.is_of_a_thread || traceback.after.is_empty();
    Some(Cause::out_of_memory_if(is_memory_error && was_the_end).saying(traceback.exception))
}

/// ```text
/// Exception in thread Thread-1:           only in a thread
/// Traceback (most recent call last):      not for a syntax error in the main file
///   File "sol.py", line 3, in <module>    the outermost frame, and then the others
/// KeyError: 3                             the exception
/// ```
struct Traceback<'a> {
    is_of_a_thread: bool,
    outermost_frame: &'a str,
    exception: &'a str,
    /// More of the exception's message, or what the program printed later.
    after: &'a [&'a str],
}

impl<'a> Traceback<'a> {
    fn last_in(lines: &'a [&'a str]) -> Option<Self> {
        let is_header = |line: &&str| line.ends_with("Traceback (most recent call last):");
        let first_frame = match lines.iter().rposition(is_header) {
            Some(header) => header + 1,
            None => lines.iter().position(|line| line.starts_with("  File \""))?,
        };
        let (before, report) = lines.split_at(first_frame);
        let exception = report.iter().position(|line| !line.starts_with(' '))?;
        Some(Self {
            is_of_a_thread: before.iter().any(|line| line.starts_with("Exception in thread ")),
            outermost_frame: report[0],
            exception: report[exception],
            after: &report[exception + 1..],
        })
    }

    /// Whether the program caught the exception and printed it, as a checker may before it rejects.
    fn was_caught(&self) -> bool {
        // The traceback of a caught exception starts in the function that caught it.
        let starts_in_a_function = match self.outermost_frame.rsplit_once(", in ") {
            Some((_, function)) => function != "<module>" && function != "_run_module_as_main",
            None => false,
        };
        let is_rejection = |line: &&str| line.to_lowercase().starts_with("wrong ");
        starts_in_a_function || self.after.iter().any(is_rejection)
    }
}
