//! The answer of Jutge's `external` checker: a verdict on stdout, whatever the exit code.

use super::reply::{Reply, message};
use crate::check::finding::Finding;
use crate::compile::crash_report::ending;
use crate::model::{Run, ToolRole};

pub fn interpret(role: ToolRole, run: &Run) -> Reply {
    let verdict = run.output.open().map(message).unwrap_or_default();
    match &*verdict {
        "AC" => Finding::Accepted(String::new()).into(),
        "WA" | "PE" | "IC" => Reply::rejected(role, &verdict),
        "" if !run.ended_cleanly() => Reply::broken(role, ending(run), ""),
        _ => Reply::broken(role, format!("printed \"{verdict}\", not AC, WA, PE or IC"), ""),
    }
}
