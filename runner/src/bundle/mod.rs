//! Joins a solution and the library code that it uses into one file.

use crate::workspace::Problem;

pub fn bundle(problem: &Problem) -> anyhow::Result<String> {
    anyhow::bail!("cannot bundle {} yet", problem.name)
}
