//! dash and bash, and the small programs that scripts are made of.

use crate::base::text::is_number;
use crate::compile::crash_report::last_words::{Exit, LastWords, first_two};
use crate::compile::crash_report::report::{Cause, CrashReport};

/// How a complaint ends about a command that could not be started.
const NOT_STARTED: [&str; 4] =
    ["not found", ": No such file or directory", ": Permission denied", ": Exec format error"];

/// What a shell's own errors have in them, in lower case. A checker may well start a rejection
/// with a file and a line, so that form alone is not enough.
const SHELL_ERRORS: &[&str] = &[
    "syntax error",
    "unexpected eof while looking for",
    "unbound variable",
    "parameter not set",
    "bad substitution",
    "arithmetic expression: ",
    "(error token is ",
    "illegal number: ",
    "illegal option ",
    "integer expression expected",
    "operator expected",
    "unexpected operator",
    "ambiguous redirect",
    ": no such file",
    ": is a directory",
    ": not a directory",
    ": permission denied",
    ": bad file descriptor",
    ": cannot create ",
    ": cannot open ",
    "cd: can't cd to ",
    "shift: can't shift ",
    "read: arg count",
    "[: missing ",
    ": too many arguments",
    ": argument expected",
    ": numeric argument required",
    ": parameter null or not set",
    ": is read only",
    ": readonly variable",
    ": bad variable name",
    ": not a valid identifier",
    "local: not in a function",
    "local: can only be used in a function",
];

/// Programs that start an error with their name, and their exit codes after one. `diff`, `cmp` and
/// `grep` keep 1 for their own answer.
const UTILITIES: [(&str, &[i32]); 9] = [
    ("awk", &[1, 2]),
    ("gawk", &[1, 2]),
    ("mawk", &[2]),
    ("sed", &[1, 2, 4]),
    ("cat", &[1]),
    ("diff", &[2]),
    ("cmp", &[2]),
    ("grep", &[2]),
    ("sort", &[2]),
];

pub fn read(words: &LastWords) -> Option<CrashReport> {
    match words.exit {
        Exit::Code(126 | 127) => command_did_not_start(words),
        Exit::Code(code @ (1 | 2)) => shells_error(words).or_else(|| utilitys_error(words, code)),
        Exit::Code(code) => utilitys_error(words, code),
        Exit::Abort => None,
    }
}

/// `sh: 1: ./sol: not found`
fn command_did_not_start(words: &LastWords) -> Option<CrashReport> {
    let line = words.last_line()?;
    let names_shell_and_command = line.matches(": ").count() >= 2;
    let is_complaint = NOT_STARTED.iter().any(|end| line.ends_with(end));
    (names_shell_and_command && is_complaint).then(|| Cause::NotFound.saying(line))
}

/// `check.sh: 3: Syntax error` from dash, and `check.sh: line 3: syntax error` from bash.
fn shells_error(words: &LastWords) -> Option<CrashReport> {
    // After its error, bash may quote the script's line.
    let mut last_two = words.lines.iter().rev().take(2);
    let line = last_two.find(|line| {
        let lower_case = line.to_lowercase();
        starts_with_a_place(line) && SHELL_ERRORS.iter().any(|error| lower_case.contains(error))
    })?;
    Some(Cause::Crash.saying(line))
}

fn starts_with_a_place(line: &str) -> bool {
    let mut parts = line.split(": ").filter(|part| *part != "-c");
    let (Some(script), Some(number)) = (parts.next(), parts.next()) else { return false };
    let is_script = script.ends_with("sh") || script.contains('/');
    is_script && is_number(number.trim_start_matches("line "))
}

/// `diff: jury.txt: No such file or directory`
fn utilitys_error(words: &LastWords, code: i32) -> Option<CrashReport> {
    let (speaker, _) = words.lines.first()?.split_once(": ")?;
    let (_, codes) = UTILITIES.iter().find(|(name, _)| *name == speaker)?;
    let only_warned = words.line_where(|line| line.contains(" warning: ")).is_some();
    (codes.contains(&code) && !only_warned).then(|| Cause::Crash.saying(&first_two(&words.lines)))
}
