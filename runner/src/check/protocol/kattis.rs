//! A Kattis validator's answers: an exit code, and files in the feedback folder.

use std::fs::File;
use std::path::Path;

use super::reply::{Reply, finite, message, printed};
use crate::check::finding::Finding;
use crate::compile::crash_report::{CrashReport, ending};
use crate::model::{Run, Score, ToolRole};

pub const ACCEPTED: i32 = 42;
const REJECTED: i32 = 43;

const MESSAGES: [&str; 3] = ["judgeerror.txt", "judgemessage.txt", "teammessage.txt"];
const NEXT_INPUT: &str = "nextpass.in";

/// The exit code alone is the verdict, whatever the validator logged on its way there.
pub fn interpret(role: ToolRole, code: i32, run: &Run, feedback: &Path) -> Reply {
    let written = messages(feedback);
    let said = if written.is_empty() { printed(run) } else { written.clone() };
    let next_input = Some(feedback.join(NEXT_INPUT)).filter(|path| path.symlink_metadata().is_ok());
    match (code, next_input) {
        (ACCEPTED, Some(path)) if !is_regular(&path) => {
            Reply::broken(role, format!("made a {NEXT_INPUT} that is not a regular file"), &said)
        }
        (ACCEPTED, next_input @ Some(_)) => Reply { next_input, ..Finding::Accepted(said).into() },
        (ACCEPTED, None) => match score(feedback) {
            Ok(score) => Reply { score, ..Finding::Accepted(said).into() },
            Err(fault) => Reply::broken(role, fault, &said),
        },
        (REJECTED, None) => Reply::rejected(role, &said),
        (REJECTED, Some(_)) => {
            Reply::broken(role, format!("rejected the output, but wrote {NEXT_INPUT}"), &said)
        }
        _ if CrashReport::of(run).is_some() => Reply::broken(role, ending(run), &written),
        _ => Reply::broken(role, format!("{}, not 42 or 43", run.end), &said),
    }
}

/// What the message files say, each text once.
pub fn messages(feedback: &Path) -> String {
    let mut texts = Vec::from_iter(MESSAGES.iter().filter_map(|name| read(&feedback.join(name))));
    texts.retain(|text| !text.is_empty());
    texts.dedup();
    texts.join("; ")
}

/// An error is the rest of a sentence about the validator.
fn score(feedback: &Path) -> Result<Option<Score>, String> {
    match ["score.txt", "score_multiplier.txt"].map(|name| read(&feedback.join(name))) {
        [None, None] => Ok(None),
        [Some(_), Some(_)] => Err("wrote both score.txt and score_multiplier.txt".to_owned()),
        [Some(text), None] => match finite(&text) {
            Some(points) => Ok(Some(Score::Points(points))),
            None => Err(format!("wrote \"{text}\" to score.txt, which is not a number")),
        },
        [None, Some(text)] => match finite(&text) {
            Some(share @ 0.0..=1.0) => Ok(Some(Score::Share(share))),
            _ => Err(format!("wrote \"{text}\" to score_multiplier.txt, not a number from 0 to 1")),
        },
    }
}

fn read(path: &Path) -> Option<String> {
    if !is_regular(path) {
        return None;
    }
    File::open(path).ok().map(message)
}

/// A pipe could block for ever, and a link could lead where the validator itself may not read.
fn is_regular(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|file| file.is_file())
}
