//! Ruby.

use crate::base::text::is_number;
use crate::compile::crash_report::last_words::{Exit, LastWords};
use crate::compile::crash_report::report::{Cause, CrashReport};

/// `check.rb:3:in 'main': divided by 0 (ZeroDivisionError)`
pub fn read(words: &LastWords) -> Option<CrashReport> {
    if words.exit != Exit::Code(1) {
        return None;
    }
    let line = words.line_where(|line| starts_with_a_place(line) && line.ends_with("Error)"))?;
    Some(Cause::Crash.saying(line))
}

fn starts_with_a_place(line: &str) -> bool {
    let Some((place, _)) = line.split_once(":in ") else { return false };
    place.rsplit_once(':').is_some_and(|(_, number)| is_number(number))
}
