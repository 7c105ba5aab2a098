//! A solution's `main`: choosing the streams, and ending with the right status.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::process;

use crate::error::{Error, Result};
use crate::input::Input;
use crate::output::Output;

/// Runs `solve` from stdin to stdout. An error is one line on stderr, and exit status 1.
pub fn run(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) {
    exit_on_error(answer(Input::new(io::stdin()), Output::new(None), solve));
}

/// Runs `solve` from `input_file` to `output_file` if the former exists, and else as [`run`] does.
///
/// `output_file` is touched only once `solve` has succeeded. A line on stderr then says so.
pub fn run_with_files(
    input_file: &str,
    output_file: &str,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) {
    match File::open(input_file) {
        Ok(file) => {
            let input = Input::new(file).named(input_file);
            exit_on_error(answer(input, Output::new(Some(output_file)), solve));
            say(&format!("read {input_file}, wrote {output_file}"));
        }
        Err(cause) if cause.kind() == ErrorKind::NotFound => run(solve),
        Err(cause) => exit_on_error(Err(Error::io("read", input_file, cause))),
    }
}

fn answer(
    mut input: Input,
    mut output: Output,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> Result<()> {
    if let Err(error) = solve(&mut input, &mut output) {
        // What was answered before the error is shown if it can be, but the error matters more.
        let _ = output.flush();
        return Err(error);
    }
    output.finish()
}

pub(crate) fn exit_on_error(result: Result<()>) {
    match result {
        Ok(()) => {}
        // The reader, such as `head`, has seen all that it wants.
        Err(Error::Io(_, cause)) if cause.kind() == ErrorKind::BrokenPipe => process::exit(0),
        Err(error) => {
            say(&format!("error: {error}"));
            process::exit(1);
        }
    }
}

/// `eprintln!` without its panic when stderr is closed.
fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
