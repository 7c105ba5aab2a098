//! testlib's answers: an exit code, and a line on stderr that starts with the outcome.

use super::reply::{Reply, finite, message, printed, saying};
use crate::check::finding::Finding;
use crate::compile::crash_report::{CrashReport, ending};
use crate::model::{Run, Score, Settings, ToolRole};

const OK: i32 = 0;
const FAIL: i32 = 3;
const POINTS: i32 = 7;
/// A wrong answer, a presentation error, extra output, and an output that ends too soon.
const REJECTING: [i32; 4] = [1, 2, 4, 8];
/// `-DEJUDGE` and the like change these exit codes, but not the words.
const OTHER_REJECTING: [i32; 3] = [5, 0xaa, 0xab];
const OTHER_FAIL: i32 = 6;
/// `_pc(n)` exits with n, or with n more than this if built with `-DTESTSYS`.
const TESTSYS_BASE: i32 = 50;
/// The exit codes that can give full marks.
pub const ACCEPTING: [i32; 4] = [OK, POINTS, 100, TESTSYS_BASE + 100];

#[derive(Clone, Copy, PartialEq)]
enum Stated {
    Wrong,
    Failed,
    Points,
    Partial,
}

const OPENINGS: [(&str, Stated); 6] = [
    ("wrong answer", Stated::Wrong),
    ("wrong output format", Stated::Wrong),
    ("unexpected eof", Stated::Wrong),
    ("FAIL", Stated::Failed),
    ("points", Stated::Points),
    ("partially correct", Stated::Partial),
];

/// An outcome other than `ok` that starts a line of stderr.
struct Statement<'a> {
    stated: Stated,
    /// The rest of stderr from the start of that line.
    text: &'a str,
    /// The rest of stderr after the outcome's words.
    details: &'a str,
}

pub fn interpret(role: ToolRole, code: i32, run: &Run, settings: &Settings) -> Reply {
    let stderr = String::from_utf8_lossy(&run.stderr.bytes);
    let statement = first_statement(&stderr);
    let stated = statement.as_ref().map(|statement| statement.stated);
    let details = statement.as_ref().map_or("", |statement| statement.details);
    let opens_stderr = statement.as_ref().is_some_and(|found| found.text.len() == stderr.len());
    let said = match &statement {
        Some(statement) if code != OK => message(statement.text.as_bytes()),
        _ => printed(run),
    };
    let scored = |score: Option<Score>, full: f64| {
        let is_enough = |score: Score| settings.objective.is_some() || score.value() >= full;
        let finding = if score.is_some_and(is_enough) {
            Finding::Accepted(said.clone())
        } else {
            Finding::Rejected(saying(format!("only partial points from the {role}"), &said))
        };
        Reply { score, ..finding.into() }
    };
    let has_crashed = || CrashReport::of(run).is_some();

    // `_pc(0)` and `_pc(3)` exit with the codes of two other outcomes.
    let is_partial = match code {
        OK => opens_stderr || share(details, code).is_some(),
        FAIL => share(details, code).is_some(),
        _ => true,
    };

    match (stated, code) {
        (Some(Stated::Partial), _) if is_partial => scored(share(details, code), 1.0),
        (Some(Stated::Points), POINTS) => scored(points(details), settings.full_score),
        (Some(Stated::Wrong), OK) if opens_stderr => {
            Reply::broken(role, "exited with code 0, which accepts, but said", &said)
        }
        // A thread can crash, and leave the main one to exit with 0.
        (_, OK) if has_crashed() => Reply::broken(role, ending(run), ""),
        (_, OK) => Reply::accepted(role, run, said),
        (_, 42 | 43) => {
            let what =
                format!("{}, which testlib does not define (is its protocol kattis?)", run.end);
            Reply::broken(role, what, &said)
        }
        (_, FAIL) | (Some(Stated::Failed), OTHER_FAIL) => Reply::broken(role, "gave up", &said),
        (Some(Stated::Wrong), _) if OTHER_REJECTING.contains(&code) => Reply::rejected(role, &said),
        // Many runtimes exit with 1 or 2 on an uncaught error, as testlib does on a rejection.
        // What follows a stated rejection may quote the solution, and so is no crash report.
        _ if stated != Some(Stated::Wrong) && has_crashed() => Reply::broken(role, ending(run), ""),
        // It wants other arguments, so it has not looked at the output.
        (None, 1 | 2) if said.to_lowercase().starts_with("usage: ") => {
            Reply::broken(role, &run.end, &said)
        }
        _ if REJECTING.contains(&code) => Reply::rejected(role, &said),
        (_, POINTS) => scored(None, settings.full_score),
        _ => Reply::broken(role, format!("{}, which testlib does not define", run.end), &said),
    }
}

/// The first counts, since the message that follows it may quote the solution.
fn first_statement(stderr: &str) -> Option<Statement<'_>> {
    let later_lines = memchr::memchr_iter(b'\n', stderr.as_bytes()).map(|at| at + 1);
    for start in [0].into_iter().chain(later_lines) {
        let text = &stderr[start..];
        for (opening, stated) in OPENINGS {
            if let Some(details) = text.strip_prefix(opening)
                && !details.starts_with(char::is_alphanumeric)
            {
                return Some(Statement { stated, text, details });
            }
        }
    }
    None
}

/// The n of `points n`.
fn points(details: &str) -> Option<Score> {
    finite(details.split_whitespace().next()?).map(Score::Points)
}

/// The n of `partially correct (n)`, as a percentage, if the exit code bears it out.
fn share(details: &str, code: i32) -> Option<Score> {
    let (number, _) = details.trim_start().strip_prefix('(')?.split_once(')')?;
    let percent: u8 = number.parse().ok()?;
    let agrees = code == i32::from(percent) || code == TESTSYS_BASE + i32::from(percent);
    (agrees && percent <= 100).then(|| Score::Share(f64::from(percent) / 100.0))
}
