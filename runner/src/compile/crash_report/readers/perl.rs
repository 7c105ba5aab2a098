//! Perl, whose `die` exits with the number of the last system error, or with 255.

use crate::base::text::is_number;
use crate::compile::crash_report::last_words::{Exit, LastWords};
use crate::compile::crash_report::report::{Cause, CrashReport};

const NO_SUCH_FILE: i32 = 2;

/// `no input at check.pl line 3.`
pub fn read(words: &LastWords) -> Option<CrashReport> {
    let last = words.last_line()?;
    let has_died = match words.exit {
        // These are a checker's own answers.
        Exit::Code(0 | 1 | 42 | 43) | Exit::Abort => false,
        // A message that ends in a line end gets no place, but `$!` in it bears out the exit code.
        Exit::Code(NO_SUCH_FILE) if last.contains(": No such file or directory") => true,
        Exit::Code(_) => ends_with_a_place(last),
    };
    if !has_died {
        return None;
    }
    // The cause of a failed `use` is on the line before the one that says so.
    let gist = match words.lines[..] {
        [.., cause, _] if last.starts_with("BEGIN failed--") => cause,
        _ => last,
    };
    Some(Cause::Crash.saying(gist))
}

/// ` at check.pl line 3.`, or with the place in an open file too: ` at -e line 3, <F> line 9.`
fn ends_with_a_place(line: &str) -> bool {
    let Some(line) = line.strip_suffix('.') else { return false };
    let Some((_, place)) = line.rsplit_once(" at ") else { return false };
    let Some((script, rest)) = place.split_once(" line ") else { return false };
    let number = rest.split(',').next().unwrap_or_default();
    let is_script = script == "-e" || script.ends_with(".pl") || script.contains(['/', '\\']);
    is_script && is_number(number)
}
