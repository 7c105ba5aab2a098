//! The JVM, and the `java` command that starts it.

use crate::compile::crash_report::last_words::{Exit, LastWords, exception_name, first_two};
use crate::compile::crash_report::report::{Cause, CrashReport};

const OUT_OF_MEMORY: &str = "java.lang.OutOfMemoryError";

/// How a line starts in which `java` says that it cannot run a class.
const COMPLAINTS: [(&str, Cause); 9] = [
    ("Error: Could not find or load main class ", Cause::NotFound),
    ("Error: Unable to access jarfile ", Cause::NotFound),
    ("Error: Invalid or corrupt jarfile ", Cause::NotFound),
    ("Error: LinkageError occurred while loading main class ", Cause::NotFound),
    ("Error: Main method not found in class ", Cause::CompileError),
    ("Error: Main method is not static in class ", Cause::CompileError),
    ("Error: Main method must return a value of type void in class ", Cause::CompileError),
    ("error: can't find main(String[]) method in class", Cause::CompileError),
    ("no main manifest attribute, in ", Cause::CompileError),
];

pub fn read(words: &LastWords) -> Option<CrashReport> {
    match words.exit {
        Exit::Code(0) => uncaught_exception(words),
        Exit::Code(1) => uncaught_exception(words)
            .or_else(|| machine_did_not_start(words))
            .or_else(|| source_did_not_compile(words))
            .or_else(|| class_cannot_run(words)),
        _ => None,
    }
}

/// ```text
/// Exception in thread "main" java.lang.ArithmeticException: / by zero
///     at Main.main(Main.java:3)
/// ```
fn uncaught_exception(words: &LastWords) -> Option<CrashReport> {
    // With a heap too full even for the usual report, the JVM prints this.
    let last_resort = format!("Exception: {OUT_OF_MEMORY} thrown from the Uncaught");
    for (at, line) in words.lines.iter().enumerate() {
        if line.starts_with(&last_resort) {
            return Some(Cause::OutOfMemory.saying(line));
        }
        // The report follows the program's own words on their line, if those had no line end.
        let Some(start) = line.find("Exception in thread \"") else { continue };
        let heading = &line[start..];
        let Some((thread, exception)) = heading.split_once("\" ") else { continue };
        let Some(name) = exception_name(exception) else { continue };
        if thread.ends_with("\"main") && words.exit == Exit::Code(0) {
            continue;
        }
        let place = words.lines.get(at + 1).unwrap_or(&"");
        let cause = Cause::out_of_memory_if(name == OUT_OF_MEMORY);
        return Some(cause.saying(&format!("{heading}\n{place}")));
    }
    None
}

/// The JVM refuses options on stderr, but gives up on a heap or a stack on stdout.
fn machine_did_not_start(words: &LastWords) -> Option<CrashReport> {
    if words.stdout.starts_with(b"Error occurred during initialization of VM") {
        return Some(Cause::NotFound.saying(&String::from_utf8_lossy(words.stdout)));
    }
    words.line_where(|line| line == "Error: Could not create the Java Virtual Machine.")?;
    Some(Cause::NotFound.saying(&first_two(&words.lines)))
}

/// From `java Main.java`:
///
/// ```text
/// Main.java:1: error: ';' expected
/// error: compilation failed
/// ```
fn source_did_not_compile(words: &LastWords) -> Option<CrashReport> {
    if words.last_line()? != "error: compilation failed" {
        return None;
    }
    let first_error = words.line_where(|line| line.contains("error: "))?;
    Some(Cause::CompileError.saying(first_error))
}

fn class_cannot_run(words: &LastWords) -> Option<CrashReport> {
    words.lines.iter().find_map(|line| {
        let (_, cause) = COMPLAINTS.iter().find(|(start, _)| line.starts_with(start))?;
        Some(cause.saying(line))
    })
}
