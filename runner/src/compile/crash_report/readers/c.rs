//! C and C++.

use crate::base::text::is_number;
use crate::compile::crash_report::last_words::{Exit, LastWords, first_two};
use crate::compile::crash_report::report::{Cause, CrashReport};

pub fn read(words: &LastWords) -> Option<CrashReport> {
    let by_a_sanitizer = || undefined_behaviour(words).or_else(|| sanitizers_summary(words));
    match words.exit {
        Exit::Code(1) => by_a_sanitizer(),
        Exit::Code(_) => None,
        Exit::Abort => by_a_sanitizer()
            .or_else(|| uncaught_exception(words))
            .or_else(|| failed_assertion(words)),
    }
}

/// `a.c:3:9: runtime error: signed integer overflow`
fn undefined_behaviour(words: &LastWords) -> Option<CrashReport> {
    let line = words.line_where(|line| {
        let Some((place, _)) = line.split_once(": runtime error: ") else { return false };
        let numbers_at_end = place.rsplit(':').take_while(|part| is_number(part));
        numbers_at_end.count() == 2
    })?;
    Some(Cause::Crash.saying(line))
}

/// `SUMMARY: AddressSanitizer: heap-buffer-overflow a.c:3`
fn sanitizers_summary(words: &LastWords) -> Option<CrashReport> {
    const PREFIX: &str = "SUMMARY: ";
    let line = words.line_where(|line| line.starts_with(PREFIX) && line.contains("Sanitizer: "))?;
    let is_refusal = line.contains("Sanitizer: allocation-size-too-big")
        || line.contains("Sanitizer: out-of-memory");
    Some(Cause::out_of_memory_if(is_refusal).saying(&line[PREFIX.len()..]))
}

/// From GCC's library, and from Clang's:
///
/// ```text
/// terminate called after throwing an instance of 'std::bad_alloc'
/// libc++abi: terminating due to uncaught exception of type std::bad_alloc
/// ```
fn uncaught_exception(words: &LastWords) -> Option<CrashReport> {
    let report = words.lines_from(|line| {
        line.contains("terminate called ") || line.starts_with("libc++abi: terminating")
    })?;
    let is_bad_alloc = report[0].contains("instance of 'std::bad_alloc'")
        || report[0].contains("of type std::bad_alloc");
    Some(Cause::out_of_memory_if(is_bad_alloc).saying(&first_two(report)))
}

/// ``a: a.c:3: main: Assertion `n > 0' failed.``
fn failed_assertion(words: &LastWords) -> Option<CrashReport> {
    let line = words.line_where(|line| line.contains("Assertion ") && line.contains("failed"))?;
    Some(Cause::Crash.saying(line))
}
