//! testlib's answers: an exit code, and a line on stderr that starts with the outcome.

use super::reply::{Reply, finite, message, printed, saying};
use crate::check::finding::Finding;
use crate::model::{Run, Score, Settings, ToolRole};

const OK: i32 = 0;
const POINTS: i32 = 7;
/// `_pc(n)` exits with n, or with n more than this if built with `-DTESTSYS`.
const TESTSYS_BASE: i32 = 50;
/// The exit codes that can give full marks.
pub const ACCEPTING: [i32; 4] = [OK, POINTS, 100, TESTSYS_BASE + 100];

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Wrong,
    Failed,
    Points,
    Partial,
}

const OUTCOMES: [(&str, Outcome); 6] = [
    ("wrong answer", Outcome::Wrong),
    ("wrong output format", Outcome::Wrong),
    ("unexpected eof", Outcome::Wrong),
    ("FAIL", Outcome::Failed),
    ("points", Outcome::Points),
    ("partially correct", Outcome::Partial),
];

/// How the programs that scripts are made of start an error, and their exit codes after one.
/// `diff`, `cmp` and `grep` keep 1 for their own answer.
const SCRIPT_ERRORS: [(&str, &[i32]); 10] = [
    ("awk: ", &[1, 2]),
    ("gawk: ", &[1, 2]),
    ("mawk: ", &[2]),
    ("sed: ", &[1, 2, 4]),
    ("cat: ", &[1]),
    ("diff: ", &[2]),
    ("cmp: ", &[2]),
    ("grep: ", &[2]),
    ("sort: ", &[2]),
    ("usage: ", &[1, 2]),
];

pub fn interpret(role: ToolRole, code: i32, run: &Run, settings: &Settings) -> Reply {
    let stderr = String::from_utf8_lossy(&run.stderr.bytes);
    let stated = outcome(&stderr);
    let said = match stated {
        Some((_, line, _)) if code != OK => message(line.as_bytes()),
        _ => printed(run),
    };
    let scored = |score: Option<Score>, full: f64| {
        let is_enough = |score: Score| settings.objective.is_some() || score.value() >= full;
        let finding = match score.is_some_and(is_enough) {
            true => Finding::Accepted(said.clone()),
            false => {
                Finding::Rejected(saying(format!("only partial points from the {role}"), &said))
            }
        };
        Reply { score, ..finding.into() }
    };
    match (stated, code) {
        (Some((Outcome::Partial, _, rest)), _) => scored(share(rest, code), 1.0),
        (Some((Outcome::Points, _, rest)), POINTS) => {
            let points = rest.split_whitespace().next().and_then(finite);
            scored(points.map(Score::Points), settings.full_score)
        }
        (Some((Outcome::Wrong, line, _)), OK) if line.len() == stderr.len() => {
            Reply::broken(role, "exited with code 0, which accepts, but said", &said)
        }
        // A thread can crash, and leave the main one to exit with 0.
        (_, OK) if run.crash_report().is_some() => Reply::broken(role, run.ending(), ""),
        (_, OK) => Reply::accepted(role, run, said),
        (_, 42 | 43) => {
            let what =
                format!("{}, which testlib does not define (is its protocol kattis?)", run.end);
            Reply::broken(role, what, &said)
        }
        // `-DEJUDGE` and the like change the codes, but not the words.
        (Some((Outcome::Failed, ..)), 6) | (_, 3) => Reply::broken(role, "gave up", &said),
        (Some((Outcome::Wrong, ..)), 5 | 0xaa | 0xab) => Reply::rejected(role, &said),
        // Many runtimes exit with 1 or 2 on an uncaught error, as testlib does on a rejection.
        // What follows a stated rejection may quote the solution, and so is no crash report.
        _ if !matches!(stated, Some((Outcome::Wrong, ..))) && run.crash_report().is_some() => {
            Reply::broken(role, run.ending(), "")
        }
        (None, _) if is_script_error(&said, code) => Reply::broken(role, run.end, &said),
        (_, 1 | 2 | 4 | 8) => Reply::rejected(role, &said),
        (_, POINTS) => scored(None, settings.full_score),
        _ => Reply::broken(role, format!("{}, which testlib does not define", run.end), &said),
    }
}

/// The first outcome other than `ok` that starts a line, the text from there on, and the text
/// after its words. The first counts, since the message that follows may quote the solution.
fn outcome(stderr: &str) -> Option<(Outcome, &str, &str)> {
    let starts = memchr::memchr_iter(b'\n', stderr.as_bytes()).map(|at| at + 1);
    [0].into_iter().chain(starts).map(|at| &stderr[at..]).find_map(|line| {
        OUTCOMES.iter().find_map(|&(words, outcome)| {
            let rest = line.strip_prefix(words)?;
            (!rest.starts_with(char::is_alphanumeric)).then_some((outcome, line, rest))
        })
    })
}

fn is_script_error(said: &str, code: i32) -> bool {
    let said = said.to_lowercase();
    let fits = |(start, codes): &(&str, &[i32])| said.starts_with(start) && codes.contains(&code);
    SCRIPT_ERRORS.iter().any(fits) && !said.contains(" warning: ")
}

/// The n of `partially correct (n)`, as a percentage, if the exit code bears it out.
fn share(rest: &str, code: i32) -> Option<Score> {
    let percent: u8 = rest.trim_start().strip_prefix('(')?.split_once(')')?.0.parse().ok()?;
    let agrees = [0, TESTSYS_BASE].contains(&(code - i32::from(percent)));
    (agrees && percent <= 100).then(|| Score::Share(f64::from(percent) / 100.0))
}
