//! Reads why a program died from what its language's runtime wrote to stderr.

use crate::base::text::one_line;
use crate::model::{End, Run};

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
    /// `java Main.java` compiles before it runs.
    CompileError,
    /// A launcher or a shell did not find what it was to run.
    NotFound,
}

impl CrashReport {
    pub fn find(stderr: &[u8], end: End) -> Option<Self> {
        let lines = stderr.trim_ascii_end().split(|&byte| byte == b'\n');
        let lines = Vec::from_iter(lines.map(String::from_utf8_lossy));
        let lines = Vec::from_iter(lines.iter().map(AsRef::as_ref));
        let readers = [rust, python, java, cpp, node];
        let read = readers.iter().find_map(|reader| reader(&lines));
        let (cause, gist) = read.or_else(|| shell(&lines, end))?;
        Some(Self { cause, gist: one_line(gist.as_bytes()) })
    }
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
        CrashReport::find(&self.stderr.bytes, self.end)
    }
}

type Reading = Option<(Cause, String)>;

/// The first line that starts with `start`, and the next.
fn starting(lines: &[&str], start: &str) -> Option<String> {
    let at = lines.iter().position(|line| line.starts_with(start))?;
    Some(lines[at..lines.len().min(at + 2)].join("\n"))
}

fn crash_unless(out_of_memory: &str, gist: String) -> Reading {
    Some((if gist.contains(out_of_memory) { Cause::OutOfMemory } else { Cause::Crash }, gist))
}

fn rust(lines: &[&str]) -> Reading {
    let about_a_thread =
        |what| lines.iter().position(|line| line.starts_with("thread '") && line.contains(what));
    if let Some(at) = about_a_thread(" panicked at ") {
        let place = &lines[at][lines[at].find("panicked at ")?..];
        let mut gist = format!("{place} {}", lines.get(at + 1).unwrap_or(&"").trim());
        // An overflow in `sum` or `pow` is reported inside std; the backtrace has the caller.
        let in_std = |line: &str| line.contains("/library/");
        let mut frames = lines[at..].iter().map(|line| line.trim());
        let caller = frames.find(|line| line.starts_with("at ") && !in_std(line));
        gist.extend(caller.filter(|_| in_std(place)).map(|caller| format!(" (called {caller})")));
        return Some((Cause::Crash, gist));
    }
    if about_a_thread("has overflowed its stack").is_some() {
        return Some((Cause::Crash, "stack overflow".to_owned()));
    }
    let refused = lines.iter().find(|line| line.contains("memory allocation of "))?;
    Some((Cause::OutOfMemory, refused.to_string()))
}

fn python(lines: &[&str]) -> Reading {
    let last = lines.last()?.to_string();
    match starting(lines, "Traceback (most recent call last):").or(starting(lines, "  File \"")) {
        Some(_) => crash_unless("MemoryError", last),
        None => last.contains(": No module named ").then_some((Cause::NotFound, last)),
    }
}

fn java(lines: &[&str]) -> Reading {
    if let Some(gist) = starting(lines, "Exception in thread ") {
        return crash_unless("OutOfMemoryError", gist);
    }
    if lines.last() == Some(&"error: compilation failed") {
        let error = lines.iter().find(|line| line.contains("error: "))?;
        return Some((Cause::CompileError, error.to_string()));
    }
    let absent = ["Error: Could not find or load main class", "Error: Unable to access jarfile"];
    let line = lines.iter().find(|line| absent.iter().any(|start| line.starts_with(start)))?;
    Some((Cause::NotFound, line.to_string()))
}

fn cpp(lines: &[&str]) -> Reading {
    let is_summary = |line: &&&str| line.starts_with("SUMMARY: ") && line.contains("Sanitizer");
    let finding = lines.iter().find(is_summary).map(|line| line["SUMMARY: ".len()..].to_owned());
    let exception = || starting(lines, "terminate called ").or(starting(lines, "libc++abi: "));
    crash_unless("std::bad_alloc", finding.or_else(exception)?)
}

fn node(lines: &[&str]) -> Reading {
    let last = lines.last().filter(|line| line.starts_with("Node.js v"))?;
    let is_error =
        |line: &&&str| line.split([':', ' ']).next().is_some_and(|w| w.ends_with("Error"));
    Some((Cause::Crash, lines.iter().find(is_error).unwrap_or(last).to_string()))
}

fn shell(lines: &[&str], end: End) -> Reading {
    let last = lines.last().filter(|_| end == End::Exit(127))?;
    let is_complaint = last.ends_with("not found") || last.ends_with("No such file or directory");
    is_complaint.then(|| (Cause::NotFound, last.to_string()))
}

#[cfg(test)]
mod tests {
    use super::Cause::*;
    use super::*;

    #[test]
    fn each_runtime_is_understood() {
        for (before, gist, after, cause) in [
            ("", "memory allocation of 9 bytes failed", "", OutOfMemory),
            ("Traceback (most recent call last):\n  File \"a\"\n", "KeyError: 3", "", Crash),
            ("Traceback (most recent call last):\n", "MemoryError", "", OutOfMemory),
            ("", "python3: No module named sol", "", NotFound),
            ("", "Exception in thread \"main\" java.lang.OutOfMemoryError", "", OutOfMemory),
            ("", "Error: Could not find or load main class Mian", "Caused by: …", NotFound),
            ("", "A.java:1: error: ';' expected", "error: compilation failed", CompileError),
            ("SUMMARY: ", "AddressSanitizer: heap-buffer-overflow a.c:3", "Shadow bytes", Crash),
            (
                "",
                "terminate called after throwing an instance of 'std::bad_alloc'",
                "",
                OutOfMemory,
            ),
            ("throw new TypeError()\n^\n\n", "TypeError: boom", "  at a\n\nNode.js v20.2.0", Crash),
            ("", "sh: 1: ./sol: not found", "", NotFound),
        ] {
            let stderr = format!("debugging\n{before}{gist}\n{after}\n");
            let words = CrashReport::find(stderr.as_bytes(), End::Exit(127));
            assert_eq!(words, Some(CrashReport { cause, gist: gist.to_owned() }));
        }
    }

    #[test]
    fn a_checkers_own_message_is_not_a_crash() {
        for message in ["", "wrong answer: path not found", "Error: expected 3", "SUMMARY: 2 of 3"]
        {
            assert_eq!(CrashReport::find(message.as_bytes(), End::Exit(1)), None);
        }
    }
}
