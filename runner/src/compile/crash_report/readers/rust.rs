//! Rust.

use crate::base::text::is_number;
use crate::compile::crash_report::last_words::{Exit, LastWords};
use crate::compile::crash_report::report::{Cause, CrashReport};

const PANIC_CODE: i32 = 101;

pub fn read(words: &LastWords) -> Option<CrashReport> {
    failed_allocation(words).or_else(|| stack_overflow(words)).or_else(|| panic(words))
}

/// `memory allocation of 800 bytes failed`
fn failed_allocation(words: &LastWords) -> Option<CrashReport> {
    if words.exit != Exit::Abort {
        return None;
    }
    let line = words.line_where(|line| {
        let Some((_, rest)) = line.rsplit_once("memory allocation of ") else { return false };
        rest.strip_suffix(" bytes failed").is_some_and(is_number)
    })?;
    Some(Cause::OutOfMemory.saying(line))
}

/// `thread 'main' has overflowed its stack`
fn stack_overflow(words: &LastWords) -> Option<CrashReport> {
    if words.exit != Exit::Abort {
        return None;
    }
    words.line_where(|line| is_about_a_thread(line, "has overflowed its stack"))?;
    Some(Cause::Crash.saying("stack overflow"))
}

/// ```text
/// thread 'main' (7) panicked at src/main.rs:3:5:
/// attempt to add with overflow
/// ```
fn panic(words: &LastWords) -> Option<CrashReport> {
    let report = words.lines_from(|line| is_about_a_thread(line, " panicked at "))?;
    let heading = report[0];
    let fits_the_exit = match words.exit {
        Exit::Abort | Exit::Code(PANIC_CODE) => true,
        Exit::Code(0) => !heading.starts_with("thread 'main'"),
        Exit::Code(_) => false,
    };
    if !fits_the_exit {
        return None;
    }
    let place = &heading[heading.find("panicked at ")?..];
    let message = report.get(1).map_or("", |line| line.trim());
    let mut gist = format!("{place} {message}");
    // An overflow in `sum` or `pow` is reported inside std, and only the backtrace has the caller.
    if is_in_std(place) {
        let mut frames = report.iter().map(|line| line.trim());
        if let Some(caller) = frames.find(|line| line.starts_with("at ") && !is_in_std(line)) {
            gist += &format!(" (called {caller})");
        }
    }
    Some(Cause::Crash.saying(&gist))
}

fn is_about_a_thread(line: &str, what: &str) -> bool {
    line.starts_with("thread '") && line.contains(what)
}

fn is_in_std(place: &str) -> bool {
    place.contains("/library/")
}
