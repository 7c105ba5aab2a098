//! Lets an AtCoder tester, which starts the solution itself, be an ordinary interactor.
//!
//! A tester is called as `tester COMMAND… < INPUT > OUTPUT`. As its child, the solution would share
//! its limits and its sandbox, and could print a score on its stderr. So the tester is given a
//! stand-in to start, which two named pipes join to our dialogue with the real solution:
//!
//! ```text
//! solution <-> runner <-> wrapper <-> named pipes <-> stand-in <-> tester
//! ```

use std::path::Path;

use anyhow::{Context, Result};

use super::calls;
use crate::model::Program;

const SHELL: &str = "/bin/sh";

/// Passes the dialogue to and from the pipes while the tester runs, and exits as the tester does.
/// A shell gives a background command no stdin, hence descriptor 3.
const WRAPPER: &str = r#"
input=$1 output=$2 to_solution=$3 from_solution=$4
shift 4
exec 3<&0
cat <&3 >"$from_solution" &
cat "$to_solution" &
speaker=$!

# The solution's input is to end as soon as the tester closes the stand-in's.
exec </dev/null >/dev/null 3<&-
"$@" "$to_solution" "$from_solution" <"$input" >"$output"
code=$?

# The tester's last words may still be on their way. If it never started the stand-in, nothing has
# opened the pipe, so keep opening it until the speaker has seen its end.
while : <>"$to_solution"; do sleep 1; done >/dev/null 2>&1 &
wait $speaker
exit $code
"#;

const STAND_IN: &str = r#"
exec 3<&0
cat <&3 >"$1" &
exec cat "$2"
"#;

/// The pipes are made in `folder`.
pub fn tester_as_interactor(
    tester: Program,
    input: &Path,
    output: &Path,
    folder: &Path,
) -> Result<Program> {
    let pipes = [folder.join("to-solution"), folder.join("from-solution")];
    for pipe in &pipes {
        calls::make_named_pipe(pipe).context("cannot make a pipe for the tester")?;
    }
    let wrapper = Program { path: SHELL.into(), args: Vec::new(), ..tester.clone() };
    Ok(wrapper
        .with_args(["-c", WRAPPER, "wrapper"])
        .with_args([input, output])
        .with_args(pipes)
        .with_args([tester.path])
        .with_args(tester.args)
        .with_args([SHELL, "-c", STAND_IN, "stand-in"]))
}
