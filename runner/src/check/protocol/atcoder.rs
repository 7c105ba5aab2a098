//! The answer of an AtCoder heuristic contest's `vis` or `tester`: exit code 0 and a line `Score = N`.

use super::reply::{Reply, printed};
use crate::check::finding::Finding;
use crate::model::{Run, ToolRole};

pub fn interpret(role: ToolRole, run: &Run) -> Reply {
    match Reply::accepted(role, run, printed(run)) {
        Reply { finding: Finding::Accepted(said), score: None, .. } => {
            Reply::broken(role, "printed no `Score = N`", &said)
        }
        reply => reply,
    }
}
